import { type ReactNode, useLayoutEffect } from 'react';
import { Matrix4, Vector3 } from 'three';
import { isEmptyBounds, type Scene, type Vec3 } from '../../../engine/index.ts';
import { getScene, useDocument } from '../../editor/document.ts';
import { sceneGraph } from '../../editor/graph.ts';
import { getSelection, useSelection } from '../../editor/selection.ts';
import { selectedRoots, worldMatrix } from '../../editor/transform.ts';
import { boxEdges, useLines } from './Lines.tsx';

/** A larger selection is shown as one box around all of it. */
const MAX_BOXES = 100;

/** A single mesh gets an oriented box, and a group an axis-aligned one. */
function outline(scene: Scene, roots: readonly number[]): Vec3[] {
  const graph = sceneGraph(scene);
  const mesh = roots.length === 1 && graph.childrenOf(roots[0]).length === 0 && graph.meshes[roots[0]];
  const bounds = mesh ? mesh.bounds : graph.meshBounds(roots);
  if (isEmptyBounds(bounds)) return [];
  const matrix = mesh ? worldMatrix(scene, roots[0]) : new Matrix4();
  const side = (corner: number, axis: number): number => (corner & (1 << axis) ? bounds.max : bounds.min)[axis];
  return boxEdges(
    Array.from({ length: 8 }, (_, i) => new Vector3(side(i, 0), side(i, 1), side(i, 2)).applyMatrix4(matrix).toArray()),
  );
}

function selectionOutlines(): Vec3[] {
  const scene = getScene();
  const roots = selectedRoots(scene, getSelection());
  return roots.length > MAX_BOXES ? outline(scene, roots) : roots.flatMap((root) => outline(scene, [root]));
}

/** They follow the stores outside React, since they move with every step of a drag. */
export function SelectionBoxes(): ReactNode {
  const [element, show] = useLines('#ffb648', 0.9);
  useLayoutEffect(() => {
    const follow = (): void => show(selectionOutlines());
    follow();
    const stops = [
      useSelection.subscribe(follow),
      useDocument.subscribe(({ scene }, before) => scene.entities !== before.scene.entities && follow()),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [show]);
  return element;
}
