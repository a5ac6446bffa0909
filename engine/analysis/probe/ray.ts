import { boundsCorners, distanceToBounds } from '../../math/bounds.ts';
import type { Vec3 } from '../../math/vectors.ts';
import { add, distance, dot, lookBasis, scaled, subtract } from '../../math/vectors.ts';
import type { DrawnFrame } from '../../render/frame/drawnFrame.ts';
import type { Light } from '../../scene/schema.ts';
import { PLAIN_CASTING } from '../../shadows/casting.ts';
import { named, readSurfaces, type Sighting, surfaceView } from '../sightings.ts';
import { type Receiver, xyz } from './receiver.ts';
import type { ProbedRay } from './result.ts';

/** The ray starts this far off the surface, as a share of the way to the eye or of an orthographic view's height: well under a pixel, and well over rounding. */
const LIFT = 1e-4;

/** Casts a ray by drawing one pixel along it, so cut-outs and a custom shader's discards count as they do in a map. */
export async function castRay(drawn: DrawnFrame, receiver: Receiver, light: Light, toLight: Vec3): Promise<ProbedRay> {
  const { position } = receiver;
  const draw = await drawn.surfaceDrawer('surface', PLAIN_CASTING);
  const { frustum } = drawn.view;
  const lift = LIFT * Math.max(frustum.perspective ? distance(position, frustum.eye) : 2 * frustum.halfHeight, 1);
  const eye = add(position, scaled(xyz(receiver.attributes.normal), lift));
  const corners = boundsCorners(drawn.instances.bounds);
  const pastScene = Math.max(...corners.map((corner) => dot(subtract(corner, position), toLight)), 0) * 1.01 + 1;
  const end = light.type === 'directional' ? add(position, scaled(toLight, pastScene)) : light.position;

  const extent = { halfWidth: lift, halfHeight: lift, near: 0, far: Math.max(distance(eye, end), lift) };
  const view = surfaceView(drawn, { ...lookBasis(subtract(end, eye)), eye, perspective: false, ...extent }, 1, 1);
  const [caster, anything] = await Promise.all(
    [true, false].map(async (castersOnly) => {
      const { sightings } = await readSurfaces(drawn, draw({ view, castersOnly }));
      return sightings[0];
    }),
  );
  // A bulb or a shade is meant not to cast, and is no reason for a missing shadow.
  const isFitting = ({ bounds }: Sighting): boolean =>
    distanceToBounds(bounds, end) === 0 && distanceToBounds(bounds, position) > lift;
  const hit = caster ?? (anything && !isFitting(anything) ? anything : null);
  const blocker = hit && {
    ...named(hit.entity),
    casts: hit.entity.castShadows,
    position: hit.position,
    distance: distance(hit.position, position),
  };
  return { end, blocker };
}
