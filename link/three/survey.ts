import type { Light, Node } from './types.ts';

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** A scene's tree as flat lists, parents first. Between surveys, a pass reads matrices and touches no other object. */
export class Survey {
  readonly scene: Node;
  /** The meshes, and whatever has children. */
  readonly nodes: Node[] = [];
  /** For each of those: its parent's place or −1, its world matrix, and whether it has instances. */
  readonly parents: number[] = [];
  readonly worlds: ArrayLike<number>[] = [];
  readonly instanced: boolean[] = [];
  readonly lights: Light[] = [];
  /** Lines, points and sprites that cast. */
  readonly otherCasters: Node[] = [];

  constructor(scene: Node) {
    this.scene = scene;
    const isPlain = scene.isScene && scene.matrixWorld.elements.every((value, i) => value === IDENTITY[i]);
    for (const root of isPlain ? scene.children : [scene]) this.add(root, -1);
  }

  /** False too for a node that has left the scene since the survey. */
  isShown(node: Node | null): boolean {
    return !!node?.visible && (node === this.scene || this.isShown(node.parent));
  }

  private add(node: Node, parent: number): void {
    if (!node.isMesh) {
      if (node.isLight) this.lights.push(node as Light);
      if ((node.isLine || node.isPoints || node.isSprite) && node.castShadow) this.otherCasters.push(node);
      if (node.children.length === 0) return;
    }
    const place = this.nodes.push(node) - 1;
    this.parents.push(parent);
    this.worlds.push(node.matrixWorld.elements);
    this.instanced.push(!!(node.isInstancedMesh || node.isBatchedMesh));
    for (const child of node.children) this.add(child, place);
  }
}
