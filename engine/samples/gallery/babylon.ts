import { createScene, type EntityInput, type Scene } from '../../scene/schema.ts';
import type { Changes } from '../../shadows/rules/babylon/generator.ts';
import { floor, standing } from '../parts.ts';
import { CLAY, DAY, exhibit, type Fault, NIGHT, OCHRE, PLASTER, SAND, SLATE, spot, sun, TEAL, table } from './props.ts';

function sunlit(name: string, notes: string, babylon: Changes, ground: EntityInput): Scene {
  return createScene({
    name,
    notes,
    settings: { ...DAY, rules: 'babylon' },
    camera: { position: [3.2, 4.6, 6.4], target: [0.6, 0.6, -0.3], fov: 40 },
    lights: [{ ...sun([0.65, -0.6, -0.45], { babylon }), position: [-13, 12, 9] }],
    entities: [
      ground,
      ...table('Table', [-1.2, 0, 0.9], [1.7, 1.1, 1], 10, TEAL),
      standing('Tower', 'box', [0.2, 0, -1.2], [0.9, 2, 0.9], PLASTER),
      standing('Roof', 'cone', [0.2, 2, -1.2], [1.4, 0.9, 1.4], CLAY),
      standing('Block', 'box', [1.2, 0, 1.7], [0.7, 0.7, 0.7], OCHRE, { rotation: [0, 35, 0] }),
    ],
  });
}

const defaultBias = (): Scene =>
  sunlit(
    'Babylon.js: acne by default',
    'Stripes cover the floor. A new ShadowGenerator stores half floats, and its bias of 0.00005 is less than one of their steps. In Truth, press Trace, then set the biases beside Acne.',
    { autoCalcShadowZBounds: true },
    floor(14, SAND),
  );

const castingGround = (): Scene =>
  sunlit(
    'Babylon.js: the ground casts',
    'The shadows are blocks. The Sun’s box is fitted to every caster, and the 200 m floor is one of them. In Truth, press Trace, then set the generator to CascadedShadowGenerator beside Too few texels.',
    { autoCalcShadowZBounds: true, filter: 'FILTER_NONE', useFloat32TextureType: true, bias: 0.0001, normalBias: 0.23 },
    floor(200, SAND),
  );

const planesAtCasters = (): Scene =>
  sunlit(
    'Babylon.js: shadows cut short',
    'The shadows end at a straight line. autoCalcShadowZBounds ends the map at the last caster, the floor is not one, and PCF lights whatever is further. In Truth, press Trace, then set autoCalcShadowZBounds to false beside Out of range.',
    { autoCalcShadowZBounds: true, filter: 'FILTER_PCF', bias: 0.004, normalBias: 0.02 },
    { ...floor(14, SAND), castShadows: false },
  );

function fifthLight(): Scene {
  const places = [-4, -2, 0, 2, 4];
  const babylon = {
    mapSize: 512,
    filter: 'FILTER_PCF',
    shadowMinZ: 1,
    shadowMaxZ: 16,
    bias: 0.001,
    normalBias: 0.02,
  } as const;
  return createScene({
    name: 'Babylon.js: a fifth light',
    notes:
      'The last exhibit is dark: a mesh takes only its first four lights, whether they reach it or not. In Sources, beside Lamp 5, press Set maxSimultaneousLights to 5.',
    settings: { ...NIGHT, rules: 'babylon' },
    camera: { position: [0, 4.5, 9.5], target: [0, 0.6, -0.5], fov: 42 },
    lights: places.map((x, i) =>
      spot(`lamp-${i + 1}`, `Lamp ${i + 1}`, [x - 1, 5.5, 2.5], [x, 0.6, 0], {
        ...{ innerAngle: 10, outerAngle: 14, intensity: 110 },
        shadows: { babylon },
      }),
    ),
    entities: [
      floor(40, SLATE),
      ...places.flatMap((x, i) =>
        exhibit(`Exhibit ${i + 1}`, [x, 0, 0], i % 2 ? 'cone' : 'sphere', [CLAY, TEAL, OCHRE][i % 3]),
      ),
    ],
  });
}

const fault = (
  id: string,
  title: string,
  summary: string,
  create: () => Scene,
  tool: Fault['tool'] = 'truth',
): Fault => ({
  ...{ id: `babylon-${id}`, title: `Babylon.js: ${title}`, summary, tool, create },
});

export const BABYLON_FAULTS: readonly Fault[] = [
  fault('acne', 'acne by default', 'The bias is under a half float’s step.', defaultBias),
  fault('ground', 'the ground casts', 'The box grows to hold it.', castingGround),
  fault('planes', 'shadows cut short', 'The map ends at the last caster.', planesAtCasters),
  fault('fifth', 'a fifth light', 'A mesh takes only four.', fifthLight, 'sources'),
];
