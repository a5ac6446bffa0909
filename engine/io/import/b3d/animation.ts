import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Channel } from '../builder.ts';
import type { Vertices } from '../geometry.ts';
import type { B3dKeys, B3dMesh, B3dNode } from './parseB3d.ts';

/** The format's own default. */
export const DEFAULT_FPS = 60;
/** Blitz3D keeps a vertex's four heaviest bones. */
const INFLUENCES = 4;

/** Blitz3D's space is left-handed. Negating z mirrors it into ours. */
export const mirrored = (vectors: number[]): number[] => vectors.map((value, i) => (i % 3 === 2 ? 0 - value : value));

/** As x, y, z, w. Blitz3D turns by the conjugate of a stored quaternion, and the mirror then restores x and y. */
export const quaternionOf = ([w, x, y, z]: number[]): number[] => [x, y, 0 - z, w];

/** A node's keys, with frame 0 at time 0. */
export function channelsOf({ keys }: B3dNode, target: string, fps: number): Channel[] {
  const convert = { position: mirrored, scale: (scale: number[]) => scale, rotation: quaternionOf };
  return (Object.keys(convert) as (keyof B3dKeys)[]).flatMap((property) => {
    const frames = [...keys[property]].sort(([a], [b]) => a - b);
    const times = frames.map(([frame]) => frame / fps);
    const values = frames.flatMap(([, value]) => convert[property](value));
    return frames.length > 0 ? [{ target, property, times, values }] : [];
  });
}

export interface B3dSkin {
  bones: B3dNode[];
  inverseBinds: number[];
  influences: Vertices['influences'];
}

/** The bones below a mesh's node that pull its vertices. They are bound in their rest pose. */
export function skinOf(node: B3dNode, mesh: B3dMesh): B3dSkin {
  const joints = new Uint32Array((mesh.positions.length / 3) * INFLUENCES);
  const weights = new Float32Array(joints.length);
  const skin: B3dSkin = { bones: [], inverseBinds: [], influences: [{ joints, weights }] };
  const visit = (child: B3dNode, meshFromParent: Matrix4): void => {
    // The bones below another mesh are that mesh's.
    if (child.mesh) return;
    const turn = new Quaternion().fromArray(quaternionOf(child.rotation)).normalize();
    const meshFromChild = new Matrix4()
      .compose(new Vector3().fromArray(mirrored(child.position)), turn, new Vector3().fromArray(child.scale))
      .premultiply(meshFromParent);
    if (child.weights.length > 0) {
      for (let i = 0; i < child.weights.length; i += 2) {
        const [first, weight] = [child.weights[i] * INFLUENCES, child.weights[i + 1]];
        let lightest = first;
        for (let at = first; at < first + INFLUENCES; at++) if (weights[at] < weights[lightest]) lightest = at;
        if (!(weight > weights[lightest])) continue;
        joints[lightest] = skin.bones.length;
        weights[lightest] = weight;
      }
      skin.bones.push(child);
      skin.inverseBinds.push(...meshFromChild.clone().invert().elements);
    }
    for (const below of child.children) visit(below, meshFromChild);
  };
  for (const child of node.children) visit(child, new Matrix4());
  return skin;
}
