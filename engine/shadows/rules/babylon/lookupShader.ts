import type { Light } from '../../../scene/schema.ts';
import { wgslEnum } from '../../../shaders/layout/structs.ts';
import type { ShadowView } from '../../plan.ts';
import { biasScale } from './biases.ts';
import { TECHNIQUES, techniqueOf } from './generator.ts';

/** In the order that `generatorOf` reads them. */
export function viewParameters(light: Light, view: ShadowView): number[] {
  const { bias, blurScale, contactHardeningLightSizeUVRatio, darkness, ...rest } = light.shadows.babylon;
  const technique = techniqueOf(light);
  return [
    TECHNIQUES.indexOf(technique),
    bias * biasScale(light),
    technique === 'poisson' ? blurScale : contactHardeningLightSizeUVRatio,
    view.clampedAt ?? view.near,
    darkness,
    rest.frustumEdgeFalloff,
    Number(!rest.useFloat32TextureType),
    rest.cascaded.penumbraDarkness,
  ];
}

/**
 * Turns our maps' hardware depth into what Babylon.js stores: a "depth metric" from 0 to 1, linear along the axis or in
 * a cube along the ray, with the bias added and rounded to a half float. Rows run upward, as in WebGL.
 */
export const LOOKUP_WGSL = /* wgsl */ `
${wgslEnum('TECHNIQUE', TECHNIQUES)}

struct Generator {
  technique: u32,
  // What is added to the depth that is compared.
  bias: f32,
  // Poisson's radius in texels, or PCSS's light as a share of the map.
  spread: f32,
  // Where the metric is zero. A clamped cascade's map starts nearer than that.
  near: f32,
  darkness: f32,
  edgeFalloff: f32,
  halfFloats: bool,
  penumbraDarkness: f32,
}

fn generatorOf(map: ShadowView) -> Generator {
  let a = map.parameters[0];
  let b = map.parameters[1];
  return Generator(u32(a.x), a.y, a.z, a.w, b.x, b.y, b.z != 0.0, b.w);
}

fn isCubeMap(map: ShadowView) -> bool { return map.viewCount == 6u; }
fn isCascade(map: ShadowView) -> bool { return map.viewCount > 1u && map.perspective == 0u; }

fn cubeFaceOf(direction: vec3f) -> u32 {
  let size = abs(direction);
  if (size.x >= max(size.y, size.z)) { return select(0u, 1u, direction.x < 0.0); }
  if (size.y >= size.z) { return select(2u, 3u, direction.y < 0.0); }
  return select(4u, 5u, direction.z < 0.0);
}

// The ray through a place on a cube face, one metre along the axis.
fn cubeRay(map: ShadowView, texel: vec2f) -> vec3f {
  let plane = (texel / map.size - 0.5) * vec2f(2.0, -2.0);
  return map.right * plane.x + map.up * plane.y + map.forward;
}

fn cubeTexel(map: ShadowView, direction: vec3f) -> vec2f {
  let p = direction * mat3x3f(map.right, map.up, map.forward);
  return (p.xy / p.z * vec2f(0.5, -0.5) + 0.5) * map.size;
}

// The metric at some metres along the axis, on a texel's ray.
fn depthMetric(map: ShadowView, texel: vec2f, metres: f32) -> f32 {
  let near = generatorOf(map).near;
  if (isCubeMap(map)) { return (metres * length(cubeRay(map, texel)) + near) / (map.far + near); }
  return (metres - near) / (map.far - near);
}

fn metricToMetres(map: ShadowView, texel: vec2f, metric: f32) -> f32 {
  let near = generatorOf(map).near;
  if (isCubeMap(map)) { return (metric * (map.far + near) - near) / length(cubeRay(map, texel)); }
  return near + metric * (map.far - near);
}

// The lookup moved along its ray to where a caster starts to shadow it.
fn comparedAt(lookup: ShadowLookup, map: ShadowView, metres: f32) -> ShadowLookup {
  var moved = lookup;
  moved.metres = metres;
  moved.depth = (metres - map.near) / (map.far - map.near) * select(1.0, map.far / max(metres, 1e-20), map.perspective != 0u);
  return moved;
}

// A half float has 13 fewer bits of mantissa. Rounding to the nearest adds half of them, and drops them all.
const HALF_DROPPED_BITS = 0x1fffu;
const HALF_OF_DROPPED = 0x1000u;

fn roundToHalf(value: f32) -> f32 {
  return bitcast<f32>((bitcast<u32>(value) + HALF_OF_DROPPED) & ~HALF_DROPPED_BITS);
}

// The least number that rounds to a half float of at least this value.
fn leastRoundingUpTo(value: f32) -> f32 {
  let next = (bitcast<u32>(max(value, 1e-20)) + HALF_DROPPED_BITS) & ~HALF_DROPPED_BITS;
  return bitcast<f32>(next - HALF_OF_DROPPED);
}

// A texel of the colour texture, which is cleared to 1.
fn storedMetric(map: ShadowView, texel: vec2f) -> f32 {
  let depth = loadShadowTexel(map, texel);
  if (depth >= 1.0) { return 1.0; }
  let generator = generatorOf(map);
  let metres = shadowDepthToMetres(map, depth);
  var metric = depthMetric(map, floor(texel) + 0.5, metres) + generator.bias;
  if (generator.technique >= TECHNIQUE_PCSS16) {
    // The colour takes the whole bias, on top of the shift in clip depth that the depth attachment takes.
    metric += generator.bias * select(2.0, 1.0 + 2.0 * metres / (map.near + map.far), map.perspective != 0u);
  }
  metric = max(metric, 0.0);
  return select(metric, roundToHalf(metric), generator.halfFloats);
}
`;
