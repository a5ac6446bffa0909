import type { Light } from '../../../scene/schema.ts';
import { layOutStructs } from '../../../shaders/layout/structLayout.ts';
import { wgslEnum } from '../../../shaders/layout/structs.ts';
import type { ShadowScene } from '../../plan.ts';
import type { ShadowRules } from '../shadowRules.ts';
import { SHADOW_TYPES } from './settings.ts';
import { filterOf, mapKind, usesWebGpu } from './setup.ts';

const MAP_KINDS = ['box', 'sun', 'csm', 'spot', 'point'];
const RECORDS = 'struct Shadows { sourceCount: u32 }';

export const records: ShadowRules['records'] = {
  layout: layOutStructs(RECORDS).Shadows,
  values: (_scene, sources) => ({ sourceCount: sources.length }),
};

export function viewParameters({ settings }: ShadowScene, light: Light): number[] {
  const { bias, normalBias, radius, blurSamples } = light.shadows.three;
  const filter = SHADOW_TYPES.indexOf(filterOf(settings, light) ?? 'basic');
  const kind = MAP_KINDS.indexOf(mapKind(settings, light));
  return [bias, normalBias, radius, blurSamples, filter, kind, Number(usesWebGpu(settings)), 0];
}

/**
 * What both releases share: the biases, the choice of cascades, and the falloff. Each release adds `threeFilterMap`,
 * `threeSampleCube`, `threeStoreMoments` and the constants that `VSM_WGSL` reads.
 */
export const LOOKUP_WGSL = /* wgsl */ `
${RECORDS}
${wgslEnum('THREE_TYPE', SHADOW_TYPES)}
${wgslEnum('THREE_KIND', MAP_KINDS)}

struct ThreeShadow {
  bias: f32,
  normalBias: f32,
  radius: f32,
  blurSamples: f32,
  mapType: u32,
  kind: u32,
  webGpu: bool,
}

fn threeShadowOf(map: ShadowView) -> ThreeShadow {
  let numbers = map.parameters[0];
  let choices = vec4u(map.parameters[1]);
  return ThreeShadow(numbers.x, numbers.y, numbers.z, numbers.w, choices.x, choices.y, choices.z != 0u);
}

// Frostbite's window over the inverse square (Lagarde and de Rousiers, 2014).
fn rangeFalloff(beam: Beam, squaredDistance: f32, inverseDistance: f32) -> f32 {
  let reach = squaredDistance / (beam.range * beam.range);
  let window = saturate(1.0 - reach * reach);
  return window * window / max(squaredDistance, 0.01);
}

fn coneFalloff(beam: Beam, cosine: f32) -> f32 {
  return smoothstep(0.0, 1.0, (cosine - beam.cosOuter) * beam.coneScale);
}

fn anyShadowMaps() -> bool { return b0_space5.sourceCount != 0u; }

fn shadowFactor(source: i32, visibility: f32) -> vec3f {
  return vec3f(mix(1.0, visibility, shadowView(u32(max(source, 0)), 0u).strength));
}

// The faces are +X, -X, +Y, -Y, +Z and -Z.
fn threeCubeFace(direction: vec3f) -> u32 {
  let size = abs(direction);
  if (size.x >= max(size.y, size.z)) { return u32(direction.x < 0.0); }
  if (size.y >= size.z) { return 2u + u32(direction.y < 0.0); }
  return 4u + u32(direction.z < 0.0);
}

fn threeBiasedLookup(source: u32, viewIndex: u32, position: vec3f, bias: f32) -> ShadowLookup {
  var lookup = projectToShadowView(source, viewIndex, position);
  lookup.depth += bias;
  if (lookup.inside) { lookup.metres = shadowDepthToMetres(shadowView(source, viewIndex), min(lookup.depth, 1.0)); }
  return lookup;
}

// How much of a cascade has faded out at a depth from the camera.
fn threeFadedShare(map: ShadowView, shadow: ThreeShadow, viewZ: f32) -> f32 {
  if (shadow.kind != THREE_KIND_SUN && shadow.kind != THREE_KIND_CSM) { return 0.0; }
  if (viewZ >= map.fadeTo) { return 1.0; }
  let share = saturate((viewZ - map.fadeFrom) / max(map.fadeTo - map.fadeFrom, 1e-20));
  return select(share, smoothstep(0.0, 1.0, share), shadow.kind == THREE_KIND_SUN);
}

// Reads the one map, or the cascades that have a share at this depth. Outside a map, everything is lit.
fn threeSampleMaps(source: u32, shadow: ThreeShadow, position: vec3f, receiver: Receiver) -> ShadowSample {
  var result: ShadowSample;
  result.visibility = 1.0;
  result.state = SHADOW_PAST_DISTANCE;
  var left = 1.0;
  for (var index = 0u; index < shadowView(source, 0u).viewCount && left > 0.0; index++) {
    let map = shadowView(source, index);
    let faded = threeFadedShare(map, shadow, receiver.viewZ);
    if (faded >= 1.0) { continue; }
    // CSMShadowNode multiplies the bias by the cascade's number.
    let bias = shadow.bias * select(1.0, f32(index + 1u), shadow.webGpu && shadow.kind == THREE_KIND_CSM);
    let lookup = threeBiasedLookup(source, index, position, bias);
    let across = all(lookup.texel >= vec2f(0.0)) && all(lookup.texel <= map.size);
    let inside = across && (lookup.inside || lookup.metres >= map.near) && lookup.depth <= 1.0;
    if (result.state == SHADOW_PAST_DISTANCE) {
      result = ShadowSample(1.0, select(SHADOW_OUTSIDE_MAP, SHADOW_SAMPLED, inside), faded, lookup);
    }
    if (inside) { result.visibility -= left * (1.0 - faded) * (1.0 - threeFilterMap(map, shadow, lookup, receiver.position)); }
    left *= faded;
  }
  return result;
}

fn sampleShadow(source: i32, receiver: Receiver) -> ShadowSample {
  var result: ShadowSample;
  result.visibility = 1.0;
  let first = shadowView(u32(max(source, 0)), 0u);
  if (source < 0 || first.viewCount == 0u) { return result; }
  result.state = SHADOW_NOT_RECEIVING;
  if (!receiver.receives) { return result; }
  let shadow = threeShadowOf(first);
  // WebGLRenderer moves each vertex, so on a back face the offset goes into the surface.
  let normal = receiver.normal * select(receiver.normalScale, 1.0, shadow.webGpu);
  let position = receiver.position + normal * shadow.normalBias;
  if (shadow.kind == THREE_KIND_POINT) { return threeSampleCube(u32(source), shadow, position, receiver.position); }
  return threeSampleMaps(u32(source), shadow, position, receiver);
}

fn airVisibility(source: i32, position: vec3f) -> f32 {
  let first = shadowView(u32(max(source, 0)), 0u);
  if (source < 0 || first.viewCount == 0u) { return 1.0; }
  let shadow = threeShadowOf(first);
  var index = select(0u, threeCubeFace(position - first.eye), shadow.kind == THREE_KIND_POINT);
  while (index + 1u < first.viewCount && threeFadedShare(shadowView(u32(source), index), shadow, cameraDepth(position)) >= 1.0) { index++; }
  let lookup = projectToShadowView(u32(source), index, position);
  return f32(!lookup.inside || lookup.depth <= loadShadowTexel(shadowView(u32(source), index), lookup.texel));
}
`;
