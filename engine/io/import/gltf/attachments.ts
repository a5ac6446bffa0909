import type { Camera as GltfCamera, Node } from '@gltf-transform/core';
import type { Light as GltfLight } from '@gltf-transform/extensions';
import { add, normalized, RADIANS, scaled, type Vec3 } from '../../../math/vectors.ts';
import { MAX_COORDINATE } from '../../../scene/fields.ts';
import { BUILTIN_IMAGES } from '../../../scene/patterns.ts';
import { LIGHT_TYPES } from '../../../scene/schema.ts';
import type { ModelBuilder } from '../builder.ts';
import { bounded, toCoordinate, toUnit, toVec3 } from '../values.ts';
import { EXTRAS, readExtras } from './extras.ts';

// A scene's lights and cameras have no parents, so these take their node's place in the world.

export function addLight(builder: ModelBuilder, node: Node, light: GltfLight, enabled: boolean): void {
  const { name, position, direction } = placeOf(node, light.getName());
  const type = light.getType();
  if (!LIGHT_TYPES.includes(type)) {
    builder.warn(`Left out the light "${name}": its type is "${type}", not directional, spot or point.`);
    return;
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
    position,
    direction,
    color: toVec3(color, (value) => toUnit(value / peak)),
    intensity: bounded(light.getIntensity() * peak, 0, 1e18, 1),
    range: range || undefined,
    ...(type === 'spot' && { outerAngle, innerAngle: bounded(light.getInnerConeAngle() / RADIANS, 0, outerAngle) }),
  });
}

export function addCamera(builder: ModelBuilder, node: Node, camera: GltfCamera): void {
  const { name, position, direction } = placeOf(node, camera.getName());
  const perspective = camera.getType() === 'perspective';
  if (!perspective) builder.warn(`The camera "${name}" is orthographic, and became a perspective one.`);
  const near = bounded(camera.getZNear(), 0, MAX_COORDINATE / 2) || 0.01;
  const saved = readExtras(EXTRAS.camera, node, builder);
  builder.cameras.push({
    name: name || `Camera ${builder.cameras.length + 1}`,
    position,
    target: add(position, scaled(direction, saved?.targetDistance ?? 1)),
    fov: perspective ? bounded(camera.getYFov() / RADIANS, 1, 170, 50) : 50,
    near,
    far: bounded(camera.getZFar(), near * 2, MAX_COORDINATE, MAX_COORDINATE),
    shadows: saved?.shadows ?? true,
  });
}

function placeOf(node: Node, ownName: string): { name: string; position: Vec3; direction: Vec3 } {
  const world = node.getWorldMatrix();
  return {
    // Older Blender exporters hang each light and camera on a helper node with this ending.
    name: String(node.getName() || ownName).replace(/_Orientation$/, ''),
    position: toVec3(world.slice(12)),
    direction: toVec3(normalized(scaled(toVec3(world.slice(8)), -1), [0, 0, -1]), (value) =>
      toCoordinate(Number(value.toFixed(7))),
    ),
  };
}
