import type { Camera } from '../../scene/schema.ts';
import type { Variant } from './settings.ts';

/**
 * Moves a variant's camera to another's position and target. Its field of view, near and far planes and shadow gate
 * stay, because they are settings that change the shadows, and a comparison must show them.
 */
export function seenFrom<Side extends Variant>(side: Side, { position, target }: Camera): Side {
  return { ...side, scene: { ...side.scene, camera: { ...side.scene.camera, position, target } } };
}
