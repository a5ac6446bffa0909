import type { ReactNode } from 'react';
import type { Vec3 } from '../../../engine/index.ts';
import { lightColor } from '../../editor/lightColors.ts';
import { getViewCamera } from '../../editor/view.ts';
import { BoldLines } from '../../viewport/helpers/BoldLines.tsx';
import { shownLight, useProbe } from './probe.ts';

/** The arms of the cross on a blocker, as a share of its distance from the eye, or of an orthographic view's height. */
const CROSS = 0.012;

function cross(at: Vec3): Vec3[] {
  const { projection, height, position } = getViewCamera();
  const reach = projection === 'orthographic' ? height : Math.hypot(...at.map((value, axis) => value - position[axis]));
  const arm = CROSS * reach;
  return [0, 1, 2].flatMap((axis) => [-arm, arm].map((step) => at.with(axis, at[axis] + step) as Vec3));
}

/** The probe's ray to each light that reaches it: bright for the light in the panel, and crossed where it is blocked. */
export default function ProbeRays(): ReactNode {
  const probe = useProbe(({ result }) => result);
  const shown = useProbe(shownLight);
  const from = probe?.surface?.position;
  if (!from) return null;
  return probe.lights.map((light) => {
    const { id, ray } = light;
    if (!ray) return null;
    const blocked = light === shown && ray.blocker ? cross(ray.blocker.position) : [];
    return (
      <group key={id}>
        <BoldLines points={[from, ray.end]} color={lightColor(id)} opacity={light === shown ? 1 : 0.3} />
        {blocked.length > 0 && <BoldLines points={blocked} color="#ffffff" />}
      </group>
    );
  });
}
