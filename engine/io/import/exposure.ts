import type { Vec3 } from '../../scene/fields.ts';
import { SceneGraph } from '../../scene/graph.ts';
import { add, clamp, distance, dot, normalized, RADIANS, scaled, subtract, transformPoint } from '../../scene/math.ts';
import type { Light, Scene } from '../../scene/schema.ts';
import { vectorAt } from './geometry.ts';

const SAMPLES = 512;
/** The share of the lit samples that stay below white. The rest lie close to a lamp. */
const BELOW_WHITE = 0.75;

/**
 * The exposure at which a white surface of the model, facing the lights, is about white. Files give anything from a
 * thousandth of a lux to full daylight. It is 1 wherever that is near enough.
 */
export function fitExposure(scene: Scene, size: number, unranged: ReadonlySet<string>): number {
  const lights = scene.lights.filter(({ enabled }) => enabled);
  if (lights.length === 0) return 1;
  const luxAt = (point: Vec3): number =>
    lights.reduce((sum, light) => sum + illuminance(light, point, size / 100, unranged.has(light.id)), 0);
  const lit = samplePoints(scene)
    .map(luxAt)
    .filter((lux) => lux > 0)
    .sort((a, b) => a - b);
  if (lit.length === 0) return 1;
  const exposure = Math.PI / lit[Math.floor(lit.length * BELOW_WHITE)];
  return exposure > 0.5 && exposure < 2 ? 1 : clamp(Number(exposure.toPrecision(2)), 1e-18, 1e9);
}

function illuminance(light: Light, point: Vec3, nearest: number, endless: boolean): number {
  const brightest = light.intensity * Math.max(...light.color);
  if (light.type === 'directional') return brightest;
  const metres = distance(point, light.position);
  const alongAxis = dot(normalized(subtract(point, light.position)), normalized(light.direction));
  const outsideCone = light.type === 'spot' && alongAxis < Math.cos(light.outerAngle * RADIANS);
  return outsideCone || (!endless && metres > light.range) ? 0 : brightest / Math.max(metres, nearest) ** 2;
}

/** The centres of triangles spread through the entities, or the origin if there are none. */
function samplePoints(scene: Scene): Vec3[] {
  const graph = new SceneGraph(scene);
  const drawn = graph.meshes.flatMap((mesh, index) => (mesh ? [{ mesh, matrix: graph.worldMatrix(index) }] : []));
  if (drawn.length === 0) return [[0, 0, 0]];
  return Array.from({ length: SAMPLES }, (_, sample) => {
    const { mesh, matrix } = drawn[Math.floor((sample / SAMPLES) * drawn.length)];
    // Multiples of the golden ratio spread evenly over a mesh, however few of them it gets.
    const first = 3 * Math.floor(((sample * 0.618034) % 1) * (mesh.indices.length / 3));
    const corners = [0, 1, 2].map((corner) => vectorAt(mesh.positions, mesh.indices[first + corner]));
    return transformPoint(matrix, scaled(corners.reduce(add), 1 / 3));
  });
}
