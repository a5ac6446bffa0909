import { Command } from 'commander';
import { TorusKnotGeometry } from 'three';
import { wholeNumber } from '../cli/options.ts';
import { print, table } from '../cli/output.ts';
import {
  AUDIT_SIZE,
  assetReference,
  auditLevel,
  createScene,
  DEFAULT_VIEWS,
  type EntityInput,
  encodeMesh,
  type LightInput,
  Renderer,
  requestGpu,
  type Scene,
  summarizeAudit,
  type Vec3,
} from '../engine/index.ts';
import { loadDawn } from '../node/dawn.ts';
import { decodeImage } from '../node/images.ts';
import { watchAdapterWaits } from './adapterWaits.ts';

const TARGET = { seconds: 20, views: 200, triangles: 250_000 };
/** The houses stand in a square grid, this many a side and this many metres apart. */
const GRID = 5;
const SPACING = 14;
const SIDES = 20;
const OTHER_VIEWS = 'The other views';

/** Closed houses under a sun, each with a lamp and a knot. No two knots share a mesh, and the four nearest lights have maps. */
function village(triangles: number): Scene {
  const assets: Scene['assets'] = {};
  const entities: EntityInput[] = [{ id: 'ground', mesh: 'plane', scale: [100, 1, 100] }];
  const lights: LightInput[] = [{ id: 'sun', type: 'directional', direction: [0.6, -0.7, -0.4] }];
  for (let i = 0; i < GRID ** 2; i++) {
    const [x, z] = [i % GRID, Math.floor(i / GRID)].map((cell) => (cell - (GRID - 1) / 2) * SPACING);
    const { attributes, index } = new TorusKnotGeometry(
      0.5,
      0.1 + i / 500,
      Math.ceil(triangles / GRID ** 2 / SIDES / 2),
      SIDES,
    );
    const bytes = encodeMesh({
      positions: Float32Array.from(attributes.position.array),
      normals: Float32Array.from(attributes.normal.array),
      indices: Uint32Array.from(index?.array ?? []),
    });
    const mesh = assetReference(bytes);
    assets[mesh] = { type: 'mesh', name: '', bytes };
    const slab = (name: string, [dx, y, dz]: Vec3, scale: Vec3): EntityInput => ({
      id: `${name}-${i}`,
      mesh: 'box',
      position: [x + dx, y, z + dz],
      scale,
    });
    entities.push(
      { id: `knot-${i}`, mesh, position: [x + 1.5, 0.9, z + 1], rotation: [0, i * 37, 0] },
      slab('roof', [0, 3.1, 0], [7.2, 0.2, 7.2]),
      ...[-3.5, 3.5].flatMap((side) => [
        slab(`x${side}`, [side, 1.5, 0], [0.2, 3, 7.2]),
        slab(`z${side}`, [0, 1.5, side], [7.2, 3, 0.2]),
      ]),
    );
    lights.push({
      id: `lamp-${i}`,
      type: i % 3 ? 'spot' : 'point',
      position: [x, 2.7, z],
      outerAngle: 55,
      range: 6,
      intensity: 20,
    });
  }
  return createScene({
    assets,
    entities,
    lights,
    settings: { lightPolicy: 'nearest-camera-first', shadowLightLimit: 4 },
    camera: { position: [40, 45, 60] },
  });
}

const { height, triangles, views } = new Command('npm run bench:audit --')
  .description('times an audit of a village')
  .option('--height <n>', 'of the 16:9 picture', wholeNumber(1, 4320), AUDIT_SIZE.height)
  .option('--triangles <n>', 'how many the level has', wholeNumber(GRID ** 2 * SIDES * 6), TARGET.triangles)
  .option('--views <n>', 'how many it chooses', wholeNumber(1, DEFAULT_VIEWS), TARGET.views)
  .parse()
  .opts<{ height: number; triangles: number; views: number }>();
const size = { width: Math.round((height * 16) / 9), height };

const context = await requestGpu(await loadDawn());
const renderer = new Renderer(context, { decodeImage });
const { vendor, device, description, software } = context.adapter;
print(`${vendor} ${device} (${description}), ${size.width} × ${size.height}, ${triangles} triangles`);

const readClock = watchAdapterWaits();
const laps = [{ name: '', ...readClock() }];
const lap = (name: string): void => void laps.push({ name, ...readClock() });

await auditLevel(renderer, village(GRID ** 2 * SIDES * 6), { width: 64, height: 36, maxViews: 2 });
lap('Compiling the shaders');
const scene = village(triangles);
lap('Making the level');
let reports = 0;
const onProgress = (): void => {
  reports++;
  if (reports === 2) lap('Trees, choosing the views, and the first view');
  if (reports === views + 1) lap(OTHER_VIEWS);
};
const audit = await auditLevel(renderer, scene, { ...size, maxViews: views, onProgress });
lap('Pops, merging and evidence');

const stages = laps.slice(1).map(({ name, elapsed, waited, waits }, i) => ({
  name,
  all: elapsed - laps[i].elapsed,
  own: elapsed - waited - (laps[i].elapsed - laps[i].waited),
  waits: waits - laps[i].waits,
}));
const counted = stages.filter(({ name }) => name !== 'Making the level');
const sum = (field: 'all' | 'own' | 'waits'): number => counted.reduce((held, stage) => held + stage[field], 0);
const total = { name: 'In all', all: sum('all'), own: sum('own'), waits: sum('waits') };
const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;
const others = stages.find(({ name }) => name === OTHER_VIEWS);
print(
  summarizeAudit(audit),
  ...table(
    [
      ['', 'elapsed', 'main thread', 'waits for the adapter'],
      ...[...counted, total].map(({ name, all, own, waits }) => [name, seconds(all), seconds(own), String(waits)]),
    ],
    [1, 2, 3],
  ),
  ...(others ? [`The main thread takes ${(others.own / (views - 1)).toFixed(1)} ms a view.`] : []),
);
const applies =
  !software && audit.views.length >= TARGET.views && triangles >= TARGET.triangles && height >= AUDIT_SIZE.height;
const verdict = total.all < TARGET.seconds * 1000 ? 'met' : 'missed';
print(
  `The target of ${TARGET.seconds} s ${applies ? `is ${verdict}` : 'is for a GPU and the default sizes, so this run does not test it'}.`,
);
renderer.destroy();
context.device.destroy();
