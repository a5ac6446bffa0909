import { useThree } from '@react-three/fiber';
import { type ReactNode, useCallback, useLayoutEffect, useRef } from 'react';
import { BufferAttribute, type LineSegments } from 'three';
import type { Vec3 } from '../../../engine/index.ts';

export interface LinesProps {
  /** Each pair is one line. */
  points: readonly Vec3[];
  color: string;
  opacity?: number;
}

function place(lines: LineSegments, points: readonly Vec3[]): void {
  const { geometry } = lines;
  if (geometry.attributes.position?.count !== points.length) {
    geometry.dispose();
    geometry.setAttribute('position', new BufferAttribute(new Float32Array(points.length * 3), 3));
  }
  // Relative to the first point, which keeps 32-bit vertices exact far from the origin.
  const [x, y, z] = points[0] ?? [0, 0, 0];
  const { position } = geometry.attributes;
  for (const [index, point] of points.entries()) position.setXYZ(index, point[0] - x, point[1] - y, point[2] - z);
  position.needsUpdate = true;
  lines.position.set(x, y, z);
  lines.visible = points.length > 0;
}

/** Lines to render, and a function that gives them their points without a render. */
export function useLines(color: string, opacity: number): [ReactNode, (points: readonly Vec3[]) => void] {
  const lines = useRef<LineSegments>(null);
  const invalidate = useThree((state) => state.invalidate);
  const show = useCallback(
    (points: readonly Vec3[]) => {
      if (!lines.current || (points.length === 0 && !lines.current.visible)) return;
      place(lines.current, points);
      invalidate();
    },
    [invalidate],
  );
  const element = (
    <lineSegments ref={lines} frustumCulled={false}>
      <bufferGeometry />
      <lineBasicMaterial color={color} opacity={opacity} transparent depthTest={false} />
    </lineSegments>
  );
  return [element, show];
}

export function Lines({ points, color, opacity = 1 }: LinesProps): ReactNode {
  const [element, show] = useLines(color, opacity);
  useLayoutEffect(() => show(points), [show, points]);
  return element;
}

/** The twelve edges of a box or frustum whose corners are numbered with one bit for each axis. */
export function boxEdges(corners: readonly Vec3[]): Vec3[] {
  return corners.flatMap((corner, i) => [1, 2, 4].flatMap((bit) => (i & bit ? [] : [corner, corners[i | bit]])));
}
