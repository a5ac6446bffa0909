import { Matrix3, Matrix4, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { RADIANS } from '../../math/vectors.ts';
import { meshAsset, postMesh, withPost } from '../../testing/rigs.ts';
import { edited } from '../../testing/scenes.ts';
import { SceneGraph } from '../graph.ts';
import { decodeMesh } from '../mesh.ts';
import { poseScene } from '../pose.ts';
import { createScene } from '../schema.ts';
import { daylightHours, nearestHour, towardSun } from './day.ts';
import { adoptEdit, bindTracks, withClipsOf } from './edits.ts';
import { sceneAtHour, sceneAtTime, withoutPose } from './evaluate.ts';

const near = (values, digits = 6) => [...values].map((value) => expect.closeTo(value, digits));
const slide = (target, to) => ({ target, property: 'position', times: [0, 2], values: [0, 0, 0, ...to] });
const SCENE = bindTracks(
  createScene({
    lights: [{ id: 'sun', type: 'directional', position: [0, 10, 0] }],
    entities: [{ id: 'wall', mesh: 'box' }, { id: 'door', mesh: 'box', position: [7, 0, 0] }, { id: 'lift' }],
    animation: {
      clips: [
        { id: 'open', tracks: [slide('door', [4, 0, 0])] },
        { id: 'rise', active: false, tracks: [slide('lift', [0, 4, 0])] },
      ],
    },
  }),
);
const places = ({ entities }) => entities.slice(1).map(({ position }) => position);

test('a pose does not depend on the way to it, and the rest pose comes back whole', () => {
  const wandered = sceneAtHour(sceneAtTime(sceneAtTime(SCENE, 1.5, ['rise']), 9, ['open', 'rise']), 3);
  expect(places(wandered)).toEqual([
    [4, 0, 0],
    [0, 4, 0],
  ]);
  expect(sceneAtHour(sceneAtTime(wandered, 1, ['open']), null)).toEqual(sceneAtTime(SCENE, 1));
  expect(sceneAtTime(sceneAtHour(wandered, null), null, ['open'])).toEqual(SCENE);
});

test('what has not moved keeps its identity', () => {
  const [before, after] = [1, 1.5].map((time) => sceneAtTime(SCENE, time));
  expect([after.entities[0], after.entities[2], after.lights]).toSatisfy((kept) =>
    kept.every((item, i) => item === [before.entities[0], before.entities[2], before.lights][i]),
  );
  expect(sceneAtTime(after, 1.5)).toBe(after);
  const ended = sceneAtTime(after, 2);
  expect(sceneAtTime(ended, 3).entities).toBe(ended.entities);
});

test('clips that have played on still find their fields when entities move in the list, go or come back', () => {
  const play = (scene) => [0.2, 0.4, 1].reduce((posed, time) => sceneAtTime(posed, time), scene);
  const [wall, door, lift] = play(SCENE).entities;
  const listed = (scene, entities) => ({ ...scene, entities });
  expect(places(play(listed(play(SCENE), [wall, lift, { ...door, position: [9, 9, 9] }])))).toEqual([
    [0, 0, 0],
    [2, 0, 0],
  ]);
  const doorless = play(listed(play(SCENE), [wall, lift]));
  expect(places(doorless)).toEqual([[0, 0, 0]]);
  expect(places(play(listed(doorless, SCENE.entities)))[0]).toEqual([2, 0, 0]);
});

test('tracks of one clip keep their own times', () => {
  const tracks = [slide('door', [4, 0, 0]), { ...slide('lift', [0, 4, 0]), times: [0, 4] }];
  const scene = createScene({ entities: SCENE.entities, animation: { clips: [{ id: 'both', tracks }] } });
  expect(places(sceneAtTime(scene, 1))).toEqual([
    [2, 0, 0],
    [0, 1, 0],
  ]);
});

test.each([-1, NaN, 2e6])('a time of %s is refused', (time) => {
  expect(() => sceneAtTime(SCENE, time)).toThrow(/must be from 0 to/);
});

test('a turn stays exact at gimbal lock, and a scale of zero stays invertible', () => {
  const tracks = [
    { target: 'a', property: 'rotation', times: [0], values: [0.5, 0.5, 0.5, 0.5] },
    { target: 'b', property: 'scale', times: [0], values: [0, 0, 0] },
  ];
  const scene = sceneAtTime(
    createScene({ entities: [{ id: 'a' }, { id: 'b' }], animation: { clips: [{ id: 'c', tracks }] } }),
    0,
  );
  // A third of a turn about the diagonal takes X to Y, Y to Z and Z to X.
  expect([...new SceneGraph(scene).worldMatrix(0)].slice(0, 11)).toEqual(near([0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0], 12));
  expect(scene.entities[1].scale).toEqual([1e-6, 1e-6, 1e-6]);
});

test.each([
  ['unit length', [0, 0, 0, 1, 0, 0, Math.SQRT1_2, Math.SQRT1_2]],
  ['other lengths and opposite signs', [0, 0, 0, 3, 0, 0, -0.1, -0.1]],
  ['no length, which is no turn', [0, 0, 0, 0, 0, 0, 1, 1]],
])('a turn between keys of %s goes the short way at an even speed', (_, values) => {
  const tracks = [{ target: 'a', property: 'rotation', times: [0, 1], values }];
  const scene = createScene({ entities: [{ id: 'a' }], animation: { clips: [{ id: 'c', tracks }] } });
  expect(sceneAtTime(scene, 0.2).entities[0].rotation).toEqual(near([0, 0, 18], 10));
});

describe('an edit', () => {
  const posed = sceneAtTime(SCENE, 1);
  const edit = (scene, ...change) => adoptEdit(scene, edited(scene, ...change));

  test('to an animated field shifts the whole motion, whether made at rest or in a pose', () => {
    for (const moved of [
      edit(posed, 'entities', 'door', { position: [2, 1, 0] }),
      edit(SCENE, 'entities', 'door', { position: [7, 1, 0] }),
    ])
      expect([null, 1, 2].map((time) => places(sceneAtTime(moved, time))[0])).toEqual([
        [7, 1, 0],
        [2, 1, 0],
        [4, 1, 0],
      ]);
  });

  test('that deletes a thing drops its tracks, and leaves the others playing', () => {
    const both = sceneAtTime(SCENE, 1, ['open', 'rise']);
    const left = adoptEdit(both, { ...both, entities: both.entities.toSpliced(1, 1) });
    expect(left.animation.clips.map(({ id }) => id)).toEqual(['rise']);
    expect([places(left), places(withoutPose(left))]).toEqual([[[0, 2, 0]], [[0, 0, 0]]]);
  });

  test('that aims a swept sun ends the sweep there, and any other leaves it going', () => {
    const morning = sceneAtHour(SCENE, 9);
    const aimed = edit(morning, 'lights', 'sun', { direction: [1, -1, 0] });
    expect(aimed.animation.day.hour).toBeNull();
    expect(withoutPose(aimed).lights[0]).toMatchObject({ direction: [1, -1, 0], position: morning.lights[0].position });
    expect(sceneAtHour(edit(morning, 'lights', 'sun', { intensity: 5 }), null).lights).toEqual([
      { ...SCENE.lights[0], intensity: 5 },
    ]);
  });

  test('that adds a model brings its clips under new names, at the scene’s time', () => {
    const copy = { ...SCENE.entities[1], id: 'door-2' };
    const merged = withClipsOf({ ...posed, entities: [...posed.entities, copy] }, SCENE, (id) => `${id}-2`);
    expect(merged.animation.clips.map(({ id }) => id)).toEqual(['open', 'rise', 'open-2', 'rise-2']);
    expect(places(merged).at(-1)).toEqual([2, 0, 0]);
  });
});

describe('the sun', () => {
  const { day } = SCENE.animation;
  const heightOf = (place, hour) => Math.asin(towardSun({ ...day, ...place }, hour)[1]) / RADIANS;

  test('rises in the east and stands in the south, at the equinox', () => {
    expect([6, 12, 18].flatMap((hour) => towardSun(day, hour))).toEqual(
      near([1, 0, 0, 0, Math.SQRT1_2, Math.SQRT1_2, -1, 0, 0]),
    );
    // With north along -X, east is -Z.
    expect(towardSun({ ...day, north: 90 }, 6)).toEqual(near([0, 0, -1]));
    expect(nearestHour(edited(SCENE, 'lights', 'sun', { direction: [0, -1, -1] }))).toBe(12);
  });

  test('is overhead on the tropic at midsummer, and never sets or never rises near a pole', () => {
    expect(heightOf({ latitude: 23.44, date: 172 }, 12)).toBeCloseTo(90, 1);
    expect([172, 355].map((date) => daylightHours({ ...day, latitude: 80, date }))).toEqual([near([0, 24]), [12, 12]]);
    const summer = { latitude: 51.5, date: 172 };
    expect(heightOf(summer, daylightHours({ ...day, ...summer })[0])).toBeCloseTo(0);
  });

  test('circles what it was aimed at, even under a parent, and is off at night', () => {
    const turned = edited(edited(SCENE, 'entities', 'lift', { rotation: [0, 70, 0] }), 'lights', 'sun', {
      parent: 'lift',
    });
    for (const scene of [SCENE, turned]) {
      const [{ position, direction, enabled }] = poseScene(sceneAtHour(scene, 6)).lights;
      expect([...position, ...direction, enabled]).toEqual([...near([10, 0, 0, -1, 0, 0]), true]);
    }
    expect(sceneAtHour(SCENE, 22).lights[0].enabled).toBe(false);
    expect(sceneAtHour(sceneAtHour(SCENE, 22), 9).lights[0].enabled).toBe(true);
  });
});

describe('a skin', () => {
  const scene = withPost(withPost(SCENE, 'post'), 'idle', [5, 0, 0]);
  const at = (time) => sceneAtTime(scene, time, ['post bends']);

  test('bends its vertices, normals and box, and the graph touches nothing else', () => {
    const graph = new SceneGraph(at(0));
    const { changed } = graph.update(at(1));
    expect(changed.map((index) => graph.entities[index].id).sort()).toEqual(['post', 'post hip', 'post knee']);
    const { min, max } = graph.worldBounds(graph.indexOf('post'));
    expect([...min, ...max]).toEqual(near([-1, 0, -0.2, 0.4, 1.4, 0.2]));
    // The first vertex is at the top of the +X face.
    expect([...graph.meshes[graph.indexOf('post')].normals.subarray(0, 3)]).toEqual(near([0, 1, 0]));
  });

  test('under any one joint has the normals that three.js’s normal matrix gives', () => {
    const skewed = edited(withPost(createScene(), 'post'), 'entities', 'post knee', {
      rotation: [20, 50, 70],
      scale: [2, -1, 0.5],
    });
    const mesh = postMesh();
    mesh.normals.set([0.48, 0.6, 0.64]);
    const graph = new SceneGraph({ ...skewed, assets: { [skewed.entities[0].mesh]: meshAsset(mesh).asset } });
    const matrix = new Matrix3().getNormalMatrix(new Matrix4().fromArray(graph.worldMatrix(2)));
    expect([...graph.meshes[0].normals.subarray(0, 3)]).toEqual(
      near(new Vector3(0.48, 0.6, 0.64).applyNormalMatrix(matrix)),
    );
  });

  test('is posed once for all the graphs of a scene', () => {
    const posed = at(0.5);
    const [first, second] = [0, 1].map(() => new SceneGraph(posed).meshes[3]);
    expect(first).toBe(second);
  });

  test('whose bytes name a joint that is not there is refused', () => {
    const mesh = postMesh();
    mesh.skin.joints[0] = 2;
    expect(() => decodeMesh(meshAsset(mesh).asset.bytes)).toThrow(/names a joint that is not there/);
  });
});
