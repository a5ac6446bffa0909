import type { Vec2, Vec3 } from '../../math/vectors.ts';
import { dot, lookBasis, RADIANS, rolled, subtract } from '../../math/vectors.ts';
import { lightOutput, submittedLights } from '../../scene/lights.ts';
import { LIGHT_TYPES, type Light } from '../../scene/schema.ts';
import { writeStruct } from '../../shaders/layout/structLayout.ts';
import { STRUCTS } from '../../shaders/layout/structs.ts';
import type { CookieArray } from '../materials/cookies.ts';

/** The `Light` records of the submitted lights, in order. `mapped` has each source's id, or null for one with no map. */
export function packLights(
  all: Light[],
  exposure: number,
  origin: Vec3,
  cookies: CookieArray,
  ...mapped: (string | null)[]
): ArrayBuffer {
  const lights = submittedLights({ lights: all });
  const bytes = new ArrayBuffer(Math.max(lights.length, 1) * STRUCTS.Light.size);
  const out = new DataView(bytes);
  lights.forEach((light, index) => {
    writeStruct(out, index * STRUCTS.Light.size, STRUCTS.Light, {
      shadowSource: mapped.indexOf(light.id),
      cookieLayer: cookies.references.indexOf(light.cookie ?? ''),
      ...cookieMapping(light, origin),
      position: subtract(light.position, origin),
      range: light.range,
      kind: LIGHT_TYPES.indexOf(light.type),
      ...lightOutput(light, exposure),
    });
  });
  return bytes;
}

/** The light's axes, turned by the cookie's rotation, and the map from its plane to the cookie, whose centre is on the axis. */
function cookieMapping(
  light: Light,
  origin: Vec3,
): { direction: Vec3; cookieRight: Vec3; cookieUp: Vec3; cookieScale: Vec2; cookieOffset: Vec2 } {
  const { rotation, scale, offset, tileSize } = light.cookieTransform;
  const { right: cookieRight, up: cookieUp, forward } = rolled(lookBasis(light.direction), rotation);
  const width = { directional: tileSize, spot: 2 * Math.tan(Math.min(light.outerAngle, 89) * RADIANS), point: 1 }[
    light.type
  ];
  const cookieScale: Vec2 = [1 / (width * scale[0]), 1 / (width * scale[1])];
  // A directional light's tiles are fixed to the world's origin, not to the moving one that the GPU uses.
  const shift = light.type === 'directional' ? [dot(origin, cookieRight), -dot(origin, cookieUp)] : [0, 0];
  const cookieOffset = [0, 1].map((i) => (0.5 - offset[i] + shift[i] * cookieScale[i]) % 1) as Vec2;
  return { direction: forward, cookieRight, cookieUp, cookieScale, cookieOffset };
}
