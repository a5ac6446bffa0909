import type { ReactNode } from 'react';
import { Vector3 } from 'three';
import { CAUSE_COLORS } from '../../../engine/index.ts';
import { useMeasured } from '../../session/measured.ts';
import { BoldLines } from '../../viewport/helpers/BoldLines.tsx';
import { useAudit } from './audit.ts';

/** As a share of the distance from the finding's view. */
const RADIUS = 0.06;
const SEGMENTS = 32;

/** Circles the chosen finding, facing the view that it was found in, until an edit may have cured it. */
export default function FindingRing(): ReactNode {
  const finding = useAudit(({ chosen }) => chosen);
  const { current } = useMeasured(useAudit(({ audit }) => audit));
  if (!finding || !current) return null;
  const centre = new Vector3(...finding.position);
  const sight = new Vector3(...finding.view.camera.position).sub(centre);
  const arm = new Vector3(1, 2, 3).cross(sight).setLength(sight.length() * RADIUS);
  sight.normalize();
  const points = Array.from({ length: SEGMENTS * 2 }, (_, i) =>
    arm
      .clone()
      .applyAxisAngle(sight, (Math.ceil(i / 2) / SEGMENTS) * 2 * Math.PI)
      .add(centre)
      .toArray(),
  );
  return <BoldLines points={points} color={CAUSE_COLORS[finding.problem.cause]} />;
}
