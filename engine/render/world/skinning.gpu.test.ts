import { expect, test, vi } from 'vitest';
import { sceneAtTime } from '../../scene/animation/evaluate.ts';
import { frozenScene } from '../../scene/animation/freeze.ts';
import { SceneGraph } from '../../scene/graph.ts';
import { createScene, RULES_NAMES } from '../../scene/schema.ts';
import { withSettings } from '../../shadows/settings.ts';
import { takeCensus } from '../../testing/census.ts';
import { testGpu } from '../../testing/gpu.ts';
import { differingPixels } from '../../testing/pixels.ts';
import { expectClose } from '../../testing/random.ts';
import { randomRig, withPost } from '../../testing/rigs.ts';
import { readBuffer } from '../device/readback.ts';
import { createServices } from '../device/services.ts';
import { Geometry } from './geometry.ts';

const { context, renderer, draw, newRenderer } = await testGpu();
const services = createServices(context, () => {});

/** The device, claiming lower limits than it has. */
function limitedDevice(lower) {
  const { maxBufferSize, maxStorageBufferBindingSize, maxComputeWorkgroupsPerDimension } = context.device.limits;
  const limits = { maxBufferSize, maxStorageBufferBindingSize, maxComputeWorkgroupsPerDimension, ...lower };
  const member = (device, key) => (typeof device[key] === 'function' ? device[key].bind(device) : device[key]);
  return new Proxy(context.device, { get: (device, key) => (key === 'limits' ? limits : member(device, key)) });
}

async function expectVertices(geometry, places) {
  await geometry.skin(services)?.done;
  geometry.skin(services);
  const buffers = [];
  geometry.bindVertices({ setVertexBuffer: (_, buffer) => buffer && buffers.push(buffer) });
  const [positions, attributes] = await Promise.all(
    buffers.map(async (buffer) => new Float32Array(await readBuffer(context.device, buffer))),
  );
  for (const [mesh, { baseVertex }] of places) {
    const own = attributes.subarray(baseVertex * 8, baseVertex * 8 + (mesh.positions.length / 3) * 8);
    const columns = (from, to) => own.filter((_, i) => i % 8 >= from && i % 8 < to);
    expectClose(positions.subarray(baseVertex * 3, baseVertex * 3 + mesh.positions.length), mesh.positions, 5e-5);
    expectClose(columns(0, 3), mesh.normals, 1e-3);
    expectClose(columns(3, 5), mesh.uv0, 0);
  }
}

test.each([
  ['the device’s limits', {}],
  ['two workgroups a row', { maxComputeWorkgroupsPerDimension: 2 }],
  ['a binding that ends among the vertices', { maxStorageBufferBindingSize: 8192 }],
])('under %s, the GPU’s vertices are the CPU’s', async (_, limits) => {
  const rigs = [randomRig(1, 64, 3, 4, 'a'), randomRig(3, 65, 1, 1, 'b'), randomRig(6, 300, 6, 7, 'c')];
  const twin = { ...rigs[2].entities[0], id: 'twin', position: [1, 2, 3] };
  const entities = [...rigs.flatMap((rig) => rig.entities), twin];
  const assets = Object.assign({}, ...rigs.map((rig) => rig.assets));
  const graph = new SceneGraph({ entities, assets });
  const geometry = new Geometry(limitedDevice(limits));
  const first = graph.meshes.filter(Boolean);
  const places = geometry.hold(new Set(first));
  await expectVertices(geometry, places);

  graph.update({ entities: entities.map((e) => (e.mesh ? e : { ...e, rotation: [10, -25, 5] })), assets });
  const second = graph.meshes.filter(Boolean);
  for (const [i, before] of first.entries()) geometry.swap({ before, after: second[i] });
  await expectVertices(geometry, places);

  // Most of the meshes leave, so the one that stays moves to the start of the buffers.
  await expectVertices(geometry, geometry.hold(new Set([second[1]])));
  geometry.destroy();
});

const SIZE = { width: 48, height: 48 };
const WITH_MORPH = withPost(
  createScene({
    // Cascades are fitted to a plain mesh’s vertices, but to a pose’s box.
    settings: { antialias: false, cascadeFitting: false },
    camera: { position: [-0.9, 2, 4], target: [-0.9, 0, 0] },
    lights: [{ id: 'sun', type: 'directional', direction: [0.3, -1, 0.4], shadows: { resolution: 256 } }],
    entities: [{ id: 'floor', mesh: 'plane', scale: [60, 1, 6], castShadows: false }],
  }),
  'post',
);
const [CLIP] = WITH_MORPH.animation.clips;
const SCENE = { ...WITH_MORPH, animation: { ...WITH_MORPH.animation, clips: [{ ...CLIP, tracks: [CLIP.tracks[0]] }] } };

test('a skin draws what its pose does as a plain mesh, from the first frame and after a morph', async () => {
  const fresh = newRenderer();
  const bent = sceneAtTime(SCENE, 0.7);
  const first = await draw(bent, SIZE, fresh);
  const morphed = await draw(sceneAtTime({ ...bent, animation: { ...bent.animation, clips: [CLIP] } }, 1), SIZE, fresh);
  const again = await draw(bent, SIZE, fresh);
  const plain = await draw(frozenScene(bent), SIZE);
  expect(differingPixels(morphed, plain)).toBeGreaterThan(20);
  expect([first, again].map((picture) => differingPixels(picture, plain))).toEqual([0, 0]);
});

test.each(RULES_NAMES)('under %s, playing reads no posed vertex, uploads none and allocates nothing', async (rules) => {
  const scene = withSettings(SCENE, { rules });
  const options = { ...SIZE, mapsOnly: true };
  for (const time of [0.1, 0.2]) await renderer.settle(sceneAtTime(scene, time), options);
  const posed = sceneAtTime(scene, 0.3);
  const [, mesh] = new SceneGraph(posed).meshes;
  const reads = [vi.spyOn(mesh, 'positions', 'get'), vi.spyOn(mesh, 'normals', 'get')];
  const census = takeCensus(context.device);
  const writes = vi.spyOn(context.device.queue, 'writeBuffer');
  await renderer.settle(posed, options);
  const written = writes.mock.calls.map(([{ label }]) => label).filter((label) => /pos|attrib|skins/.test(label));
  writes.mockRestore();
  expect([written, census.labels(), reads.flatMap(({ mock }) => mock.calls)]).toEqual([['poses'], [], []]);
});
