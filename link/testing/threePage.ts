import * as THREE from 'three';
import { vi } from 'vitest';
import { PageMirror, readReply } from '../../engine/io/capture/index.ts';
import { transformPoint } from '../../engine/math/vectors.ts';
import { SceneGraph } from '../../engine/scene/graph.ts';
import { Session } from '../session.ts';
import { watchThree } from '../three/watcher.ts';

export const mesh = (name, geometry = new THREE.BoxGeometry(2, 2, 2), material = {}) =>
  Object.assign(new THREE.Mesh(geometry, new THREE.MeshLambertMaterial(material)), { name });

/** Has the state of a WebGLRenderer that the link reads, and draws nothing. */
function stubRenderer() {
  let target = null;
  return {
    ...{ domElement: { width: 480, height: 300, isConnected: true }, toneMapping: 0, autoClear: true },
    shadowMap: { enabled: true, autoUpdate: true, type: THREE.PCFShadowMap },
    render: (scene, camera) => [scene, camera].map((object) => object.updateMatrixWorld()),
    getRenderTarget: () => target,
    setRenderTarget: (value) => (target = value),
    getViewport: (into) => into.copy(new THREE.Vector4(0, 0, 480, 300)),
    ...{ setViewport() {}, setScissorTest() {} },
  };
}

/** Real three.js objects: a crate 2 m over the ground, under a sun that travels down and along +Z at 45°. */
export function yard() {
  const camera = new THREE.PerspectiveCamera(50, 480 / 300, 0.1, 100);
  camera.position.set(0, 14, 14);
  camera.lookAt(0, 0, 0);
  const sun = Object.assign(new THREE.DirectionalLight(), { name: 'Sun', castShadow: true });
  sun.position.set(0, 10, -10);
  const ground = Object.assign(mesh('Ground', new THREE.PlaneGeometry(30, 30).rotateX(-Math.PI / 2)), {
    receiveShadow: true,
  });
  const crate = Object.assign(mesh('Crate'), { castShadow: true });
  crate.position.y = 2;
  const scene = new THREE.Scene().add(sun, ground, crate);
  return {
    scene,
    camera,
    sun,
    ground,
    crate,
    renderer: stubRenderer(),
    draw: (renderer) => renderer.render(scene, camera),
  };
}

/** A page's session with the editor's mirror of it. */
export function linked(page) {
  vi.stubGlobal('__THREE_DEVTOOLS__', new EventTarget());
  vi.stubGlobal('__THREE__', THREE.REVISION);
  vi.stubGlobal('location', new URL('http://localhost/yard?key=secret'));
  vi.stubGlobal('document', { title: 'Yard' });
  vi.stubGlobal('requestAnimationFrame', setImmediate);
  const session = new Session([watchThree()]);
  globalThis.__THREE_DEVTOOLS__.dispatchEvent(new CustomEvent('observe', { detail: page.renderer }));
  const link = {
    session,
    mirror: new PageMirror(),
    lastUpdate: undefined,
    async ask(request) {
      const reply = readReply(structuredClone(await session.answer(request)));
      link.lastUpdate = reply.update;
      link.mirror.apply(reply.update);
      return reply;
    },
    /** Draws a frame, and returns the scene that the editor then has. */
    async read() {
      page.draw(page.renderer);
      await link.ask({ type: 'update', exact: true });
      return link.mirror.scene;
    },
    /** `name` stands for the handle. Returns the steps. */
    async write({ name, ...write }) {
      const { mirror } = link;
      const light = mirror.scene.lights.find((each) => each.name === name);
      const object = light ? mirror.lightObject(light.id) : name && mirror.nodeObject(named(mirror.scene, name).id);
      return (await link.ask({ type: 'write', writes: [{ ...write, handle: object?.handle ?? 0 }] })).written[0];
    },
  };
  return link;
}

export const named = ({ entities }, name) => entities.find((entity) => entity.name === name);

/** The corners of an entity's triangles, in the world. */
export function cornersOf(scene, name) {
  const graph = new SceneGraph(scene);
  const index = graph.indexOf(named(scene, name).id);
  const { positions, indices } = graph.meshes[index];
  return [...indices].flatMap((vertex) =>
    transformPoint(graph.worldMatrix(index), [...positions.subarray(3 * vertex, 3 * vertex + 3)]),
  );
}
