import type { Scene } from '../../scene/schema.ts';
import type { Export } from './features.ts';

export { exportBabylon } from './babylon.ts';
export { exportBlitz } from './blitz.ts';
export type { Export } from './features.ts';
export { exportMarkdown } from './markdown.ts';
export { exportPlayCanvas } from './playcanvas.ts';
export { exportThree } from './three.ts';

/** The scene as a `.glb` with its tuned lights. The glTF writer is loaded on first use. */
export async function exportGltf(scene: Scene): Promise<Export<Uint8Array>> {
  return (await import('./gltf.ts')).writeGltf(scene);
}
