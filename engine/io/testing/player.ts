import { AnimationMixer, LoopOnce, Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect } from 'vitest';
import { transformPoint } from '../../math/vectors.ts';
import { SceneGraph } from '../../scene/graph.ts';
import { vectorAt } from '../import/geometry.ts';

/** three.js as an independent player of a `.glb`, less its images. */
export async function threePlayer(glb: Uint8Array) {
  const loader = new GLTFLoader().register(() => ({ name: 'no images', loadTexture: async () => new Texture() }));
  const gltf = await loader.parseAsync(glb.slice().buffer, '');
  const mixer = new AnimationMixer(gltf.scene);
  return {
    gltf,
    /** Plays a clip to `time`, or rests for null. Returns every triangle's corners in the world. */
    play(clip: number, time: number | null): number[] {
      mixer.stopAllAction();
      if (time !== null) {
        const action = mixer.clipAction(gltf.animations[clip]).reset().setLoop(LoopOnce, 1).play();
        action.clampWhenFinished = true;
        mixer.update(time);
      }
      gltf.scene.updateMatrixWorld();
      return gltf.scene.getObjectsByProperty('isMesh', true).flatMap((mesh: never) => cornersOf(mesh));
    },
  };
}

function cornersOf(mesh) {
  const { index, attributes } = mesh.geometry;
  return Array.from(index?.array ?? Array(attributes.position.count).keys()).flatMap((vertex) =>
    mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld).toArray(),
  );
}

/** The same of a scene, depth first. */
export function sceneCorners(scene, skipped: readonly string[] = []): number[] {
  const graph = new SceneGraph(scene);
  const below = (index) => [index, ...graph.childrenOf(index).flatMap(below)];
  return [...graph.entities.keys()]
    .filter((index) => graph.parentOf(index) < 0)
    .flatMap(below)
    .filter((index) => graph.meshes[index] && !skipped.includes(graph.entities[index].id))
    .flatMap((index) => {
      const { indices, positions } = graph.meshes[index];
      return Array.from(indices).flatMap((vertex) =>
        transformPoint(graph.worldMatrix(index), vectorAt(positions, vertex)),
      );
    });
}

/** The largest difference in a coordinate, as a share of the largest coordinate. */
export function cornerError(ours: number[], theirs: number[]): number {
  const largest = (values: number[]) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return ours.length === theirs.length
    ? largest(ours.map((value, i) => value - theirs[i])) / largest(theirs)
    : Infinity;
}

export const expectSameCorners = (ours: number[], theirs: number[], when = '') =>
  expect(cornerError(ours, theirs), when).toBeLessThan(1e-5);
