import { CapsuleGeometry, Line3, Quaternion, Vector3 } from 'three';
import { type Geometry, merge, toArrays } from '../geometry.ts';
import type { Joint } from './skeleton.ts';

export const INFLUENCES = 4;

export interface Body extends Geometry {
  /** For each vertex, four places in the skeleton and their weights, heaviest first. */
  joints: Uint8Array;
  weights: Float32Array;
}

function capsule(bone: Line3, radius: number): Geometry {
  const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), bone.delta(new Vector3()).normalize());
  const shape = new CapsuleGeometry(radius, bone.distance(), 3, 10, 2).applyQuaternion(turn);
  return toArrays(shape.translate(...bone.getCenter(new Vector3()).toArray()));
}

/**
 * A capsule around each bone. A vertex follows the nearest bones among its own, that one's ancestors and its
 * descendants, so one leg does not pull on the other. Weights fall with the fourth power of distance.
 */
export function createBody(skeleton: Joint[]): Body {
  const bones = skeleton.map(({ start, end }) => new Line3(new Vector3(...start), new Vector3(...end)));
  const parts = bones.map((bone, i) => capsule(bone, skeleton[i].radius));
  const descends = (joint: number, from: number): boolean =>
    joint === from || (joint > from && descends(skeleton[joint].parent, from));
  const [joints, weights]: number[][] = [[], []];
  const [vertex, nearest] = [new Vector3(), new Vector3()];
  for (const [own, { positions }] of parts.entries()) {
    const related = [...bones.keys()].filter((joint) => descends(joint, own) || descends(own, joint));
    for (let at = 0; at < positions.length; at += 3) {
      vertex.fromArray(positions, at);
      const pulls = related
        .map((joint) => ({
          joint,
          pull: (bones[joint].closestPointToPoint(vertex, true, nearest).distanceTo(vertex) + 0.01) ** -4,
        }))
        .sort((a, b) => b.pull - a.pull)
        .slice(0, INFLUENCES);
      const total = pulls.reduce((sum, { pull }) => sum + pull, 0);
      joints.push(...pulls.map(({ joint }) => joint));
      weights.push(...pulls.map(({ pull }) => pull / total));
    }
  }
  return { ...merge(parts), joints: Uint8Array.from(joints), weights: Float32Array.from(weights) };
}
