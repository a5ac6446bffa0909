import * as THREE from 'three';
import { watchEngines } from '../../link/engines.ts';
import { Session } from '../../link/session.ts';

export interface Workload {
  objects: number;
  moving: number;
  frames: number;
}

const WARM_FRAMES = 100;

/** For each frame, the milliseconds that the page spends finding what has changed and copying it for the editor. */
export async function run({ objects, moving, frames }: Workload): Promise<{ times: number[]; moved: number }> {
  const session = new Session(watchEngines());
  const renderer = new THREE.WebGLRenderer();
  document.body.append(renderer.domElement);
  const scene = new THREE.Scene().add(Object.assign(new THREE.DirectionalLight(), { castShadow: true }));
  const geometries = Array.from({ length: 20 }, (_, i) => new THREE.BoxGeometry(1, 1 + i));
  const meshes = Array.from({ length: objects }, (_, i) => {
    const mesh = new THREE.Mesh(geometries[i % geometries.length], new THREE.MeshStandardMaterial());
    mesh.position.set(i % 100, 0, 10 + Math.floor(i / 100));
    scene.add(mesh);
    return Object.assign(mesh, { name: `Crate ${i}`, castShadow: true });
  });
  // The camera looks away, since drawing is not what is timed. Nor is the link's wait for the next frame.
  const camera = new THREE.PerspectiveCamera();
  globalThis.requestAnimationFrame = (callback) => Number(callback(0));

  const times: number[] = [];
  let moved = 0;
  for (let frame = -WARM_FRAMES; frame < frames; frame++) {
    for (let i = 0; i < moving; i++) meshes[Math.floor((i * objects) / moving)].position.y = Math.sin(frame + i);
    renderer.render(scene, camera);
    const started = performance.now();
    const reply = structuredClone(await session.answer({ type: 'update' }));
    if (frame >= 0) times.push(performance.now() - started);
    moved = reply.update?.moved.length ?? 0;
    await new Promise((resolve) => setTimeout(resolve));
  }
  return { times, moved };
}
