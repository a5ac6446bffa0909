import { createScene, type Scene } from '../../scene/schema.ts';
import { floor, standing } from '../parts.ts';
import { CLAY, DAY, exhibit, type Fault, NIGHT, OCHRE, PLASTER, SAND, SLATE, spot, sun, TEAL } from './props.ts';

function defaultAcne(): Scene {
  return createScene({
    name: 'PlayCanvas: acne by default',
    notes:
      'Stripes darken the whole floor. A light made in code has a shadowBias of 0.05, which covers half a texel of slope, and PCF3 reads two texels aside. In Truth, press Trace, then take the first cure beside Acne.',
    settings: { ...DAY, rules: 'playcanvas' },
    camera: { position: [3.2, 4.6, 6.4], target: [0.3, 0.6, 0], fov: 36 },
    lights: [sun([0.65, -0.6, -0.45], { playcanvas: { shadowDistance: 16 } })],
    entities: [
      floor(80, SAND),
      standing('Wall', 'box', [-1.4, 0, -0.8], [0.5, 1.8, 2.6], PLASTER),
      standing('Tower', 'cylinder', [1.5, 0, -1.6], [1.2, 1.9, 1.2], CLAY),
      standing('Block', 'box', [1, 0, 1.6], [1, 0.8, 1], TEAL, { rotation: [0, 35, 0] }),
    ],
  });
}

function shortDistance(): Scene {
  const towers = Array.from({ length: 6 }, (_, i) =>
    standing(`Tower ${i + 1}`, 'box', [-7, 0, 4 - i * 9], [3, 9, 4], [PLASTER, CLAY, OCHRE][i % 3]),
  );
  return createScene({
    name: 'PlayCanvas: shadows end at 40 m',
    notes:
      'The near towers cast and the far ones do not: the Sun has the default shadowDistance of 40 m. In Truth, press Trace, then take the first cure beside Out of range.',
    settings: { ...DAY, rules: 'playcanvas' },
    camera: { position: [7, 19, 22], target: [0, 0, -11], fov: 38 },
    lights: [
      sun([0.8, -0.65, 0.05], { playcanvas: { shadowBias: 0.2, normalOffsetBias: 0.1, shadowResolution: 2048 } }),
    ],
    entities: [floor(200, SAND), ...towers],
  });
}

function fullAtlas(): Scene {
  const places = [-4.8, -2.4, 0, 2.4, 4.8].map((x, i) => [x, -0.8 * i]);
  const beam = { range: 6, intensity: 90, shadows: { playcanvas: { shadowBias: 0.2, normalOffsetBias: 0.01 } } };
  return createScene({
    name: 'PlayCanvas: a lamp with no slot',
    notes:
      'The last exhibit has no shadow. An atlasSplit of [2] makes four slots, and its lamp is the smallest of five on screen. Orbit, and another lamp loses out. In Sources, press Set atlasSplit to null.',
    settings: { ...NIGHT, rules: 'playcanvas', playcanvas: { atlasSplit: [2] } },
    camera: { position: [-2, 6.5, 11], target: [0, 0.6, -1], fov: 40 },
    lights: places.map(([x, z], i) =>
      spot(`lamp-${i + 1}`, `Lamp ${i + 1}`, [x - 0.9, 4, z - 0.9], [x + 0.2, 0, z + 0.2], beam),
    ),
    entities: [
      floor(60, SLATE),
      ...places.flatMap(([x, z], i) =>
        exhibit(`Exhibit ${i + 1}`, [x, 0, z], ['sphere', 'cone'][i % 2], [CLAY, TEAL, OCHRE][i % 3]),
      ),
    ],
  });
}

export const PLAYCANVAS_FAULTS: readonly Fault[] = [
  {
    id: 'playcanvas-acne',
    title: 'PlayCanvas: acne by default',
    summary: 'shadowBias is too small for PCF3.',
    tool: 'truth',
    create: defaultAcne,
  },
  {
    id: 'playcanvas-distance',
    title: 'PlayCanvas: shadows end at 40 m',
    summary: 'The default shadowDistance.',
    tool: 'truth',
    create: shortDistance,
  },
  {
    id: 'playcanvas-slot',
    title: 'PlayCanvas: a lamp with no slot',
    summary: 'atlasSplit makes too few.',
    tool: 'sources',
    create: fullAtlas,
  },
];
