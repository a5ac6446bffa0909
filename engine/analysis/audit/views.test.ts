import { BoxGeometry, DoubleSide, Mesh, MeshBasicMaterial, Raycaster, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { SceneGraph } from '../../scene/graph.ts';
import { createScene } from '../../scene/schema.ts';
import { LevelRays } from './levelRays.ts';
import { closedRoom, ground, isInRoom } from './testing/levels.ts';
import { chooseViews } from './views.ts';

const SIZE = { width: 160, height: 90 };
const eyes = async (input, options = {}) =>
  (await chooseViews(createScene(input), { ...SIZE, ...options })).views
    .filter(({ own }) => !own)
    .map(({ camera }) => camera.position);

test('rays meet turned, stretched and mirrored boxes where three.js finds them', async () => {
  const wave = (n) => Math.sin(n * 12.9898);
  const triple = (n, size): [number, number, number] => [wave(n) * size, wave(n * 2.1) * size, wave(n * 3.7) * size];
  const entities = Array.from({ length: 12 }, (_, i) => ({
    id: `${i}`,
    mesh: 'box',
    position: triple(i + 1, 4),
    rotation: triple(i + 20, 180),
    scale: triple(i + 40, 4),
  }));
  const graph = new SceneGraph(createScene({ entities }));
  const rays = await LevelRays.of(graph);
  const meshes = entities.map((_, i) => {
    const mesh = new Mesh(new BoxGeometry(), new MeshBasicMaterial({ side: DoubleSide }));
    mesh.matrixWorld.fromArray(graph.worldMatrix(i));
    return mesh;
  });
  let hits = 0;
  for (let i = 0; i < 300; i++) {
    const from = new Vector3(...triple(i + 100, 1)).setLength(15);
    const along = new Vector3(...triple(i + 900, 3)).sub(from).normalize();
    const [wanted] = new Raycaster(from, along).intersectObjects(meshes);
    const hit = rays.cast(from.toArray(), along.toArray(), Infinity);
    expect(hit?.distance ?? -1).toBeCloseTo(wanted?.distance ?? -1, 6);
    expect(hit?.front ?? true).toBe(true);
    if (hit) hits++;
  }
  expect(hits).toBeGreaterThan(100);
});

test('stands at eye height in every closed room, on both storeys, and never inside a solid', async () => {
  const rooms = [
    [-6, 0, 0],
    [6, 0, 0],
    [6, 3.2, 0],
  ];
  const block = { id: 'block', mesh: 'box', position: [0, 2, 0], scale: [5, 4, 5] };
  const input = { entities: [ground(30), block, ...rooms.flatMap((at, i) => closedRoom(`${i}`, at))] };
  const found = await eyes(input);
  for (const room of rooms) expect(found.filter((eye) => isInRoom(eye, room)).length).toBeGreaterThanOrEqual(4);
  expect(found.filter((eye) => isInRoom(eye, [0, 0, 0], 5))).toEqual([]);
  // The ground, the two roofs and the block's top, and the upper floor.
  for (const [, y] of found) expect([0, 3.2, 4, 6.4]).toContain(Number((y - 1.65).toFixed(2)) + 0);
  expect(await eyes(input)).toEqual(found);
});

test('finds a closet in a level half a kilometre across', async () => {
  const posts = [-240, 240].map((at) => ({ id: `${at}`, mesh: 'box', position: [at, 1, at] }));
  const found = await eyes({ entities: [ground(500), ...posts, ...closedRoom('closet', [71.3, 0, -33.1], 2)] });
  expect(found.some((eye) => isInRoom(eye, [71.3, 0, -33.1], 2))).toBe(true);
  expect(found.length).toBeLessThan(200);
});

test('takes eye height from the scene’s unit, and says so when there is nowhere to stand', async () => {
  const found = await eyes({ settings: { metresPerUnit: 0.01 }, entities: [ground(800)] });
  expect(new Set(found.map(([, y]) => y))).toEqual(new Set([165]));
  for (const entities of [[], [ground(0.2)]]) {
    const { views, warnings } = await chooseViews(createScene({ entities, cameras: [{}] }), SIZE);
    expect([views.length, warnings]).toEqual([2, [expect.stringContaining('could stand nowhere')]]);
  }
});

test('keeps to the most views, and warns of what they leave unseen', async () => {
  const scene = createScene({ entities: [ground(30), ...[-6, 0, 6].flatMap((x) => closedRoom(`${x}`, [x, 0, 0]))] });
  const { views, warnings } = await chooseViews(scene, { ...SIZE, maxViews: 5 });
  expect([views.length, warnings]).toEqual([5, [expect.stringContaining('Allow more views than 5')]]);
});

test('steps through a clip, keys included, and through the hours of daylight', async () => {
  const track = { target: 'ground', property: 'position', times: [0, 0.3, 2], values: [0, 0, 0, 1, 0, 0, 0, 0, 0] };
  const still = { entities: [ground(4)], lights: [{ id: 'sun', type: 'directional' }] };
  const scene = createScene({ ...still, animation: { clips: [{ id: 'slide', tracks: [track] }] } });
  const moments = async (over) =>
    (await chooseViews(scene, { ...SIZE, maxViews: 1, over, steps: 3 })).views.map(({ moment }) => moment);
  expect(await moments('clip')).toEqual([0, 0.3, 1, 2].map((time) => ({ time })));
  // At an equinox the sun is up from 6 to 18.
  expect(await moments('day')).toEqual([8, 12, 16].map((hour) => ({ hour })));
  await expect(chooseViews(createScene(still), { ...SIZE, over: 'clip' })).rejects.toThrow('no clip');
  await expect(chooseViews(createScene(), { ...SIZE, over: 'day' })).rejects.toThrow('directional light');
});
