import { createScene, type EntityInput, type LightInput, type Scene, type Settings } from '../engine/scene/schema.ts';

/** A remedy, and a scene in which it has work to do. */
export interface RemedyTrial {
  setting: keyof Settings;
  title: string;
  create(casters: number): Scene;
}

const FIELD = 30;
const SUN: LightInput = { id: 'sun', type: 'directional', direction: [0.6, -0.7, 0.3] };

/** Things that stand on a floor, in a square grid with an aisle along x = 0. `width` is what each may take. */
function field(
  count: number,
  light: LightInput,
  thing: (width: number) => Partial<EntityInput>,
  more: EntityInput[] = [],
): Scene {
  const side = 2 * Math.ceil(Math.sqrt(count) / 2);
  const across = (cell: number): number => ((cell + 0.5) / side - 0.5) * FIELD;
  const width = FIELD / side / 2;
  const things = Array.from(
    { length: count },
    (_, i): EntityInput => ({
      id: `caster-${i}`,
      position: [across(i % side), width / 2, across(Math.floor(i / side))],
      ...thing(width),
    }),
  );
  return createScene({
    camera: { position: [0, 12, 18], target: [0, 0, 2] },
    lights: [light],
    entities: [{ id: 'floor', mesh: 'plane', scale: [FIELD + 4, 1, FIELD + 4] }, ...things, ...more],
  });
}

const box = (width: number): Partial<EntityInput> => ({ mesh: 'box', scale: [width, width, width] });
const card = (width: number): Partial<EntityInput> => ({
  mesh: 'plane',
  rotation: [60, 0, 30],
  scale: [width * 2, 1, width * 2],
  material: { alphaMode: 'mask', twoSided: true, layers: [{ image: 'builtin:lattice' }] },
});

const BULB: LightInput = { id: 'bulb', type: 'point', position: [-0.015, 4, 0], intensity: 100, range: 40 };
const WALL: EntityInput = { id: 'wall', mesh: 'box', position: [0, 3, 0], scale: [0.01, 6, 4] };
const FLOOD: LightInput = { id: 'flood', type: 'spot', position: [0, 5, 0], intensity: 100, range: 40, outerAngle: 89 };

export const REMEDY_TRIALS: RemedyTrial[] = [
  { setting: 'faceNormalBias', title: 'boxes, sun', create: (count) => field(count, SUN, box) },
  { setting: 'contactHardening', title: 'boxes, sun', create: (count) => field(count, SUN, box) },
  { setting: 'cutOutCoverage', title: 'cards, sun', create: (count) => field(count, SUN, card) },
  { setting: 'nearClamping', title: 'boxes, bulb at a wall', create: (count) => field(count, BULB, box, [WALL]) },
  { setting: 'spotHemicube', title: 'boxes, 89° spot', create: (count) => field(count, FLOOD, box) },
  { setting: 'cascadeFitting', title: 'boxes, sun', create: (count) => field(count, SUN, box) },
];
