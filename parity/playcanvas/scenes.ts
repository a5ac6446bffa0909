import {
  convertScene,
  createScene,
  type EntityInput,
  type LightInput,
  type Scene,
  type SceneInput,
  type Vec3,
} from '../../engine/index.ts';
import { withLighting, withShadow } from '../../engine/shadows/rules/playcanvas/edits.ts';
import { PCF_TYPES, type PlayCanvasLighting } from '../../engine/shadows/rules/playcanvas/settings.ts';
import type { Chooser, ParityScene } from '../realEngine.ts';
import { sharedModel } from '../scenes.ts';

type Shadow = NonNullable<LightInput['shadows']>['playcanvas'];

const SOUND = { shadowBias: 0.3, normalOffsetBias: 0.03 };
const SOUND_OMNI = { shadowBias: 0.3, normalOffsetBias: 0.04 };

const SOLIDS: EntityInput[] = [
  { id: 'floor', mesh: 'plane', scale: [30, 1, 30] },
  { id: 'box', mesh: 'box', position: [-2, 0.75, 0.5], rotation: [0, 25, 0], scale: [1.5, 1.5, 1.5] },
  { id: 'ball', mesh: 'sphere', position: [1.5, 1, 1.5], scale: [2, 2, 2] },
  { id: 'post', mesh: 'cylinder', position: [0.5, 1.5, -2.5], scale: [0.6, 3, 0.6] },
  { id: 'far post', mesh: 'box', position: [-5, 1.5, -9], scale: [1, 3, 1] },
];

const card = (id: string, x: number, more: Partial<EntityInput>): EntityInput => ({
  ...{ id, name: 'Card', mesh: 'plane', position: [x, 1.5, 0], scale: [1.6, 1, 2.4] },
  ...more,
});

/** They share a name, so flags that went by name would reach them all. */
const CARDS: EntityInput[] = [
  { id: 'floor', mesh: 'plane', scale: [30, 1, 30] },
  card('turned away', -5, { rotation: [180, 0, 0] }),
  card('two-sided', -3, { rotation: [180, 0, 0], material: { twoSided: true } }),
  card('glass', -1, { material: { alphaMode: 'blend', opacity: 0.1 } }),
  card('leaves', 1, { material: { alphaMode: 'mask', layers: [{ image: 'builtin:lattice' }] } }),
  card('not casting', 3, { castShadows: false }),
  card('mirrored', 5, { scale: [-1.6, 1, 2.4] }),
  card('not receiving', 5.5, { position: [5.5, 0.3, 1], receiveShadows: false }),
];

function sun(playcanvas: Shadow, more: Partial<LightInput> = {}): LightInput {
  const shadows = { playcanvas: { shadowResolution: 512, ...playcanvas } };
  return { id: 'sun', type: 'directional', direction: [0.6, -0.7, 0.35], intensity: 3, shadows, ...more };
}

function spot(playcanvas: Shadow, more: Partial<LightInput> = {}): LightInput {
  const place = { position: [-4, 6, -2] as Vec3, direction: [4, -6, 2.3] as Vec3 };
  return { id: 'spot', type: 'spot', ...place, intensity: 100, outerAngle: 42, shadows: { playcanvas }, ...more };
}

function omni(playcanvas: Shadow, more: Partial<LightInput> = {}): LightInput {
  return { id: 'omni', type: 'point', position: [0, 2.6, -0.4], intensity: 20, shadows: { playcanvas }, ...more };
}

/** Spots in rows, each over a block, and some of them out of view. Their ranges differ, and so their sizes on screen. */
function field(count: number, columns: number): { lights: LightInput[]; entities: EntityInput[] } {
  const places = Array.from({ length: count }, (_, i) => [
    ((i % columns) - (columns - 1) / 2) * 3,
    3 - Math.floor(i / columns) * 3,
  ]);
  return {
    lights: places.map(([x, z], i) => {
      const beam = { intensity: 14, range: 4.5 + (i % 3) * 0.4, innerAngle: 25, outerAngle: 30 };
      return spot(SOUND, { id: `spot ${i}`, position: [x - 1, 2.8, z - 0.5], direction: [1, -2.8, 0.5], ...beam });
    }),
    entities: [
      SOLIDS[0],
      ...places.map(
        ([x, z], i): EntityInput => ({ id: `${i}`, mesh: 'box', position: [x, 0.6, z], scale: [0.7, 1.2, 0.7] }),
      ),
    ],
  };
}

function staged(
  name: string,
  lights: LightInput[],
  lighting: Partial<PlayCanvasLighting> = {},
  more: SceneInput = {},
): ParityScene {
  const settings = { rules: 'playcanvas' as const, playcanvas: { shadowAtlasResolution: 512, ...lighting } };
  const camera = { position: [3, 6, 9] as Vec3, far: 100 };
  return { name, create: () => createScene({ settings, camera, lights, entities: SOLIDS, ...more }) };
}

/** A model as it opens, converted from the default rules, with small maps. */
function model(name: string, path: string): ParityScene {
  const create = async (): Promise<Scene | null> => {
    const opened = await sharedModel(path);
    if (!opened) return null;
    const converted = withLighting(convertScene(opened, 'playcanvas'), { shadowAtlasResolution: 1024 });
    return converted.lights.reduce((scene, { id }) => withShadow(scene, id, { shadowResolution: 1024 }), converted);
  };
  return { name, create };
}

const CASCADES = { numCascades: 4, shadowResolution: 1024, ...SOUND };
const BOUNDS = { enabled: true, center: [-0.5, 1, 0.5] as Vec3, halfExtents: [2, 1, 1.5] as Vec3 };
const ORTHOGRAPHIC = {
  camera: { position: [3, 6, 9] as Vec3, projection: 'orthographic' as const, height: 9, far: 100 },
};

export const SCENES: ParityScene[] = [
  staged('a sun with the default biases, and acne', [sun({})]),
  staged('a rolled sun cut off by shadowDistance, PCF1', [
    sun({ ...SOUND, roll: 30, shadowDistance: 11, shadowType: 'SHADOW_PCF1_32F' }),
  ]),
  staged('four cascades, PCF5', [sun({ ...CASCADES, shadowType: 'SHADOW_PCF5_32F' })]),
  staged('three blended cascades, and a half-dark shadow', [
    sun({ ...CASCADES, numCascades: 3, shadowDistance: 22, cascadeBlend: 0.3, shadowIntensity: 0.6 }),
  ]),
  staged('a sun with too much bias, in 16 bits', [
    sun({ shadowBias: 1, normalOffsetBias: 0.3, shadowType: 'SHADOW_PCF3_16F' }),
  ]),
  staged('shadowBounds that cut casters off', [sun({ ...SOUND, shadowResolution: 200, shadowBounds: BOUNDS })]),
  staged('cascades under an orthographic camera', [sun({ ...CASCADES, shadowDistance: 30 })], {}, ORTHOGRAPHIC),
  staged(
    'culled, blended, cut-out and flagged casters',
    [sun({ ...SOUND, shadowDistance: 20 })],
    {},
    { entities: CARDS },
  ),
  staged('a spot with the default biases, and acne', [spot({})]),
  staged('a rolled spot, PCF5', [spot({ ...SOUND, roll: -110 })], { shadowType: 'SHADOW_PCF5_32F' }),
  staged('a long-range spot in 16 bits, PCF1', [spot({}, { range: 60 })], { shadowType: 'SHADOW_PCF1_16F' }),
  staged('an omni with the default biases, and acne', [omni({})]),
  staged('an omni, PCF1', [omni(SOUND_OMNI)], { shadowType: 'SHADOW_PCF1_32F' }),
  staged('an omni with a floating shadow, PCF5 in 16 bits', [omni({ shadowBias: 1 }, { range: 80 })], {
    shadowType: 'SHADOW_PCF5_16F',
  }),
  staged(
    'a sun, a spot and an omni in a split atlas',
    [omni({}, { intensity: 8 }), spot({}, { intensity: 40 }), sun(SOUND, { intensity: 1 })],
    { atlasSplit: [2, 1, 3, 2, 2], shadowAtlasResolution: 1000 },
  ),
  staged('thirty spots, some out of view', [], {}, field(30, 10)),
  staged('more spots than slots', [], { atlasSplit: [2, 2] }, field(12, 4)),
  model('a real model under a sun', 'obj-crypt/crypt.obj'),
  model('a real model with its own lights', 'lights-chair-room/MixedLightingExample.gltf'),
];

export function randomize(scene: Scene, { between, pick }: Chooser): Scene {
  const lighting = withLighting(
    { ...scene, settings: { ...scene.settings, rules: 'playcanvas' } },
    {
      shadowType: pick(PCF_TYPES),
      shadowAtlasResolution: pick([512, 700, 1024]),
      atlasSplit: pick([null, null, [1], [3], [2, 1, 2, 2, 3]]),
    },
  );
  return scene.lights.reduce(
    (varied, { id }) =>
      withShadow(varied, id, {
        shadowBias: pick([0.05, between(0, 0.6)]),
        normalOffsetBias: pick([0, between(0, 0.1)]),
        shadowIntensity: pick([1, 1, between(0.5, 1)]),
        shadowType: pick(PCF_TYPES),
        shadowResolution: pick([256, 512, 777, 1024]),
        shadowDistance: between(8, 50),
        numCascades: pick([1, 2, 3, 4]),
        cascadeDistribution: between(0, 1),
        shadowBounds: {
          enabled: pick([false, false, true]),
          center: [0, 1, 0],
          halfExtents: [between(2, 6), 2, between(2, 6)],
        },
        roll: pick([0, between(-180, 180)]),
      }),
    lighting,
  );
}
