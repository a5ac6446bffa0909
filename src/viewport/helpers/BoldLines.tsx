import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import type { LinesProps } from './Lines.tsx';

interface StrokeProps extends Omit<LinesProps, 'points'> {
  geometry: LineSegmentsGeometry;
  /** In CSS pixels. Wider strokes lie under narrower ones. */
  width: number;
}

function Stroke({ geometry, color, opacity, width }: StrokeProps): ReactNode {
  const [line] = useState(() => new LineSegments2(geometry, new LineMaterial({ transparent: true, depthTest: false })));
  useEffect(() => () => line.material.dispose(), [line]);
  return (
    <primitive
      object={line}
      geometry={geometry}
      material-color={color}
      material-opacity={opacity}
      material-linewidth={width}
      renderOrder={-width}
      frustumCulled={false}
    />
  );
}

/** Lines edged in black, so that they show on any picture, even one of their own colour. */
export function BoldLines({ points, color, opacity = 1 }: LinesProps): ReactNode {
  // Relative to the first point, which keeps 32-bit vertices exact far from the origin.
  const geometry = useMemo(
    () =>
      new LineSegmentsGeometry().setPositions(
        points.flatMap((point) => point.map((value, axis) => value - points[0][axis])),
      ),
    [points],
  );
  useEffect(() => () => geometry.dispose(), [geometry]);
  return (
    <group position={points[0]}>
      <Stroke geometry={geometry} color="#000000" opacity={opacity * 0.55} width={3.5} />
      <Stroke geometry={geometry} color={color} opacity={opacity} width={1.5} />
    </group>
  );
}
