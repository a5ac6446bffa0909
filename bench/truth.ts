import { Command } from 'commander';
import { TorusKnotGeometry } from 'three';
import { wholeNumber } from '../cli/options.ts';
import { print, table } from '../cli/output.ts';
import {
  assetReference,
  createScene,
  type EntityInput,
  encodeMesh,
  formatPercent,
  type LightInput,
  percentOf,
  Renderer,
  requestGpu,
  type Scene,
  traceTruth,
  tuneBiases,
} from '../engine/index.ts';
import { loadDawn } from '../node/dawn.ts';
import { decodeImage } from '../node/images.ts';

const KNOTS = 25;
const SIDES = 20;
const WARM_RUNS = 5;

const LIGHTS: LightInput[] = [
  { id: 'sun', type: 'directional', direction: [0.6, -0.7, -0.4] },
  { id: 'left', type: 'spot', position: [-8, 10, 6], direction: [0.6, -1, -0.5], range: 40 },
  { id: 'right', type: 'spot', position: [8, 10, -6], direction: [-0.6, -1, 0.5], range: 40 },
  { id: 'bulb', type: 'point', position: [1.5, 5, 1.5], range: 40 },
];

/** Knots on a floor that fills the picture. No two share a mesh, so every triangle has to be sorted. */
function knots(triangles: number, lightCount: number): Scene {
  const assets: Scene['assets'] = {};
  const entities = Array.from({ length: KNOTS }, (_, i): EntityInput => {
    const { attributes, index } = new TorusKnotGeometry(
      0.8,
      0.15 + i / 250,
      Math.ceil(triangles / KNOTS / SIDES / 2),
      SIDES,
    );
    const bytes = encodeMesh({
      positions: Float32Array.from(attributes.position.array),
      normals: Float32Array.from(attributes.normal.array),
      indices: Uint32Array.from(index?.array ?? []),
    });
    const mesh = assetReference(bytes);
    assets[mesh] = { type: 'mesh', name: '', bytes };
    return {
      id: `knot-${i}`,
      mesh,
      position: [(i % 5) * 3 - 6, 1.4, Math.floor(i / 5) * 3 - 6],
      rotation: [0, i * 37, 0],
    };
  });
  return createScene({
    assets,
    settings: { shadowLightLimit: lightCount, shadowDistance: 40 },
    camera: { position: [2, 10, 11], target: [0, 0, 1] },
    lights: LIGHTS.slice(0, lightCount),
    entities: [{ id: 'floor', mesh: 'plane', scale: [100, 1, 100] }, ...entities],
  });
}

async function timed<Result>(work: () => Promise<Result>): Promise<{ ms: number; result: Result }> {
  const start = performance.now();
  const result = await work();
  return { ms: Math.round(performance.now() - start), result };
}

const { height, triangles } = new Command('npm run bench:truth --')
  .description('times the ray-traced truth and auto-tune')
  .option('--height <n>', 'of the 16:9 picture', wholeNumber(1, 4320), 1080)
  .option('--triangles <n>', 'how many the scene has', wholeNumber(KNOTS * SIDES * 6), 250_000)
  .parse()
  .opts<{ height: number; triangles: number }>();
const size = { width: Math.round((height * 16) / 9), height };

const context = await requestGpu(await loadDawn());
const renderer = new Renderer(context, { decodeImage });
const { vendor, device, description } = context.adapter;
print(`${vendor} ${device} (${description}), ${size.width} × ${size.height}`);

await renderer.settle(knots(KNOTS * SIDES * 6, 1), { width: 64, height: 64 });
print(`Compiling the shaders, once a device: ${(await timed(() => traceTruth(renderer))).ms} ms`);

const rows = [['lights', 'triangles', 'first trace, with the BVH', 'later traces (median)', 'auto-tune', 'wrong']];
for (const lightCount of [1, LIGHTS.length]) {
  await renderer.settle(knots(triangles, lightCount), size);
  const { ms, result: truth } = await timed(() => traceTruth(renderer));
  const later: number[] = [];
  while (later.length < WARM_RUNS) later.push((await timed(() => traceTruth(renderer))).ms);
  const times = [ms, later.sort((a, b) => a - b)[WARM_RUNS >> 1], (await timed(() => tuneBiases(renderer, 'sun'))).ms];
  const wrong = formatPercent(percentOf(truth.wrong, truth));
  rows.push([`${lightCount}`, `${truth.triangles}`, ...times.map((time) => `${time} ms`), wrong]);
}
print(...table(rows, [0, 1, 2, 3, 4, 5]));
renderer.destroy();
context.device.destroy();
