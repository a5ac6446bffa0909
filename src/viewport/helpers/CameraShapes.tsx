import { useThree } from '@react-three/fiber';
import type { ReactNode } from 'react';
import { Vector3 } from 'three';
import { useShallow } from 'zustand/shallow';
import { cameraFrustum, frustumCorners, poseScene } from '../../../engine/index.ts';
import { useScene } from '../../editor/document.ts';
import { idsOf, useSelection } from '../../editor/selection.ts';
import { useView } from '../../editor/view.ts';
import { boxEdges, Lines } from './Lines.tsx';

/** The frozen camera and any other selected one, as far as the point that each looks at. */
export function CameraShapes(): ReactNode {
  const frozen = useView(({ viewCamera }) => viewCamera !== null);
  const frozenCamera = useScene((scene) => frozen && poseScene(scene).camera);
  const cameras = useScene((scene) => poseScene(scene).cameras);
  const selected = useSelection(useShallow(({ items }) => idsOf(items, 'camera')));
  const aspect = useThree(({ size }) => size.width / size.height);
  const others = cameras.filter((_, index) => selected.includes(String(index + 1)));
  const points = (frozenCamera ? [frozenCamera, ...others] : others).flatMap((shown) => {
    const far = new Vector3(...shown.position).distanceTo(new Vector3(...shown.target));
    return boxEdges(frustumCorners({ ...cameraFrustum(shown, aspect), far }));
  });
  return points.length > 0 && <Lines points={points} color="#ffffff" opacity={0.7} />;
}
