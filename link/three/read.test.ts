import * as THREE from 'three';
import { CSM } from 'three/addons/csm/CSM.js';
import { describe, expect, test } from 'vitest';
import { SceneGraph } from '../../engine/scene/graph.ts';
import { cornersOf, linked, mesh, named, yard } from '../testing/threePage.ts';

const close = (values) => values.map((value) => expect.closeTo(value, 4));

/** Where three.js itself puts each corner of a mesh's triangles. */
function threeCorners(object, matrix = object.matrixWorld) {
  const { index, attributes } = object.geometry;
  return Array.from(index?.array ?? Array(attributes.position.count).keys()).flatMap((vertex) =>
    object.getVertexPosition(vertex, new THREE.Vector3()).applyMatrix4(matrix).toArray(),
  );
}

describe('geometry', () => {
  test('keeps names and hierarchy, and every vertex where three.js puts it', async () => {
    const page = yard();
    const group = Object.assign(new THREE.Group(), { name: 'Cart' });
    group.position.set(1, 2, 3);
    group.scale.set(2, 1, -3);
    const wheel = mesh('Wheel', new THREE.ConeGeometry(1, 2, 5));
    wheel.rotation.set(0.3, 1.2, -0.7, 'ZYX');
    page.scene.add(group.add(wheel));
    const scene = await linked(page).read();
    expect(named(scene, 'Wheel').parent).toBe(named(scene, 'Cart').id);
    expect(cornersOf(scene, 'Wheel')).toEqual(close(threeCorners(wheel)));
  });

  test('poses a skinned and morphed mesh as three.js does', async () => {
    const page = yard();
    const geometry = new THREE.BoxGeometry(1, 4, 1, 1, 2);
    const { position } = geometry.attributes;
    const each = (values) => Array.from({ length: position.count }, (_, i) => values(position.getY(i))).flat();
    geometry.setAttribute(
      'skinIndex',
      new THREE.Uint16BufferAttribute(
        each(() => [0, 1, 0, 0]),
        4,
      ),
    );
    geometry.setAttribute(
      'skinWeight',
      new THREE.Float32BufferAttribute(
        each((y) => [0.5 - y / 4, 0.5 + y / 4, 0, 0]),
        4,
      ),
    );
    geometry.morphAttributes.position = [
      new THREE.Float32BufferAttribute(
        each((y) => [y, y, 1]),
        3,
      ),
    ];
    const arm = Object.assign(new THREE.SkinnedMesh(geometry, new THREE.MeshLambertMaterial()), { name: 'Arm' });
    const bones = [new THREE.Bone(), new THREE.Bone()];
    arm.position.x = 2;
    bones[1].position.y = 1;
    page.scene.add(arm.add(bones[0].add(bones[1]))).updateMatrixWorld();
    arm.bind(new THREE.Skeleton(bones));
    const link = linked(page);
    await link.read();
    bones[1].rotation.z = 0.8;
    arm.morphTargetInfluences[0] = 0.4;
    expect(cornersOf(await link.read(), 'Arm')).toEqual(close(threeCorners(arm)));
  });

  test('gives each drawn instance of an InstancedMesh and a BatchedMesh its own entity', async () => {
    const page = yard();
    const [box, cone] = [new THREE.BoxGeometry(), new THREE.ConeGeometry(1, 1, 4)];
    const at = (x) => new THREE.Matrix4().makeRotationY(x).setPosition(x, 0, 0);
    const posts = Object.assign(new THREE.InstancedMesh(box, new THREE.MeshLambertMaterial(), 3), {
      name: 'Post',
      count: 2,
    });
    for (const i of [0, 1, 2]) posts.setMatrixAt(i, at(i));
    posts.position.y = 5;
    const batch = Object.assign(new THREE.BatchedMesh(3, 100, 200, new THREE.MeshLambertMaterial()), { name: 'Rock' });
    const shapes = [box, cone].map((shape) => batch.addGeometry(shape));
    for (const i of [0, 1, 2]) batch.setMatrixAt(batch.addInstance(shapes[i % 2]), at(i));
    batch.deleteInstance(0).setVisibleAt(2, false);
    page.scene.add(posts, batch);
    const scene = await linked(page).read();
    expect(cornersOf(scene, 'Post 1')).toEqual(
      close(threeCorners(new THREE.Mesh(box), posts.matrixWorld.clone().multiply(at(1)))),
    );
    expect(cornersOf(scene, 'Rock 1')).toEqual(close(threeCorners(new THREE.Mesh(cone), at(1))));
    expect([named(scene, 'Post 2'), named(scene, 'Rock 0'), named(scene, 'Rock 2').visible]).toEqual([
      undefined,
      undefined,
      false,
    ]);
  });

  test('turns a BackSide mesh inside out, and hides what has no size or is in another layer', async () => {
    const page = yard();
    const room = mesh('Room', new THREE.PlaneGeometry(), { side: THREE.BackSide, shadowSide: THREE.BackSide });
    const [gone, other] = [mesh('Gone'), mesh('Other')];
    gone.scale.setScalar(0);
    other.layers.set(3);
    page.scene.add(room, gone, other);
    const scene = await linked(page).read();
    const corners = cornersOf(scene, 'Room');
    const triangle = new THREE.Triangle(...[0, 3, 6].map((at) => new THREE.Vector3().fromArray(corners, at)));
    expect(triangle.getNormal(new THREE.Vector3()).z).toBe(-1);
    expect(named(scene, 'Room').material.shadowSide).toBe('front');
    expect([named(scene, 'Gone').visible, named(scene, 'Other').mesh]).toEqual([false, null]);
  });
});

describe('lights and the camera', () => {
  test('carries a light’s settings under three.js’s own names', async () => {
    const page = yard();
    const spot = Object.assign(new THREE.SpotLight(0xffffff, 50, 0, Math.PI / 6, 0.5), {
      name: 'Spot',
      castShadow: true,
    });
    spot.position.set(0, 3, 4);
    Object.assign(spot.shadow, { bias: -0.001, focus: 0.5 }).camera.far = 12;
    page.scene.add(spot);
    const { lights, settings } = await linked(page).read();
    expect(settings.rules).toBe('three');
    expect(lights[1]).toMatchObject({
      ...{
        type: 'spot',
        intensity: 50,
        direction: close([0, -0.6, -0.8]),
        outerAngle: expect.closeTo(30),
        innerAngle: expect.closeTo(15),
      },
      shadows: { enabled: true, three: { bias: -0.001, focus: 0.5, unlimited: true, camera: { far: 12 } } },
    });
  });

  test('merges the lights of a CSM into one', async () => {
    const page = yard();
    page.sun.removeFromParent();
    const link = linked(page);
    const chunks = { ...THREE.ShaderChunk };
    const csm = new CSM({
      camera: page.camera,
      parent: page.scene,
      cascades: 4,
      maxFar: 80,
      lightDirection: new THREE.Vector3(0, -1, 0),
    });
    Object.assign(THREE.ShaderChunk, chunks);
    const { lights } = await link.read();
    expect(lights).toMatchObject([
      {
        direction: [0, -1, 0],
        shadows: { three: { cascades: 'csm', mapSize: [2048, 2048], csm: { cascades: 4, maxFar: 80 } } },
      },
    ]);
    await link.write({ target: 'light', name: 'CSM', property: 'shadows.three.normalBias', value: 0.1 });
    await link.write({ target: 'light', name: 'CSM', property: 'shadows.three.csm.maxFar', value: 40 });
    expect([csm.maxFar, ...csm.lights.map(({ shadow }) => shadow.normalBias)]).toEqual([40, 0.1, 0.1, 0.1, 0.1]);
  });

  test('takes the camera behind post-processing, not a mirror’s or an environment map’s', async () => {
    const page = yard();
    page.camera.rotateZ(0.2);
    page.draw = (renderer) => {
      renderer.setRenderTarget(new THREE.WebGLRenderTarget(64, 64));
      renderer.render(page.scene, new THREE.PerspectiveCamera(90, 1));
      renderer.setRenderTarget(new THREE.WebGLRenderTarget(480, 300));
      renderer.render(page.scene, page.camera);
      renderer.setRenderTarget(null);
      renderer.render(mesh('Quad'), new THREE.OrthographicCamera());
    };
    const { camera } = await linked(page).read();
    expect(camera).toMatchObject({
      position: [0, 14, 14],
      fov: expect.closeTo(50),
      roll: expect.closeTo(THREE.MathUtils.radToDeg(0.2), 3),
    });
  });
});

test('lists what it cannot carry', async () => {
  const page = yard();
  page.scene.add(mesh('Sea', undefined, { name: 'Waves', displacementMap: new THREE.Texture() }));
  page.sun.shadow.radius = 5000;
  const { page: captured, lights } = await linked(page).read();
  expect(captured.omitted).toEqual([
    expect.stringMatching(/^Displacement.*Waves/),
    expect.stringMatching(/shadows.three.radius of the light Sun/),
  ]);
  expect(lights[0].shadows.three.radius).toBe(1024);
});

test('names an anisotropic texture only where it cuts holes', async () => {
  const page = yard();
  const map = Object.assign(new THREE.Texture(), { anisotropy: 8 });
  page.scene.add(mesh('Tree', undefined, { name: 'Leaves', map, alphaTest: 0.5 }));
  page.scene.add(mesh('Road', undefined, { name: 'Tarmac', map }));
  expect((await linked(page).read()).page.omitted).toEqual([expect.stringMatching(/^The anisotropy.*: Leaves\.$/)]);
});

test('sends only what has changed, and an entity that has not keeps its identity', async () => {
  const page = yard();
  const link = linked(page);
  const before = await link.read();
  await link.read();
  expect(Object.entries(link.lastUpdate).filter(([, value]) => value && value.length !== 0)).toEqual([]);
  page.crate.position.x = 3;
  const after = await link.read();
  expect([link.lastUpdate.moved.length, link.lastUpdate.nodes, link.lastUpdate.geometries]).toEqual([1, [], []]);
  expect(named(after, 'Crate').position).toEqual([3, 2, 0]);
  expect(named(after, 'Ground')).toBe(named(before, 'Ground'));

  page.crate.removeFromParent();
  const without = await link.read();
  expect([without.entities.length, Object.keys(without.assets).length]).toEqual([1, 1]);
  expect(new SceneGraph(without).meshBounds().max[1]).toBeCloseTo(0);
});
