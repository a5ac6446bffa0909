import { createScene, type Scene } from '../../scene/schema.ts';
import { aimed, floor, standing } from '../parts.ts';
import {
  CLAY,
  DAY,
  exhibit,
  type Fault,
  fence,
  NIGHT,
  OCHRE,
  PLASTER,
  SAND,
  SKY,
  SLATE,
  spot,
  sun,
  TEAL,
  table,
} from './props.ts';

function cutOffShadow(): Scene {
  return createScene({
    name: 'three.js: a cut-off shadow',
    notes:
      'The fence’s shadow stops at a straight line on each side. A DirectionalLight’s map covers a box only 10 m wide, and outside it three.js lights everything. In Truth, press Trace, then the button beside Out of range.',
    settings: { ...DAY, rules: 'three' },
    camera: { position: [3, 8, 13], target: [0, 0, 1], fov: 42 },
    lights: [{ ...sun([0, -1, 0], { three: { mapSize: [2048, 2048] } }), ...aimed([-2, 7, -12], [0, 0, 0]) }, SKY],
    entities: [floor(80, SAND), ...fence('Fence', [0, 0, 0], 25, 0.7, 0)],
  });
}

function missingShadow(): Scene {
  return createScene({
    name: 'three.js: a missing shadow',
    notes:
      'The poles have shadows and the awning has none. three.js draws the back faces of a one-sided material into its maps, and a plane that faces the light has none. In Truth, press Trace, then the button beside Culled faces.',
    settings: { ...DAY, rules: 'three' },
    camera: { position: [4.5, 4.4, 7], target: [0.5, 0.6, 0], fov: 38 },
    lights: [{ ...sun([0, -1, 0], { three: { mapSize: [2048, 2048] } }), ...aimed([-5, 9, -2], [0, 0, 0]) }, SKY],
    entities: [
      floor(80, SAND),
      { id: 'awning', name: 'Awning', mesh: 'plane', position: [-0.5, 2.2, 0], scale: [3, 1, 2.4], material: CLAY },
      ...[0, 1, 2, 3].map((i) =>
        standing(`Pole ${i + 1}`, 'cylinder', [i % 2 ? 0.9 : -1.9, 0, i < 2 ? 1.1 : -1.1], [0.1, 2.18, 0.1], PLASTER),
      ),
      ...table('Table', [0, 0, 0.2], [1.2, 0.7, 0.8], 10, TEAL),
    ],
  });
}

function doubleSidedAcne(): Scene {
  const plaster = { ...PLASTER, twoSided: true };
  return createScene({
    name: 'three.js: acne',
    notes:
      'Stripes cover every lit surface. These materials are DoubleSide, as many in glTF files are, so their lit faces are in the map, and both biases start at 0. In Truth, press Trace, then the first button beside Acne.',
    settings: { ...DAY, rules: 'three' },
    camera: { position: [3.2, 4.6, 6.4], target: [0.3, 0.9, 0], fov: 36 },
    lights: [{ ...sun([0, -1, 0]), ...aimed([-6.5, 6, 4.5], [0, 0, 0]) }],
    entities: [
      { ...floor(9, SAND), material: { color: SAND, twoSided: true } },
      standing('Dome', 'sphere', [-1.2, -1.4, -0.6], [3.4, 3.4, 3.4], plaster),
      standing('Tower', 'cylinder', [1.5, 0, -1.6], [1.2, 1.9, 1.2], plaster),
      standing('Block', 'box', [1.3, 0, 1.6], [1, 0.8, 1], { ...TEAL, twoSided: true }, { rotation: [0, 35, 0] }),
    ],
  });
}

function manySpots(): Scene {
  const places = Array.from({ length: 30 }, (_, i) => [4 * ((i % 6) - 2.5), 4 * (Math.floor(i / 6) - 2)]);
  return createScene({
    name: 'three.js: too many shadows',
    notes:
      'Thirty spot lights cast. They draw here, but in three.js each map takes one of a material’s 16 texture units, and the shaders would not link. In Sources, read the warning, then press the button below it.',
    settings: { ...NIGHT, rules: 'three' },
    camera: { position: [0, 20, 19], target: [0, 0, 0.5], fov: 42 },
    lights: places.map(([x, z], i) =>
      spot(`spot-${i + 1}`, `Spot ${i + 1}`, [x - 1.5, 4.5, z + 1], [x, 0.4, z], { intensity: 70, range: 10 }),
    ),
    entities: [
      floor(60, SLATE),
      ...places.flatMap(([x, z], i) =>
        exhibit(`Exhibit ${i + 1}`, [x, 0, z], i % 2 ? 'cone' : 'box', [CLAY, TEAL, OCHRE][i % 3]),
      ),
    ],
  });
}

export const THREE_FAULTS: Fault[] = [
  {
    id: 'three-box',
    title: 'three.js: a cut-off shadow',
    summary: 'The box is 10 m wide.',
    tool: 'truth',
    create: cutOffShadow,
  },
  {
    id: 'three-side',
    title: 'three.js: a missing shadow',
    summary: 'Only back faces cast.',
    tool: 'truth',
    create: missingShadow,
  },
  {
    id: 'three-acne',
    title: 'three.js: acne',
    summary: 'DoubleSide, with no bias.',
    tool: 'truth',
    create: doubleSidedAcne,
  },
  {
    id: 'three-units',
    title: 'three.js: too many shadows',
    summary: 'No texture units are left.',
    tool: 'sources',
    create: manySpots,
  },
];
