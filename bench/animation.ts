import { Command } from 'commander';
import { CylinderGeometry, Matrix4 } from 'three';
import { wholeNumber } from '../cli/options.ts';
import { print, table } from '../cli/output.ts';
import {
  assetReference,
  createEntity,
  createScene,
  encodeMesh,
  Renderer,
  requestGpu,
  type Scene,
  SceneGraph,
  sceneAtTime,
} from '../engine/index.ts';
import { loadDawn } from '../node/dawn.ts';
import { decodeImage } from '../node/images.ts';
import { spread } from './results/statistics.ts';

const JOINTS = 60;
const HEIGHT = 2;
const SIDES = 49;
const WARM_FRAMES = 20;
const LEVELS = [100, 10_000, 100_000];

/** A tube on a chain of joints, four to a vertex, all of which sway. It stands under one of two lamps, among `boxes` boxes. */
function level(boxes: number, vertices: number): Scene {
  const tube = new CylinderGeometry(0.2, 0.2, HEIGHT, SIDES, Math.max(Math.round(vertices / (SIDES + 1)) - 1, 1), true);
  const positions = Float32Array.from(tube.translate(0, HEIGHT / 2, 0).attributes.position.array);
  const link = HEIGHT / JOINTS;
  const joints = Uint32Array.from({ length: (positions.length / 3) * 4 }, (_, i) =>
    Math.min(Math.floor(Math.abs(positions[(i >> 2) * 3 + 1]) / link) + (i & 3), JOINTS - 1),
  );
  const ids = Array.from({ length: JOINTS }, (_, i) => `joint ${i}`);
  const bytes = encodeMesh({
    positions,
    normals: Float32Array.from(tube.attributes.normal.array),
    indices: Uint32Array.from(tube.index?.array ?? []),
    skin: {
      joints,
      weights: new Float32Array(joints.length).fill(0.25),
      inverseBinds: Float32Array.from(
        ids.flatMap((_, i) => new Matrix4().makeTranslation(0, -(i + 1) * link, 0).elements),
      ),
    },
  });
  const mesh = assetReference(bytes);
  const sway = { property: 'rotation' as const, times: [0, 1], values: [0, 0, -0.01, 1, 0, 0, 0.01, 1] };
  const scene = createScene({
    settings: { quality: 'low', shadowLightLimit: 2 },
    lights: [0, 12].map((x) => ({ id: `lamp at ${x}`, type: 'spot', position: [x, 5, 0], range: 8 })),
    entities: [
      { id: 'character', mesh, skin: { joints: ids } },
      ...ids.map((id, i) => ({
        id,
        parent: ids[i - 1] ?? 'character',
        position: [0, link, 0] as [number, number, number],
      })),
    ],
    animation: { clips: [{ id: 'sway', tracks: ids.map((target) => ({ ...sway, target })) }] },
    assets: { [mesh]: { type: 'mesh', name: 'Tube', bytes } },
  });
  const [box, side] = [createEntity({ id: 'box', mesh: 'box' }), Math.ceil(Math.sqrt(boxes))];
  const place = (cell: number): number => (cell - (side >> 1)) * 3 + 1.5;
  for (let i = 0; i < boxes; i++)
    scene.entities.push({ ...box, id: `box ${i}`, position: [place(i % side), 0.5, place(Math.floor(i / side))] });
  return scene;
}

async function measure({ frames, vertices }: { frames: number; vertices: number }): Promise<void> {
  const context = await requestGpu(await loadDawn());
  const renderer = new Renderer(context, { decodeImage });
  const options = { width: 640, height: 360, mapsOnly: true };
  const rows = [['Entities', 'Clip, ms', 'Skinning, ms', 'Frame, ms', 'Maps redrawn']];
  for (const boxes of LEVELS) {
    let scene = level(boxes, vertices);
    await renderer.settle(scene, options);
    // The renderer's own graph then finds the mesh already posed.
    const graph = new SceneGraph(scene);
    const [clipMs, skinMs, frameMs]: number[][] = [[], [], []];
    let redrawn = 0;
    for (let frame = -WARM_FRAMES; frame < frames; frame++) {
      const start = performance.now();
      scene = sceneAtTime(scene, ((frame + WARM_FRAMES) % 60) / 60);
      const posed = performance.now();
      graph.update(scene);
      const skinned = performance.now();
      redrawn = renderer.render(scene, options).stats.layersRedrawn;
      if (frame >= 0) {
        clipMs.push(posed - start);
        skinMs.push(skinned - posed);
        frameMs.push(performance.now() - skinned);
      }
      await renderer.finished();
    }
    const medians = [clipMs, skinMs, frameMs].map((times) => spread(times).median.toFixed(2));
    rows.push([boxes.toLocaleString('en-GB'), ...medians, `${redrawn} of 2`]);
  }
  print(
    `Median time a frame on the main thread, for ${vertices.toLocaleString('en-GB')} vertices on ${JOINTS} joints:`,
    ...table(rows, [0, 1, 2, 3, 4]),
  );
  renderer.destroy();
  context.device.destroy();
}

await new Command('npm run bench:animation --')
  .description('times the CPU’s work in playing one skinned mesh, in levels of three sizes')
  .option('--frames <n>', 'timed frames for each level', wholeNumber(1), 120)
  .option('--vertices <n>', 'of the skinned mesh', wholeNumber(100), 10_000)
  .action(measure)
  .parseAsync();
