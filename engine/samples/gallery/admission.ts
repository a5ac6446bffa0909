import type { Vec3 } from '../../math/vectors.ts';
import { createScene, type LightInput, type MaterialInput, type Scene } from '../../scene/schema.ts';
import { floor, standing } from '../parts.ts';
import {
  bulb,
  CLAY,
  exhibit,
  fence,
  NIGHT,
  OCHRE,
  PLASTER,
  ringOfPosts,
  SLATE,
  spot,
  sun,
  TEAL,
  table,
  WARM,
} from './props.ts';

const BACK_WALL = standing('Wall', 'box', [0, 0, -1.8], [16, 5, 0.3], PLASTER);

export function lostSlot(): Scene {
  const bays = [
    { name: 'Left', x: -2.9, mesh: 'sphere', material: TEAL },
    { name: 'Right', x: 2.9, mesh: 'cone', material: OCHRE },
    { name: 'Middle', x: 0, mesh: 'torus', material: CLAY },
  ];
  return createScene({
    name: 'A lamp that lost its slot',
    notes:
      'The ring has no shadow, and its neighbours do. Three lamps ask for maps, the limit is two, and the Middle lamp comes last in the scene. Sources offers the cures.',
    settings: { ...NIGHT, quality: 'medium', shadowLightLimit: 2 },
    camera: { position: [3.4, 2.6, 9.4], target: [0.6, 0.8, -0.5], fov: 31 },
    lights: bays.map(({ name, x }) =>
      spot(name.toLowerCase(), `${name} lamp`, [x - 1.6, 2.8, 3.6], [x + 0.2, 0.9, 0], {
        intensity: 80,
        innerAngle: 13,
        outerAngle: 17,
      }),
    ),
    entities: [
      floor(60, SLATE, 1),
      BACK_WALL,
      ...bays.flatMap(({ name, x, mesh, material }) => exhibit(`${name} exhibit`, [x, 0, 0], mesh, material)),
    ],
  });
}

export function pointAtMedium(): Scene {
  const position: Vec3 = [0, 1.7, 0];
  return createScene({
    name: 'A point light at Medium',
    notes:
      'The lantern shines straight through the posts. Point lights get maps only at High and Ultra, and the quality is Medium. Sources offers the cure.',
    settings: { ...NIGHT, quality: 'medium' },
    camera: { position: [3, 5.6, 7.5], target: [0, 0.2, 0.3], fov: 40 },
    lights: [{ id: 'lantern', name: 'Lantern', type: 'point', position, color: WARM, intensity: 50, range: 14 }],
    entities: [floor(60, SLATE, 1), bulb('Glow', position, 0.3), ...ringOfPosts(8, 1.9, [0.4, 1, 0.4], 10)],
  });
}

export function ninthLight(): Scene {
  const places = Array.from({ length: 8 }, (_, i): Vec3 => [(i - 3.5) * 1.3, 0.25, 2.4]);
  const pathLights = places.map(
    (position, i): LightInput => ({
      ...{ id: `path-${i + 1}`, name: `Path light ${i + 1}`, type: 'point', position },
      ...{ color: WARM, intensity: 0.7, range: 1.5, shadows: { enabled: false } },
    }),
  );
  return createScene({
    name: 'A ninth light',
    notes:
      'The Floodlight casts no shadow, though no other light wants one. Only the first eight enabled lights are considered, and eight path lights come before it. Sources offers the cures.',
    settings: { ...NIGHT, quality: 'medium' },
    camera: { position: [2, 4.2, 10], target: [0, 0.8, 0], fov: 36 },
    lights: [
      ...pathLights,
      spot('flood', 'Floodlight', [-4, 4, 4.5], [0, 0.8, -0.3], {
        color: [0.7, 0.85, 1],
        intensity: 190,
        outerAngle: 25,
      }),
    ],
    entities: [
      floor(60, SLATE, 1),
      BACK_WALL,
      ...exhibit('Ring', [-1, 0, 0], 'torus', CLAY),
      ...exhibit('Globe', [0.9, 0, 0.4], 'sphere', TEAL),
      ...places.map((position, i) => bulb(`Bulb ${i + 1}`, position, 0.13)),
    ],
  });
}

export function fullBudget(): Scene {
  return createScene({
    name: 'A full budget',
    notes:
      'The Lamp throws no shadow of the table. The limit has room for it, but the Moon’s four cascades take all 64 MiB of this scene’s budget. Sources offers the cures, and says what each costs.',
    settings: { ...NIGHT, shadowLightLimit: 2, budgetMiB: 64 },
    camera: { position: [3, 4, 6], target: [0.2, 0.4, 0], fov: 34 },
    lights: [
      { ...sun([-0.5, -0.5, 0.7]), id: 'moon', name: 'Moon', color: [0.45, 0.62, 1], intensity: 1.3 },
      spot('lamp', 'Lamp', [-2.6, 4.2, 1.4], [0.3, 0, 0.6], { intensity: 110, innerAngle: 20, outerAngle: 25 }),
    ],
    entities: [
      floor(80, SLATE, 1),
      ...fence('Fence', [0, 0, -2.6], 19, 0.55, 0),
      ...table('Table', [-0.2, 0, 0.7], [1.4, 0.9, 1], 15, CLAY),
      standing('Ball', 'sphere', [-0.2, 0.99, 0.7], [0.5, 0.5, 0.5], TEAL),
    ],
  });
}

export function sixteenTextures(): Scene {
  const gold: MaterialInput = { name: 'Gold', type: 'standard', color: [1, 0.7, 0.25], metallic: 0.8, roughness: 0.35 };
  return createScene({
    name: 'A 16-texture adapter',
    notes:
      'The lamp should throw a stained-glass window, and the globe should gleam. This scene opens under a limit of 16 sampled textures, where cookies are omitted and Standard is drawn as Classic. Adapter says so; choose a profile with more textures, if your adapter has them.',
    settings: { ...NIGHT, quality: 'medium' },
    camera: { position: [3, 2.6, 7], target: [0.3, 1.4, -0.5], fov: 38 },
    lights: [
      spot('lamp', 'Window lamp', [-2, 2.2, 4.5], [0.3, 1.5, -0.4], {
        color: [1, 1, 1],
        innerAngle: 19,
        outerAngle: 21,
        cookie: 'builtin:stained-glass',
      }),
    ],
    entities: [floor(60, SLATE, 1), BACK_WALL, ...exhibit('Globe', [0, 0, 0], 'sphere', gold)],
  });
}
