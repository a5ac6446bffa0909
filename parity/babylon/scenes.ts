import {
  convertScene,
  createScene,
  type EntityInput,
  type LightInput,
  type Scene,
  type SceneInput,
} from '../../engine/index.ts';
import { type Changes, changedLight } from '../../engine/shadows/rules/babylon/generator.ts';
import type { ParityScene } from '../realEngine.ts';
import { sharedModel } from '../scenes.ts';

const FLOOR: EntityInput = { id: 'floor', mesh: 'plane', scale: [16, 1, 16] };
const PROPS: EntityInput[] = [
  { id: 'crate', mesh: 'box', position: [-1.8, 0.75, 0.4], rotation: [0, 25, 0], scale: [1.5, 1.5, 1.5] },
  { id: 'ball', mesh: 'sphere', position: [1.4, 1.3, 1.2], scale: [1.6, 1.6, 1.6] },
  { id: 'post', mesh: 'cylinder', position: [0.6, 1.4, -2], scale: [0.4, 2.8, 0.4] },
  { id: 'mirrored', mesh: 'box', position: [3.6, 0.5, -1], rotation: [0, -15, 0], scale: [-1, 1, 0.6] },
];
const UNDER = { ...FLOOR, castShadows: false };

/** Cards of each kind of material, and entities that share a name and a mesh but not their flags. */
const CARDS: EntityInput[] = [
  UNDER,
  { id: 'away', mesh: 'plane', position: [-3.5, 1, 2], rotation: [180, 0, 0], scale: [1.5, 1, 1.5] },
  {
    ...{ id: 'two-sided', mesh: 'plane', position: [-1.2, 1, 2.5], rotation: [170, 0, 0], scale: [1.5, 1, 1.5] },
    material: { twoSided: true },
  },
  { id: 'glass', mesh: 'box', position: [1.5, 1, 2.5], material: { alphaMode: 'blend', opacity: 0.02 } },
  {
    ...{ id: 'lattice', mesh: 'plane', position: [3, 1.6, -0.5], scale: [2.5, 1, 2.5] },
    material: { alphaMode: 'mask', twoSided: true, layers: [{ image: 'builtin:lattice' }] },
  },
  { id: 'a', name: 'Twin', mesh: 'box', position: [-2, 1.8, -1], castShadows: false },
  { id: 'b', name: 'Twin', mesh: 'box', parent: 'a', position: [0.3, 0, -1.6] },
  { id: 'c', name: 'Twin', mesh: 'box', position: [-0.6, 0.2, -3], scale: [1.5, 0.4, 1.5], receiveShadows: false },
];

const shadows = (babylon: Changes): LightInput['shadows'] => ({ babylon: { mapSize: 512, ...babylon } });
const sun = (babylon: Changes, more: Partial<LightInput> = {}): LightInput => ({
  ...{ id: 'sun', type: 'directional', position: [-8, 12, 5], direction: [0.6, -0.8, -0.35], intensity: 2 },
  ...{ shadows: shadows(babylon), ...more },
});
const cascades = (babylon: Changes): LightInput => sun({ generator: 'CascadedShadowGenerator', ...babylon });
const spot = (babylon: Changes, more: Partial<LightInput> = {}): LightInput => ({
  ...{ id: 'spot', type: 'spot', position: [-4, 7, 3], direction: [4, -7, -3], intensity: 110, range: 30 },
  ...{ innerAngle: 35, outerAngle: 45, shadows: shadows(babylon), ...more },
});
const bulb = (babylon: Changes): LightInput => ({
  ...{ id: 'bulb', type: 'point', position: [0.2, 3.2, 0.2], intensity: 16, range: 30 },
  shadows: shadows({ mapSize: 256, ...babylon }),
});

function yard(name: string, lights: LightInput[], more: SceneInput = {}): ParityScene {
  const camera = { position: [3, 7, 9], target: [0, 0, -0.5], far: 100 } satisfies SceneInput['camera'];
  const create = (): Scene =>
    createScene({ camera, lights, entities: [FLOOR, ...PROPS], ...more, settings: { rules: 'babylon' } });
  return { name, create };
}

function model(name: string, path: string, prepare: (scene: Scene) => Scene): ParityScene {
  return { name, create: () => sharedModel(path).then((scene) => scene && prepare(scene)) };
}

const withEveryLight = (scene: Scene, changes: Changes): Scene => ({
  ...scene,
  lights: scene.lights.map((light) => changedLight(light, changes)),
});

const FIVE_SPOTS = [-4, -2, 0, 2, 4].map((x) =>
  spot(
    { mapSize: 256, bias: 0.001, normalBias: 0.03 },
    {
      id: `spot ${x}`,
      position: [x * 1.3, 6, 3],
      direction: [-0.1 * x, -6, -3],
      intensity: 30,
      innerAngle: 15,
      outerAngle: 25,
    },
  ),
);

export const SCENES: ParityScene[] = [
  yard('sun, defaults with acne', [sun({})]),
  yard('sun, Poisson in a small fixed box', [
    sun({ filter: 'FILTER_POISSONSAMPLING', shadowFrustumSize: 6, mapSize: 128, bias: 0.002, darkness: 0.2 }),
  ]),
  yard(
    'sun, PCF cut off by autoCalcShadowZBounds',
    [sun({ filter: 'FILTER_PCF', autoCalcShadowZBounds: true, bias: 0.02 })],
    {
      entities: [UNDER, ...PROPS],
    },
  ),
  yard('sun, PCSS', [sun({ filter: 'FILTER_PCSS', autoCalcShadowZBounds: true, bias: 0.01, normalBias: 0.05 })]),
  yard(
    'sun straight down, back faces, edge falloff',
    [
      sun(
        { forceBackFacesOnly: true, frustumEdgeFalloff: 0.6, mapSize: 96, filter: 'FILTER_POISSONSAMPLING' },
        { direction: [0, -1, 0] },
      ),
    ],
    {
      entities: [
        UNDER,
        ...PROPS.map((prop): EntityInput => ({ ...prop, parent: 'lift' })),
        { id: 'lift', position: [0, 1, 0] },
      ],
    },
  ),
  yard('sun, cards and flags', [sun({ filter: 'FILTER_PCF', filteringQuality: 'QUALITY_MEDIUM', bias: 0.003 })], {
    entities: CARDS,
  }),
  yard('cascades, default bias, rolled orthographic camera', [cascades({})], {
    camera: { position: [3, 7, 9], projection: 'orthographic', height: 9, roll: 10, far: 40 },
    entities: [UNDER, ...PROPS],
  }),
  yard('cascades, stabilised, no filter, short reach', [
    cascades({
      filter: 'FILTER_NONE',
      bias: 0.003,
      cascaded: { stabilizeCascades: true, shadowMaxZ: 12.5, numCascades: 3 },
    }),
  ]),
  yard('cascades, PCSS', [
    cascades({
      filter: 'FILTER_PCSS',
      filteringQuality: 'QUALITY_LOW',
      bias: 0.005,
      normalBias: 0.05,
      cascaded: { numCascades: 2, shadowMaxZ: 25 },
    }),
  ]),
  yard('spot, no filter, transparencyShadow', [spot({ bias: 0.001, transparencyShadow: true })], { entities: CARDS }),
  yard('spot, PCF with a detaching bias', [
    spot({ filter: 'FILTER_PCF', filteringQuality: 'QUALITY_LOW', bias: 0.003 }),
  ]),
  yard('spot, PCSS', [
    spot({
      filter: 'FILTER_PCSS',
      filteringQuality: 'QUALITY_MEDIUM',
      shadowMinZ: 2,
      shadowMaxZ: 25,
      bias: 0.004,
      normalBias: 0.03,
    }),
  ]),
  yard('point, defaults with acne', [bulb({})]),
  yard('point, Poisson in 32 bits', [
    bulb({ filter: 'FILTER_PCF', useFloat32TextureType: true, bias: 0.001, normalBias: 0.06, mapSize: 128 }),
  ]),
  yard('five spots, the last dropped', FIVE_SPOTS),
  model('obj-crypt, converted', 'obj-crypt/crypt.obj', (scene) =>
    withEveryLight(convertScene(scene, 'babylon'), { mapSize: 1024 }),
  ),
  model('suv, cascades', 'suv-draco-mirrored/model.gltf', (scene) =>
    withEveryLight(
      { ...scene, settings: { ...scene.settings, rules: 'babylon' } },
      { generator: 'CascadedShadowGenerator', mapSize: 512, bias: 0.005, cascaded: { lambda: 0.9 } },
    ),
  ),
];
