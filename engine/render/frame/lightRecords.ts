import type { Vec2, Vec3 } from '../../math/vectors.ts';
import { add, dot, lookBasis, RADIANS, scaled, subtract } from '../../math/vectors.ts';
import { LIGHT_TYPES, type Light } from '../../scene/schema.ts';
import { writeStruct } from '../../shaders/layout/structLayout.ts';
import { STRUCTS } from '../../shaders/layout/structs.ts';

export interface LightBinding {
  shadowSlot: number;
  cookieLayer: number;
}

/** The `Light` records of the submitted lights, in order. */
export function packLights(
  lights: readonly Light[],
  bindingOf: (light: Light) => LightBinding,
  origin: Vec3,
  exposure: number,
): ArrayBuffer {
  const bytes = new ArrayBuffer(lights.length * STRUCTS.Light.size);
  const out = new DataView(bytes);
  lights.forEach((light, index) => {
    writeStruct(out, index * STRUCTS.Light.size, STRUCTS.Light, {
      ...bindingOf(light),
      ...cookieMapping(light, origin),
      position: subtract(light.position, origin),
      range: light.range,
      kind: LIGHT_TYPES.indexOf(light.type),
      ...lightOutput(light, exposure),
    });
  });
  return bytes;
}

/** How much light there is, and how it falls off across a spot's cone. */
export function lightOutput(light: Light, exposure: number): { radiance: Vec3; cosOuter: number; coneScale: number } {
  const cosOuter = Math.cos(light.outerAngle * RADIANS);
  return {
    radiance: scaled(light.color, light.intensity * exposure),
    cosOuter,
    // glTF's floor of 0.001 would dim a cone narrower than 2.6° even on its axis.
    coneScale: 1 / Math.max(Math.cos(light.innerAngle * RADIANS) - cosOuter, Math.min(0.001, (1 - cosOuter) / 4), 1e-7),
  };
}

/** The light's axes, turned by the cookie's rotation, and the map from its plane to the cookie, whose centre is on the axis. */
function cookieMapping(
  light: Light,
  origin: Vec3,
): { direction: Vec3; cookieRight: Vec3; cookieUp: Vec3; cookieScale: Vec2; cookieOffset: Vec2 } {
  const { rotation, scale, offset, tileSize } = light.cookieTransform;
  const { right, up, forward } = lookBasis(light.direction);
  const [sin, cos] = [Math.sin(rotation * RADIANS), Math.cos(rotation * RADIANS)];
  const cookieRight = add(scaled(right, cos), scaled(up, sin));
  const cookieUp = subtract(scaled(up, cos), scaled(right, sin));
  const width = { directional: tileSize, spot: 2 * Math.tan(Math.min(light.outerAngle, 89) * RADIANS), point: 1 }[
    light.type
  ];
  const cookieScale: Vec2 = [1 / (width * scale[0]), 1 / (width * scale[1])];
  // A directional light's tiles are fixed to the world's origin, not to the moving one that the GPU uses.
  const shift = light.type === 'directional' ? [dot(origin, cookieRight), -dot(origin, cookieUp)] : [0, 0];
  const cookieOffset = [0, 1].map((i) => (0.5 - offset[i] + shift[i] * cookieScale[i]) % 1) as Vec2;
  return { direction: forward, cookieRight, cookieUp, cookieScale, cookieOffset };
}
