// Rolled and orthographic cameras, and lights and cameras with a parent, through every kind of file.
import { validateBytes } from 'gltf-validator';
import { Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { cameraFrustum } from '../scene/camera.ts';
import { poseScene } from '../scene/pose.ts';
import { createScene } from '../scene/schema.ts';
import { expectClose } from '../testing/random.ts';
import { edited } from '../testing/scenes.ts';
import { reducedScenes } from './bundle/reduce.ts';
import { seenFrom } from './compare/viewpoint.ts';
import { exportBlitz, exportGltf, exportThree } from './export/index.ts';
import { open } from './import/testing/files.ts';
import { gltf } from './import/testing/gltf.ts';
import { parseScene } from './scene/parse.ts';
import { serializeScene } from './scene/serialize.ts';

/** A quarter turn about Y takes the arm's +X to −Z, so the lamp is at (10, 3, −2), and the camera at (15, 1, 0). */
const crane = () =>
  createScene({
    camera: {
      name: 'Cab',
      parent: 'arm',
      position: [0, 1, 5],
      target: [0, 1, 0],
      roll: 30,
      projection: 'orthographic',
      height: 9,
    },
    cameras: [{ name: 'Free' }],
    lights: [
      { id: 'sun', type: 'directional' },
      { id: 'lamp', type: 'spot', parent: 'arm', position: [2, 3, 0], direction: [1, 0, 0] },
    ],
    entities: [
      { id: 'rock', mesh: 'box' },
      { id: 'base', position: [10, 0, 0] },
      { id: 'arm', parent: 'base', rotation: [0, 90, 0] },
    ],
  });

const placeOf = (object) => [
  ...object.getWorldPosition(new Vector3()),
  ...new Vector3(0, 0, -1).transformDirection(object.matrixWorld),
];
const upOf = (object) => new Vector3(0, 1, 0).transformDirection(object.matrixWorld).toArray();

async function inThree(content) {
  const loaded = await new GLTFLoader().parseAsync(content, '');
  loaded.scene.updateMatrixWorld();
  return loaded.scene;
}

test('a scene file keeps them, and a parent that is no entity is dropped with a warning', () => {
  expect(parseScene(serializeScene(crane()))).toEqual({ scene: crane(), warnings: [] });
  const { scene, warnings } = parseScene(serializeScene(edited(crane(), 'entities', 'arm', { id: 'arms' })));
  expect([scene.camera.parent, scene.lights[1].parent]).toEqual([null, null]);
  expect(warnings).toEqual([
    expect.stringMatching(/^camera.parent "arm" is no entity’s id.*arms/),
    expect.stringMatching(/^lights\[1\].parent "arm" is no entity’s id/),
  ]);
});

test('a glTF’s lights and cameras keep their parents, and stand where three.js puts them', async () => {
  const turn = (x, y, z, w) => [x, y, z, w].map((part) => part / Math.hypot(x, y, z, w));
  const json = gltf({
    extensionsUsed: ['KHR_lights_punctual'],
    extensions: { KHR_lights_punctual: { lights: [{ type: 'spot', spot: {} }] } },
    scenes: [{ nodes: [0] }],
    nodes: [
      { name: 'Car', translation: [1, 2, 3], rotation: turn(1, 2, 3, 4), scale: [2, 2, 2], children: [1, 2] },
      {
        name: 'Lamp',
        translation: [0, 1, 0],
        rotation: turn(3, 0, 1, 2),
        mesh: 0,
        extensions: { KHR_lights_punctual: { light: 0 } },
      },
      { name: 'Boom', rotation: turn(0, 1, 0, 3), children: [3] },
      { name: 'Plan', camera: 0, translation: [0, 0, 8], rotation: turn(1, 1, 5, 4) },
    ],
    cameras: [{ type: 'orthographic', orthographic: { xmag: 4, ymag: 3, znear: 0.5, zfar: 20 } }],
  });
  const { scene, warnings } = await open({ 'model.gltf': json });
  expect(warnings).toEqual([]);
  expect(scene.entities.map(({ id }) => id)).toEqual(['car', 'lamp_2', 'boom']);
  expect(scene.lights).toMatchObject([{ id: 'lamp', parent: 'lamp_2', position: [0, 0, 0] }]);
  expect(scene.cameras).toMatchObject([{ parent: 'boom', position: [0, 0, 8], projection: 'orthographic', height: 6 }]);

  // three.js fetches a buffer in a way that needs a browser, so it gets the nodes alone.
  const three = await inThree(JSON.stringify({ ...json, nodes: json.nodes.map(({ mesh, ...node }) => node) }));
  const { lights, cameras } = poseScene(scene);
  expectClose([...lights[0].position, ...lights[0].direction], placeOf(three.getObjectByName('Lamp')), 1e-4);
  const { eye, forward, up } = cameraFrustum(cameras[0], 1);
  const camera = three.getObjectByName('Plan');
  expectClose([...eye, ...forward, ...up], [...placeOf(camera), ...upOf(camera)], 1e-4);
});

test.each([
  ['under their parent', true, 'arm'],
  ['in world space if their parent is hidden', false, null],
])('a glTF export has them %s, and reopens in the same order', async (_, visible, parent) => {
  const { content } = await exportGltf(edited(crane(), 'entities', 'arm', { visible }));
  expect((await validateBytes(content)).issues.numErrors).toBe(0);
  const three = await inThree(content.slice().buffer);
  const camera = three.getObjectByName('Cab');
  expect(camera).toMatchObject({ isOrthographicCamera: true, top: 4.5 });
  expectClose([...placeOf(camera), ...upOf(camera)], [15, 1, 0, -1, 0, 0, 0, Math.sqrt(3) / 2, 0.5], 1e-6);
  expectClose(placeOf(three.getObjectByName('lamp')), [10, 3, -2, 0, 0, -1], 1e-6);

  const { scene } = await open({ 'a.glb': content });
  expect(scene.lights).toMatchObject([{ id: 'sun' }, { id: 'lamp', parent }]);
  expect(scene.camera).toMatchObject({ name: 'Cab', parent, roll: 30, projection: 'orthographic', height: 9 });
});

test('the Blitz3D and three.js exports are in world space', () => {
  const blitz = exportBlitz(crane());
  // Blitz's Z is mirrored. Its view is 2 × near ÷ zoom wide, and 16 metres go with a height of 9.
  for (const line of [
    'PositionEntity light(1), 10, 3, 2',
    'RotateEntity camera, 0, 90, 30',
    'CameraProjMode camera, 2',
    'CameraZoom camera, 0.0125',
  ])
    expect(blitz.content).toContain(line);
  const three = exportThree(crane());
  expect(three.content).toContain('light.position.set(10, 3, -2);');
  for (const { omitted } of [blitz, three]) expect(omitted.join()).toContain('The parents of lights');
});

test('a reduced report keeps the ancestors of lights and cameras', () => {
  const [reduced] = reducedScenes(crane(), { eye: [15, 1, 0], point: [0, 0, 0], entityIds: [] });
  expect(reduced.entities.map(({ id }) => id)).toEqual(['base', 'arm']);
});

test('a comparison moves a camera in the world, and leaves it its parent and projection', () => {
  const viewpoint = createScene({ camera: { position: [1, 2, 3], roll: -10 } }).camera;
  const { scene } = seenFrom({ scene: crane() }, viewpoint);
  expect(scene.camera).toMatchObject({ parent: 'arm', projection: 'orthographic' });
  const { position, target, roll } = poseScene(scene).camera;
  expectClose([...position, ...target, roll], [1, 2, 3, 0, 0, 0, -10]);
});
