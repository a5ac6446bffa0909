import { useThree } from '@react-three/fiber';
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef } from 'react';
import { BufferAttribute, BufferGeometry, type LineSegments } from 'three';
import type { Vec3 } from '../../../engine/index.ts';

export interface LinesProps {
  /** Each pair is one line. */
  points: readonly Vec3[];
  color: string;
  opacity?: number;
}

export function Lines({ points, color, opacity = 1 }: LinesProps): ReactNode {
  const lines = useRef<LineSegments>(null);
  const invalidate = useThree((state) => state.invalidate);
  const count = points.length;
  const geometry = useMemo(
    () => new BufferGeometry().setAttribute('position', new BufferAttribute(new Float32Array(count * 3), 3)),
    [count],
  );
  useEffect(() => () => geometry.dispose(), [geometry]);

  useLayoutEffect(() => {
    // Relative to the first point, which keeps 32-bit vertices exact far from the origin.
    const [x, y, z] = points[0] ?? [0, 0, 0];
    const { position } = geometry.attributes;
    for (const [index, point] of points.entries()) position.setXYZ(index, point[0] - x, point[1] - y, point[2] - z);
    position.needsUpdate = true;
    lines.current?.position.set(x, y, z);
    invalidate();
  }, [points, geometry, invalidate]);

  return (
    <lineSegments ref={lines} geometry={geometry} frustumCulled={false}>
      <lineBasicMaterial color={color} opacity={opacity} transparent depthTest={false} />
    </lineSegments>
  );
}

/** The twelve edges of a box or frustum whose corners are numbered with one bit for each axis. */
export function boxEdges(corners: readonly Vec3[]): Vec3[] {
  return corners.flatMap((corner, i) => [1, 2, 4].flatMap((bit) => (i & bit ? [] : [corner, corners[i | bit]])));
}
