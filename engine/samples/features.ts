import type { Vec3 } from '../math/vectors.ts';
import { createScene, type EntityInput, type LightInput, type MaterialInput, type Scene } from '../scene/schema.ts';
import { aimed, floor, standing } from './parts.ts';
import { SHADER_EXAMPLES } from './shaderExamples.ts';

const SUN: LightInput = {
  id: 'sun',
  name: 'Sun',
  type: 'directional',
  direction: [0.6, -0.8, -0.45],
  color: [1, 0.94, 0.85],
  intensity: 2.6,
};

export function fogShafts(): Scene {
  const wall: MaterialInput = { color: [0.5, 0.47, 0.44] };
  return createScene({
    name: 'Fog',
    notes:
      'The lamp stands behind the wall, and lights the fog only through the gaps. Lower the fog’s shadow strength and it glows straight through.',
    settings: {
      shadowLightLimit: 2,
      shadowDistance: 30,
      ambient: [0.05, 0.055, 0.07],
      background: [0.03, 0.035, 0.05],
    },
    fog: { enabled: true, density: 0.05, anisotropy: 0.45, distance: 30 },
    camera: { position: [7, 2.8, 10], target: [0.4, 1, 0], fov: 42 },
    lights: [
      {
        id: 'lamp',
        name: 'Lamp',
        type: 'spot',
        ...aimed([-1, 5, -7], [0, 1, 0]),
        color: [1, 0.82, 0.55],
        intensity: 900,
        range: 24,
        innerAngle: 20,
        outerAngle: 26,
      },
      {
        id: 'glass',
        name: 'Glass lamp',
        type: 'spot',
        ...aimed([6, 6, 1], [4, 0, 2.5]),
        intensity: 220,
        range: 12,
        innerAngle: 15,
        outerAngle: 17,
        cookie: 'builtin:stained-glass',
      },
    ],
    entities: [
      floor(80, [0.4, 0.4, 0.42], 1),
      ...[-2.25, -0.75, 0.75, 2.25].map((x, i) => standing(`Pier ${i + 1}`, 'box', [x, 0, -2], [1, 4, 0.4], wall)),
      standing('Left wall', 'box', [-6.75, 0, -2], [8, 4, 0.4], wall),
      standing('Right wall', 'box', [6.75, 0, -2], [8, 4, 0.4], wall),
      standing('Upper wall', 'box', [0, 4, -2], [21.5, 4, 0.4], wall),
      standing('Ball', 'sphere', [0.2, 0, 1.2], [1.3, 1.3, 1.3], { type: 'standard', color: [0.7, 0.2, 0.15] }),
    ],
  });
}

export function originalMode(): Scene {
  return createScene({
    name: 'Original mode',
    notes:
      'Light is worked out only at vertices. The left slab has four, so its lamp’s pool is missed; the right one has 289. Set the mode to Extended to compare.',
    settings: { mode: 'original', shadowLightLimit: 2, ambient: [0.14, 0.14, 0.16] },
    camera: { position: [0, 9, 12], target: [0, 0.5, 0.6], fov: 33 },
    lights: [-3.3, 3.3].map((x, i) => ({
      id: `lamp-${i + 1}`,
      name: `Lamp ${i + 1}`,
      type: 'spot',
      position: [x, 4, 0.4],
      color: [1, 0.85, 0.6],
      intensity: 48,
      innerAngle: 24,
      outerAngle: 35,
    })),
    entities: [
      { id: 'coarse', name: 'Coarse slab', mesh: 'plane', position: [-3.3, 0, 0], scale: [6, 1, 6] },
      { id: 'fine', name: 'Fine slab', mesh: 'grid', position: [3.3, 0, 0], scale: [6, 1, 6] },
      ...[-3.3, 3.3].map((x, i) =>
        standing(`Ball ${i + 1}`, 'sphere', [x, 0.5, 0], [1.3, 1.3, 1.3], { color: [0.2, 0.45, 0.8], specular: 0.2 }),
      ),
    ],
  });
}

export function textureLayers(): Scene {
  const tiles = { image: 'builtin:tiles' };
  const blends: [string, MaterialInput][] = [
    ['Multiply', { color: [0.85, 0.6, 0.4], layers: [tiles, { image: 'builtin:leaves' }] }],
    ['Add', { color: [0.1, 0.12, 0.2], layers: [tiles, { image: 'builtin:stained-glass', blend: 'add' }] }],
    ['Alpha', { color: [0.7, 0.2, 0.15], layers: [tiles, { image: 'builtin:lattice', blend: 'alpha', gain: 0.85 }] }],
    ['Cut-out', { color: [0.3, 0.6, 0.35], alphaMode: 'mask', twoSided: true, layers: [{ image: 'builtin:lattice' }] }],
    ['Transparent', { color: [0.3, 0.6, 0.9], alphaMode: 'blend', opacity: 0.4, specular: 0.3 }],
  ];
  return createScene({
    name: 'Texture layers',
    notes:
      'Classic stacks up to eight layers. From the left: multiply, add and alpha. The cut-out casts its holes. The transparent box casts nothing until its opacity reaches its cut-off.',
    settings: { shadowDistance: 30, ambient: [0.2, 0.22, 0.27] },
    camera: { position: [1.5, 6.5, 12], target: [0.2, 0.3, 0.7], fov: 30 },
    lights: [
      { ...SUN, position: [-3.6, 2.2, -1], direction: [0.3, -0.7, 0.7] },
      {
        id: 'fill',
        name: 'Fill',
        type: 'directional',
        position: [0, 3, 14],
        direction: [-0.2, -0.1, -1],
        intensity: 1.6,
        shadows: { enabled: false },
      },
    ],
    entities: [
      floor(60, [0.55, 0.55, 0.55], 1),
      ...blends.map(([name, material], i) =>
        standing(name, 'box', [(i - 2) * 2.4, 0.01, 0], [1.5, 1.5, 1.5], material),
      ),
    ],
  });
}

export function mirrorAndParticles(): Scene {
  const view = { position: [2.2, 4.6, 10] as Vec3, target: [0.2, 0.7, -0.5] as Vec3, fov: 33 };
  return createScene({
    name: 'Gates, mirrors and particles',
    notes:
      'Three things with no shadows: the mirror’s view gathers none, the sparks cast none, and the camera named Gated has its shadows off.',
    settings: { shadowDistance: 30, ambient: [0.16, 0.18, 0.24] },
    camera: { name: 'Main', ...view },
    cameras: [{ name: 'Gated', ...view, shadows: false }],
    lights: [{ ...SUN, position: [-5, 3, 1], direction: [0.8, -0.75, 0.05] }],
    entities: [
      floor(60, [0.5, 0.5, 0.5], 1),
      standing('Frame', 'box', [-1, 0, -2.58], [7.4, 3.2, 0.12], { color: [0.25, 0.17, 0.1] }),
      {
        id: 'mirror',
        name: 'Mirror',
        mesh: 'plane',
        position: [-1, 1.6, -2.5],
        rotation: [90, 0, 0],
        scale: [7, 1, 2.9],
        material: { color: [0.3, 0.7, 0.9], mirror: 0.8 },
      },
      standing('Crate', 'box', [-2.3, 0, -0.4], [1, 1.4, 1], { color: [0.75, 0.3, 0.2] }),
      standing('Ball', 'sphere', [0.6, 0, -0.6], [1.2, 1.2, 1.2], { type: 'standard', color: [0.1, 0.45, 0.6] }),
      standing('Brazier', 'cylinder', [3.8, 0, -0.2], [0.6, 0.5, 0.6], { color: [0.15, 0.15, 0.17] }),
      {
        id: 'sparks',
        name: 'Sparks',
        position: [3.8, 0.5, -0.2],
        particles: { count: 1500, lifetime: 2.2, speed: 3.4, color: [1, 0.6, 0.2], emission: [0.7, 0.25, 0.03] },
      },
    ],
  });
}

export function customShaders(): Scene {
  const bays = SHADER_EXAMPLES.flatMap(({ id }, i): EntityInput[] => {
    const x = (i - 1) * 4.2;
    const name = id[0].toUpperCase() + id.slice(1);
    const material: MaterialInput = { type: 'custom', shader: id, color: [0.8, 0.8, 0.8] };
    const slab = id === 'surface' ? { color: material.color } : material;
    return [
      standing(`${name} slab`, 'box', [x, 0, 0], [4, 0.2, 5], slab),
      standing(`${name} ball`, 'sphere', [x, 0.6, 1.2], [1.4, 1.4, 1.4], { ...material, twoSided: id === 'surface' }),
    ];
  });
  return createScene({
    name: 'Custom shaders',
    notes:
      'From the left: a surface, a raw and a legacy shader. The legacy slab has one black shadow, the primary source’s. Raise the Cool sun’s priority and it changes sides.',
    settings: { shadowLightLimit: 2, shadowDistance: 30, ambient: [0.12, 0.12, 0.14] },
    camera: { position: [0, 10, 11], target: [0, 0, 0.5], fov: 31 },
    lights: [
      {
        id: 'warm',
        name: 'Warm sun',
        type: 'directional',
        position: [-4, 4.2, 1.5],
        direction: [0.6, -0.8, -0.5],
        color: [1, 0.6, 0.3],
        intensity: 2.4,
      },
      {
        id: 'cool',
        name: 'Cool sun',
        type: 'directional',
        position: [4, 4.2, 1.5],
        direction: [-0.6, -0.8, -0.5],
        color: [0.3, 0.6, 1],
        intensity: 2.4,
      },
    ],
    entities: bays,
    shaders: [...SHADER_EXAMPLES],
  });
}
