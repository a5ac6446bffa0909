import type { Camera as GltfCamera, Node } from '@gltf-transform/core';
import type { Light as GltfLight } from '@gltf-transform/extensions';
import { add, normalized, RADIANS, rollOf, scaled, type Vec3 } from '../../../math/vectors.ts';
import { cameraBasis } from '../../../scene/camera.ts';
import { MAX_COORDINATE } from '../../../scene/fields.ts';
import { BUILTIN_IMAGES } from '../../../scene/patterns.ts';
import { type Camera, DEFAULT_CAMERA, LIGHT_TYPES, type Light } from '../../../scene/schema.ts';
import type { ModelBuilder } from '../builder.ts';
import { bounded, toCoordinate, toUnit, toVec3 } from '../values.ts';
import { EXTRAS, readExtras } from './extras.ts';

// `matrix` places the light or camera in the space of the parent that the caller then gives it.

export function addLight(
  builder: ModelBuilder,
  node: Node,
  light: GltfLight,
  matrix: number[],
  enabled: boolean,
): Light | undefined {
  const name = nameOf(node, light.getName());
  const type = light.getType();
  if (!LIGHT_TYPES.includes(type)) {
    builder.warn(`Left out the light "${name}": its type is "${type}", not directional, spot or point.`);
    return undefined;
  }
  // Some exporters put brightness into the colour.
  const color = toVec3(light.getColor(), (value) => bounded(value, 0, 1e9, 1));
  const peak = Math.max(1, ...color);
  const range = bounded(light.getRange() ?? 0, 0, MAX_COORDINATE);
  const outerAngle = bounded(light.getOuterConeAngle() / RADIANS, 0.01, 90, 45);
  const saved = readExtras(EXTRAS.light, node, builder);
  if (saved?.cookie && !BUILTIN_IMAGES.includes(saved.cookie)) {
    builder.warn(`Left out the cookie of "${name}": a glTF export does not hold its image.`);
    saved.cookie = null;
  }
  builder.addLight({
    ...saved,
    name,
    type,
    enabled,
    ...placeOf(matrix),
    color: toVec3(color, (value) => toUnit(value / peak)),
    intensity: bounded(light.getIntensity() * peak, 0, 1e18, 1),
    range: range || undefined,
    ...(type === 'spot' && { outerAngle, innerAngle: bounded(light.getInnerConeAngle() / RADIANS, 0, outerAngle) }),
  });
  const added = builder.lights[builder.lights.length - 1];
  builder.savedOrder.set(added, saved?.order);
  return added;
}

export function addCamera(builder: ModelBuilder, node: Node, source: GltfCamera, matrix: number[]): Camera {
  const { position, direction } = placeOf(matrix);
  const near = bounded(source.getZNear(), 0, MAX_COORDINATE / 2) || 0.01;
  const saved = readExtras(EXTRAS.camera, node, builder);
  const camera: Camera = {
    ...DEFAULT_CAMERA,
    name: nameOf(node, source.getName()) || `Camera ${builder.cameras.length + 1}`,
    position,
    target: add(position, scaled(direction, saved?.targetDistance ?? 1)),
    ...projectionOf(source),
    near,
    far: bounded(source.getZFar(), near * 2, MAX_COORDINATE, MAX_COORDINATE),
    shadows: saved?.shadows ?? true,
  };
  // Rounded, so that a level camera stored in 32 bits has no roll.
  camera.roll = toCoordinate(Number(rollOf(cameraBasis(camera), toVec3(matrix.slice(4))).toFixed(3)));
  builder.cameras.push(camera);
  builder.savedOrder.set(camera, saved?.order);
  return camera;
}

function projectionOf(camera: GltfCamera): Partial<Camera> {
  if (camera.getType() === 'perspective') return { fov: bounded(camera.getYFov() / RADIANS, 1, 170, 50) };
  const height = bounded(2 * Math.abs(camera.getYMag()), 0, MAX_COORDINATE);
  return { projection: 'orthographic', height: height || DEFAULT_CAMERA.height };
}

/** Older Blender exporters hang each light and camera on a helper node with this ending. */
const nameOf = (node: Node, ownName: string): string => String(node.getName() || ownName).replace(/_Orientation$/, '');

function placeOf(matrix: number[]): { position: Vec3; direction: Vec3 } {
  return {
    position: toVec3(matrix.slice(12)),
    direction: toVec3(normalized(scaled(toVec3(matrix.slice(8)), -1), [0, 0, -1]), (value) =>
      toCoordinate(Number(value.toFixed(7))),
    ),
  };
}
