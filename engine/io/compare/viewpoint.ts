import { attachCamera, type Posed, poseScene } from '../../scene/pose.ts';
import type { Camera } from '../../scene/schema.ts';
import type { Variant } from './settings.ts';

/**
 * Moves a variant's camera to another's position, target and roll. Its projection, near and far planes and shadow gate
 * stay, because they are settings that change the shadows, and a comparison must show them.
 */
export function seenFrom<Side extends Variant>(side: Side, { position, target, roll }: Posed<Camera>): Side {
  const { scene } = side;
  const moved = { ...poseScene(scene).camera, position, target, roll };
  return { ...side, scene: { ...scene, camera: attachCamera(scene, moved, scene.camera.parent) } };
}
