import type { Vec3 } from '../math/vectors.ts';
import { createScene, type EntityInput, type MaterialInput, type Scene } from '../scene/schema.ts';
import { aimed, floor, standing } from './parts.ts';

const STONE: MaterialInput = { name: 'Stone', color: [0.66, 0.62, 0.56] };
const PLASTER: MaterialInput = { name: 'Plaster', color: [0.3, 0.34, 0.42] };
const BRASS: MaterialInput = {
  name: 'Brass',
  type: 'standard',
  color: [0.85, 0.52, 0.16],
  metallic: 0.6,
  roughness: 0.38,
};
const glazed = (name: string, color: Vec3): MaterialInput => ({ name, type: 'standard', color, roughness: 0.3 });

function colonnade(): EntityInput[] {
  const parent = 'colonnade';
  const columns = [-7.5, -5, -2.5, 0, 2.5, 5, 7.5].flatMap((x, i) => [
    standing(`Column ${i + 1}`, 'cylinder', [x, 0.3, 0], [0.7, 3.7, 0.7], STONE, { parent }),
    standing(`Capital ${i + 1}`, 'box', [x, 4, 0], [1, 0.2, 1], STONE, { parent }),
  ]);
  return [
    { id: parent, name: 'Colonnade', position: [0, 0, -5] },
    standing('Step', 'box', [0, 0, 0], [90, 0.3, 1.6], STONE, { parent }),
    standing('Lintel', 'box', [0, 4.2, 0], [90, 0.4, 1], STONE, { parent }),
    standing('Upper wall', 'box', [0, 4.6, 0], [90, 7, 0.6], PLASTER, { parent }),
    standing('Left wall', 'box', [-26.3, 0.3, 0], [37.4, 3.9, 0.6], PLASTER, { parent }),
    standing('Right wall', 'box', [26.3, 0.3, 0], [37.4, 3.9, 0.6], PLASTER, { parent }),
    ...columns,
  ];
}

function lanternCage([x, , z]: Vec3): EntityInput[] {
  const parent = 'cage';
  const bars = Array.from({ length: 8 }, (_, i) => {
    const turn = ((i + 0.5) * Math.PI) / 4;
    return standing(
      `Bar ${i + 1}`,
      'cylinder',
      [0.5 * Math.cos(turn), 0.12, 0.5 * Math.sin(turn)],
      [0.07, 1.4, 0.07],
      BRASS,
      { parent },
    );
  });
  return [
    { id: parent, name: 'Cage', position: [x, 0, z] },
    standing('Cage foot', 'cylinder', [0, 0, 0], [1.2, 0.12, 1.2], BRASS, { parent }),
    standing('Cage roof', 'cone', [0, 1.52, 0], [1.35, 0.45, 1.35], BRASS, { parent }),
    standing(
      'Flame',
      'sphere',
      [0, 0.93, 0],
      [0.24, 0.24, 0.24],
      { color: [0, 0, 0], emission: [1, 0.62, 0.25], emissionStrength: 4 },
      { parent, castShadows: false },
    ),
    ...bars,
  ];
}

/** Four lights and room for three shadows, so that a change of priority moves a shadow from one light to another. */
export function courtyard(): Scene {
  const lantern: Vec3 = [0.9, 1.05, 4.2];
  return createScene({
    name: 'Courtyard',
    notes:
      'Four lights, and a limit of three shadows. Raise the Lantern’s priority and watch it take the Glass lamp’s place.',
    settings: {
      shadowLightLimit: 3,
      shadowDistance: 45,
      ambient: [0.07, 0.1, 0.19],
      background: [0.75, 0.36, 0.15],
    },
    fog: { enabled: true, density: 0.008, color: [0.9, 0.9, 1], anisotropy: 0.2, distance: 45, steps: 16 },
    camera: { name: 'Overview', position: [4.2, 5, 13], target: [0, 0.45, 0], fov: 42, far: 200 },
    cameras: [{ name: 'Low', position: [-8, 1.6, 7], target: [0.5, 1.6, -1], fov: 50, far: 200 }],
    lights: [
      {
        id: 'sun',
        name: 'Sun',
        type: 'directional',
        position: [1, 5, -3],
        direction: [-0.12, -0.46, 0.88],
        color: [1, 0.62, 0.3],
        intensity: 12,
      },
      {
        ...{ id: 'window-lamp', name: 'Window lamp', type: 'spot', ...aimed([-5, 4.2, 5.6], [-3.2, 0, 3]) },
        ...{
          color: [0.55, 0.78, 1],
          intensity: 190,
          range: 18,
          innerAngle: 24,
          outerAngle: 29,
          cookie: 'builtin:window',
        },
      },
      {
        ...{ id: 'glass-lamp', name: 'Glass lamp', type: 'spot', ...aimed([5.6, 4.6, 1], [4.1, 0, 3.4]) },
        ...{ intensity: 150, range: 16, innerAngle: 19, outerAngle: 22, cookie: 'builtin:stained-glass' },
      },
      {
        id: 'lantern',
        name: 'Lantern',
        type: 'point',
        position: lantern,
        color: [1, 0.55, 0.22],
        intensity: 15,
        range: 14,
      },
    ],
    entities: [
      floor(160, [0.42, 0.42, 0.44], 1),
      standing(
        'Crate',
        'box',
        [-3.6, 0, 3.2],
        [1.2, 1.2, 1.2],
        { name: 'Terracotta', color: [0.75, 0.32, 0.2] },
        { rotation: [0, 25, 0] },
      ),
      standing('Ball', 'sphere', [-1.3, 0, 5], [1.1, 1.1, 1.1], glazed('Teal glaze', [0.08, 0.5, 0.55])),
      standing('Plinth', 'cylinder', [-0.2, 0, -1], [1.7, 0.7, 1.7], STONE),
      {
        id: 'ring',
        name: 'Ring',
        mesh: 'torus',
        position: [-0.2, 1.7, -1],
        rotation: [90, 0, -20],
        scale: [2, 2, 2],
        material: BRASS,
      },
      standing('Spire', 'cone', [4.6, 0, 2.8], [0.9, 1.9, 0.9], glazed('White glaze', [0.85, 0.85, 0.82])),
      ...lanternCage(lantern),
      ...colonnade(),
    ],
  });
}
