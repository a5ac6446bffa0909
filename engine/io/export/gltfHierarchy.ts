import type { Document, Scene as GltfScene, mat4, Node } from '@gltf-transform/core';
import { Matrix4, Vector3 } from 'three';
import type { SceneGraph } from '../../scene/graph.ts';
import { hierarchyDepths } from '../content.ts';
import { LIMITS } from '../limits.ts';

/**
 * Gives each entity's node its parent. Where a chain would be deeper than a model may be, it starts again from the top,
 * under two nodes that hold its parent's place in the world. Returns whether that happened.
 */
export function linkNodes(gltf: Document, top: GltfScene, graph: SceneGraph, nodes: readonly (Node | null)[]): boolean {
  const proxies = new Map<number, Node>();
  const proxyFor = (parent: number): Node => {
    const [outer, inner] = splitShear(new Matrix4().fromArray(graph.worldMatrix(parent))).map((matrix) =>
      gltf.createNode(`${nodes[parent]?.getName()} (continued)`).setMatrix(matrix.toArray() as mat4),
    );
    top.addChild(outer.addChild(inner));
    proxies.set(parent, inner);
    return inner;
  };
  const depths = hierarchyDepths(graph);
  for (const [index, node] of nodes.entries()) {
    if (!node) continue;
    const parent = graph.parentOf(index);
    // The first run has every level. Each later one spends two on its proxy nodes.
    const beyond = (depths.get(index) ?? 1) - LIMITS.nesting - 1;
    const startsRun = beyond >= 0 && beyond % (LIMITS.nesting - 2) === 0;
    (startsRun ? (proxies.get(parent) ?? proxyFor(parent)) : (nodes[parent] ?? top)).addChild(node);
  }
  return proxies.size > 0;
}

/** Jacobi's method converges quadratically, and a 3 × 3 matrix needs about five. */
const SWEEPS = 10;
const COLUMN_PAIRS = [
  [0, 1],
  [0, 2],
  [1, 2],
];

/**
 * A glTF node cannot shear, but two in a row can. This is the one-sided Jacobi SVD: the columns are rotated until
 * they are orthogonal, and the second matrix undoes that rotation.
 */
function splitShear(matrix: Matrix4): [Matrix4, Matrix4] {
  const [outer, turned] = [matrix.clone(), new Matrix4()];
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const [i, j] of COLUMN_PAIRS) {
      const [a, b] = [i, j].map((column) => new Vector3().setFromMatrixColumn(outer, column));
      const angle = Math.atan2(2 * a.dot(b), a.lengthSq() - b.lengthSq()) / 2;
      const axis = new Vector3().setComponent(i, 1).cross(new Vector3().setComponent(j, 1));
      const rotation = new Matrix4().makeRotationAxis(axis, angle);
      outer.multiply(rotation);
      turned.multiply(rotation);
    }
  }
  return [outer, turned.transpose()];
}
