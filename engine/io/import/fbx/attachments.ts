import { RADIANS } from '../../../math/vectors.ts';
import { MAX_COORDINATE } from '../../../scene/fields.ts';
import { DEFAULT_CAMERA, type Light, type LightType } from '../../../scene/schema.ts';
import type { ModelBuilder } from '../builder.ts';
import { bounded, toUnit, toVec3 } from '../values.ts';
import type { FbxObject } from './objects.ts';

/** By the `LightType` property. After these come area and volume lights. */
const LIGHT_TYPES: (LightType | undefined)[] = ['point', 'directional', 'spot'];
/** Values of a camera's `ApertureMode`: which of its properties gives the field of view. */
const APERTURE = { both: 0, horizontal: 1, vertical: 2 };
const MILLIMETRES_PER_INCH = 25.4;

/** An FBX intensity of 100 is taken as one lux at a metre, whatever the file's unit. */
export const intensityScale = (type: LightType, metresPerUnit = 1): number =>
  (type === 'directional' ? 1 : metresPerUnit ** -2) / 100;

/** In FBX a light shines along its node's -Y. The caller gives it that node as its parent. */
export function addLight(builder: ModelBuilder, source: FbxObject, name: string): Light {
  const known = LIGHT_TYPES[source.number('LightType')];
  if (!known) builder.warn('Area and volume lights became point lights.');
  const type = known ?? 'point';
  // FBX gives the angles of whole cones.
  const outerAngle = bounded(source.number('OuterAngle', 45) / 2, 0.01, 90);
  builder.addLight({
    name,
    type,
    enabled: source.number('CastLightOnObject', 1) !== 0,
    position: [0, 0, 0],
    direction: [0, -1, 0],
    color: toVec3(source.vector('Color', 1).toArray(), toUnit),
    intensity: bounded(source.number('Intensity', 100) * intensityScale(type, builder.metresPerUnit), 0, 1e18),
    range:
      (source.number('EnableFarAttenuation') && bounded(source.number('FarAttenuationEnd'), 0, MAX_COORDINATE)) ||
      undefined,
    ...(type === 'spot' && { outerAngle, innerAngle: bounded(source.number('InnerAngle') / 2, 0, outerAngle) }),
    shadows: { enabled: !source.own.has('CastShadows') || source.number('CastShadows') !== 0 },
  });
  return builder.lights[builder.lights.length - 1];
}

/** In FBX a camera looks along its node's +X. */
export function addCamera(builder: ModelBuilder, source: FbxObject, name: string, parent: string): void {
  if (source.number('CameraProjectionType') !== 0) {
    builder.warn('Left out orthographic cameras: exporters disagree on their size.');
    return;
  }
  const near = bounded(source.number('NearPlane', 10), 0, MAX_COORDINATE / 2) || 0.01;
  builder.cameras.push({
    ...DEFAULT_CAMERA,
    name,
    parent,
    position: [0, 0, 0],
    target: [1, 0, 0],
    fov: bounded(Number(verticalFov(source).toPrecision(5)), 1, 170, 50),
    near,
    far: bounded(source.number('FarPlane', 4000), near * 2, MAX_COORDINATE),
  });
}

function verticalFov(camera: FbxObject): number {
  const [width, height] = [camera.number('FilmWidth', 0.816), camera.number('FilmHeight', 0.612)];
  const ofSlope = (slope: number): number => (2 * Math.atan(slope)) / RADIANS;
  switch (camera.number('ApertureMode', APERTURE.vertical)) {
    case APERTURE.both:
      return camera.number('FieldOfViewY', 40);
    case APERTURE.horizontal:
      return ofSlope((Math.tan((camera.number('FieldOfView', 40) * RADIANS) / 2) * height) / width);
    case APERTURE.vertical:
      return camera.number('FieldOfView', 40);
    default:
      return ofSlope((height * MILLIMETRES_PER_INCH) / 2 / camera.number('FocalLength', 35));
  }
}
