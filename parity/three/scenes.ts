import {
  convertScene,
  createScene,
  type EntityInput,
  type LightInput,
  type Scene,
  type SceneInput,
  type Settings,
} from '../../engine/index.ts';
import type { ParityScene } from '../realEngine.ts';
import { sharedModel } from '../scenes.ts';

type Rules = Settings['rules'];
type Shadow = NonNullable<LightInput['shadows']>['three'];
type Renderer = NonNullable<SceneInput['settings']>['three'];

const PROPS: EntityInput[] = [
  { id: 'floor', mesh: 'plane', scale: [16, 1, 16] },
  { id: 'crate', mesh: 'box', position: [-2, 0.75, 0], rotation: [0, 25, 0], scale: [1.5, 1.5, 1.5] },
  { id: 'ball', mesh: 'sphere', position: [1.5, 1.2, 1], scale: [1.6, 1.6, 1.6] },
  { id: 'wall', mesh: 'box', position: [4.3, 1, -2], scale: [5, 2, 0.3] },
  { id: 'card', mesh: 'plane', position: [-1, 2, 3], rotation: [15, 0, 10], scale: [1.5, 1, 1.5] },
];
const twoSided = (entity: EntityInput): EntityInput => ({ ...entity, material: { twoSided: true } });

/** One caster for each way that a material decides its shadow, and a sheet that is seen from behind. */
const MATERIALS: EntityInput[] = [
  PROPS[0],
  ...(
    [
      { shadowSide: 'front' },
      { shadowSide: 'back', twoSided: true },
      { twoSided: true, alphaMode: 'blend', opacity: 0.2 },
      { twoSided: true, alphaMode: 'mask', layers: [{ image: 'builtin:lattice' }] },
      { twoSided: true, alphaMode: 'mask', opacity: 0.3 },
    ] as const
  ).map(
    (material, i) =>
      ({
        id: `card ${i}`,
        mesh: 'plane',
        position: [2 * i - 4, 1.5, -1],
        scale: [1.6, 1, 1.6],
        material,
      }) as EntityInput,
  ),
  twoSided({ id: 'sheet', mesh: 'plane', position: [0, 0.4, 3], rotation: [180, 0, 0], scale: [3, 1, 2] }),
];

const sun = (three: Shadow, direction: LightInput['direction'] = [-4, -8, 3]): LightInput => ({
  ...{ id: 'sun', type: 'directional', intensity: 2.5, direction, shadows: { three } },
  position: direction.map((part) => -part) as LightInput['position'],
});
const spot = (three: Shadow): LightInput => ({
  ...{ id: 'spot', type: 'spot', intensity: 110, position: [-3, 7, -2], direction: [3, -7, 2.5] },
  ...{ range: 30, innerAngle: 35, outerAngle: 45, shadows: { three } },
});
const bulb = (three: Shadow): LightInput => ({
  ...{ id: 'bulb', type: 'point', intensity: 30, position: [0.3, 3.4, -0.6], range: 25, shadows: { three } },
});
const dimmed = (light: LightInput): LightInput => ({ ...light, intensity: (light.intensity ?? 0) / 2 });

const WIDE = { left: -9, right: 9, top: 9, bottom: -9, far: 30 };
const CSM: Shadow = { cascades: 'csm', mapSize: [256, 256], csm: { maxFar: 24, fade: true } };

const sceneMaker =
  (rules: Rules) =>
  (name: string, three: Renderer, lights: LightInput[], entities = PROPS): ParityScene => ({
    name,
    create: () => createScene({ settings: { rules, three }, camera: { position: [2, 7, 10] }, lights, entities }),
  });

function model(rules: Rules, name: string, path: string, change = (scene: Scene): Scene => scene): ParityScene {
  return {
    name,
    async create() {
      const scene = await sharedModel(path);
      if (!scene) return null;
      const lights = scene.lights.map((light) => ({
        ...light,
        shadows: { ...light.shadows, resolution: 512 as const },
      }));
      return change(convertScene({ ...scene, lights }, rules));
    },
  };
}

const withoutBiases = (scene: Scene): Scene => ({
  ...scene,
  lights: scene.lights.map(({ shadows, ...light }) => ({
    ...light,
    shadows: { ...shadows, three: { ...shadows.three, bias: 0, normalBias: 0 } },
  })),
});

/** The scenes that both releases draw. */
function sharedScenes(rules: Rules): ParityScene[] {
  const scene = sceneMaker(rules);
  return [
    scene('a sun with every default: a cut-off shadow, and a card with none', {}, [sun({})]),
    scene('a sun straight down, with an off-centre box and an oblong map', {}, [
      sun({ mapSize: [100, 60], camera: { left: -2.5, top: 2.5, near: 3, far: 12 } }, [0, -8, 0]),
    ]),
    scene(
      'acne on two-sided materials, under a sun and a spot',
      {},
      [sun({ mapSize: [128, 128] }), spot({ mapSize: [128, 128] })].map(dimmed),
      PROPS.map(twoSided),
    ),
    scene('a spot with a wide radius, a low focus and too much bias', {}, [
      spot({ radius: 6, focus: 0.7, bias: -0.01, mapSize: [384, 256] }),
    ]),
    scene('a coarse point light with a caster inside its near plane', {}, [
      bulb({ mapSize: [64, 64], radius: 3, camera: { near: 2 } }),
    ]),
    scene(
      'basic maps: a point light with acne, and a sun',
      { type: 'basic', shadowSide: 'both' },
      [bulb({ mapSize: [128, 128], bias: -0.0005 }), sun({ normalBias: 0.05, camera: WIDE })].map(dimmed),
    ),
    scene(
      'VSM: a sun, a spot and a point light',
      { type: 'vsm' },
      [
        sun({ radius: 4, bias: -0.001, camera: WIDE, mapSize: [256, 256] }),
        spot({ bias: -0.001 }),
        bulb({ bias: -0.005 }),
      ].map(dimmed),
    ),
    scene(
      'shadow sides, glass, cut-outs, and a normal bias on a back face',
      {},
      [sun({ normalBias: 0.05, camera: WIDE })],
      MATERIALS,
    ),
    scene('CSM with fading', {}, [sun(CSM)]),
    model(rules, 'a converted model', 'obj-crypt/crypt.obj'),
    model(rules, 'a model with no biases', 'kenney-character/character.glb', withoutBiases),
  ];
}

const current = sceneMaker('three');
const webgpu = { renderer: 'webgpu' } as const;

export const scenes: ParityScene[] = [
  ...sharedScenes('three'),
  model('three', 'a tree with leaf cards', 'tree-foliage/scene-mask.gltf'),
  current('SunLight', {}, [sun({ cascades: 'sun', mapSize: [256, 256], radius: 2, camera: { far: 22 } })]),
  current(
    'WebGPU: CSMShadowNode, and a point light with acne',
    { ...webgpu, shadowSide: 'both' },
    [sun({ ...CSM, bias: -0.00005 }), bulb({ mapSize: [128, 128] })].map(dimmed),
  ),
  current(
    'WebGPU: VSM, which SunLight turns into PCF',
    { ...webgpu, type: 'vsm' },
    [spot({ radius: 3, bias: -0.001 }), sun({ cascades: 'sun', normalBias: 0.1, camera: { far: 22 } })].map(dimmed),
  ),
];

export const legacyScenes: ParityScene[] = [
  ...sharedScenes('three-legacy'),
  sceneMaker('three-legacy')(
    'PCFSoft: a sun, and a point light with a linear bias',
    { type: 'pcf-soft' },
    [sun({ mapSize: [128, 128], camera: WIDE }), bulb({ bias: -0.04, mapSize: [128, 128] })].map(dimmed),
  ),
];
