import { BoxGeometry, DoubleSide, MathUtils, Mesh, MeshBasicMaterial, PlaneGeometry, Raycaster, Vector3 } from 'three';
import { expect } from 'vitest';
import { pixelRay, rgbAt, toSrgbByte } from './pixels.ts';

// A ray tracer for Classic boxes and planes, written from the lighting rules with three.js. It shares no code with the engine.

const GEOMETRY = { box: new BoxGeometry(), plane: new PlaneGeometry().rotateX(-Math.PI / 2) };

function toMesh(entity) {
  const mesh = new Mesh(GEOMETRY[entity.mesh], new MeshBasicMaterial({ side: DoubleSide }));
  mesh.position.fromArray(entity.position);
  mesh.rotation.fromArray(entity.rotation.map(MathUtils.degToRad));
  mesh.scale.fromArray(entity.scale);
  mesh.userData = entity;
  mesh.updateMatrixWorld();
  return mesh;
}

/** The way to a light from a point, and how much of its intensity arrives, as KHR_lights_punctual has it. */
export function arrival(light, point) {
  const axis = new Vector3(...light.direction).normalize();
  if (light.type === 'directional') return { toLight: axis.negate(), distance: Infinity, falloff: 1 };
  const toLight = new Vector3(...light.position).sub(point);
  const distance = toLight.length();
  toLight.normalize();
  const [inner, outer] = [light.innerAngle, light.outerAngle].map((angle) => Math.cos(MathUtils.degToRad(angle)));
  const cone = light.type === 'spot' ? MathUtils.clamp((-toLight.dot(axis) - outer) / (inner - outer), 0, 1) ** 2 : 1;
  return { toLight, distance, falloff: (cone * Math.max(1 - (distance / light.range) ** 4, 0)) / distance ** 2 };
}

function tracePixel(scene, meshes, ray, sources) {
  const [hit] = new Raycaster(ray.origin, ray.direction).intersectObjects(meshes);
  if (!hit) return { region: 'sky', color: scene.settings.background, shadowed: false };
  const { id, material, receiveShadows } = hit.object.userData;
  const normal = hit.face.normal.clone().transformDirection(hit.object.matrixWorld.clone().invert().transpose());
  if (normal.dot(ray.direction) > 0) normal.negate();
  const start = hit.point.clone().addScaledVector(normal, 1e-5);
  const casters = meshes.filter((mesh) => mesh.userData.castShadows);

  const color = material.color.map((albedo, i) => material.emission[i] + albedo * scene.settings.ambient[i]);
  const blocked = scene.lights.map((light) => {
    const { toLight, distance, falloff } = arrival(light, hit.point);
    const irradiance = light.intensity * falloff * Math.max(normal.dot(toLight), 0);
    const tested = irradiance > 0 && receiveShadows && sources.includes(light.id);
    const dark = tested && new Raycaster(start, toLight, 0, distance).intersectObjects(casters).length > 0;
    const { tint, strength } = light.shadows;
    material.color.forEach((albedo, i) => {
      color[i] += (light.color[i] * irradiance * (dark ? 1 - (1 - tint[i]) * strength : 1) * albedo) / Math.PI;
    });
    return dark;
  });
  return { region: `${id} ${hit.faceIndex >> 1} ${blocked}`, color, shadowed: blocked.includes(true) };
}

/**
 * Checks every pixel that is at least `margin` pixels from an outline or a shadow's edge, and that enough of those are
 * in shadow. `sources` names the lights that should have shadows.
 */
export function expectTraced(picture, scene, sources, { margin = 2, minShadowed = 20 } = {}) {
  const { width, height } = picture;
  const meshes = scene.entities.map(toMesh);
  const traced = Array.from({ length: width * height }, (_, i) =>
    tracePixel(scene, meshes, pixelRay(scene.camera, picture, i % width, Math.floor(i / width)), sources),
  );
  const steps = Array.from({ length: 2 * margin + 1 }, (_, i) => i - margin);
  const wrong = [];
  let shadowed = 0;
  for (let y = margin; y < height - margin; y++) {
    for (let x = margin; x < width - margin; x++) {
      const here = traced[y * width + x];
      if (steps.some((dy) => steps.some((dx) => traced[(y + dy) * width + x + dx].region !== here.region))) continue;
      const [got, wanted] = [rgbAt(picture, { x, y }), here.color.map(toSrgbByte)];
      if (got.some((byte, i) => Math.abs(byte - wanted[i]) > 2.5))
        wrong.push(`${x},${y} (${here.region}): got ${got}, wanted ${wanted.map(Math.round)}`);
      shadowed += Number(here.shadowed);
    }
  }
  expect(wrong.slice(0, 5), `${wrong.length} wrong pixels`).toEqual([]);
  expect(shadowed).toBeGreaterThanOrEqual(minShadowed);
}
