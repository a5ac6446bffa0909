import { PCSS_MIN_TEXELS } from './biases.ts';
import { POISSON_4, POISSON_32, POISSON_64 } from './tapPositions.ts';

const COORDINATES = [...POISSON_4, ...POISSON_32, ...POISSON_64].map((value) => value / 10_000);

/** The `taps` of the `Shadows` struct. A uniform array's stride is four floats, so each entry holds two. */
export const TAP_PAIRS = Array.from({ length: COORDINATES.length / 4 }, (_, i) => ({
  pair: COORDINATES.slice(4 * i, 4 * i + 4),
}));

export const RECORDS_WGSL = /* wgsl */ `
struct TapPair { pair: vec4f }
struct Shadows { taps: array<TapPair, ${TAP_PAIRS.length}>, sourceCount: u32 }
`;

/** Each loop has one read of the map, since every read names all eight arrays. */
export const FILTER_WGSL = /* wgsl */ `
const DISC_4 = 0u;
const DISC_32 = ${POISSON_4.length / 2}u;
const DISC_64 = ${(POISSON_4.length + POISSON_32.length) / 2}u;

fn discTap(index: u32) -> vec2f {
  let pair = b0_space5.taps[index / 2u].pair;
  return select(pair.xy, pair.zw, index % 2u == 1u);
}

// The share of a shadow that frustumEdgeFalloff takes away.
fn edgeFade(map: ShadowView, texel: vec2f) -> f32 {
  let width = generatorOf(map).edgeFalloff;
  if (width == 0.0 || isCubeMap(map)) { return 0.0; }
  let clip = texel / map.size * 2.0 - 1.0;
  let t = saturate(1.0 - (1.0 - dot(clip, clip)) / width);
  return t * t * (3.0 - 2.0 * t);
}

// Where a Poisson tap of a cube points. Babylon.js's cube has our X and Y reversed.
fn cubeTap(direction: vec3f, index: u32, radius: f32) -> vec3f {
  let corner = vec3f(select(1.0, -1.0, (index & 1u) != 0u), select(1.0, -1.0, index == 0u), select(-1.0, 1.0, index == 3u));
  return normalize(direction) + corner * radius;
}

// Blends the stored values of four texels, as a linear sampler does. In a cube, it reads across the seams.
fn sampleMetric(source: u32, map: ShadowView, texel: vec2f, linear: bool) -> f32 {
  let first = select(floor(texel), floor(texel - 0.5), linear) + 0.5;
  let beyond = select(vec2f(0.0), texel - first, linear);
  var stored = vec4f(0.0);
  for (var i = 0u; i < select(1u, 4u, linear); i++) {
    var place = first + vec2f(f32(i & 1u), f32(i >> 1u));
    var holder = map;
    if (isCubeMap(map) && any(abs(place / map.size - 0.5) > vec2f(0.5))) {
      let ray = cubeRay(map, place);
      holder = shadowView(source, cubeFaceOf(ray));
      place = cubeTexel(holder, ray);
    }
    stored[i] = storedMetric(holder, place);
  }
  let rows = stored.xz + (stored.yw - stored.xz) * beyond.x;
  return rows.x + (rows.y - rows.x) * beyond.y;
}

// No filter, or four Poisson taps. Both blend depths before they compare, if they blend at all.
fn compareMetrics(lookup: ShadowLookup, map: ShadowView, metric: f32, poisson: bool) -> f32 {
  let generator = generatorOf(map);
  let threshold = select(metric, leastRoundingUpTo(metric), generator.halfFloats) - generator.bias;
  let count = select(1u, 4u, poisson);
  let fade = edgeFade(map, lookup.texel);
  var visibility = 0.0;
  for (var i = 0u; i < count; i++) {
    var texel = lookup.texel;
    var holder = map;
    var place = texel;
    if (poisson && isCubeMap(map)) {
      let ray = cubeTap(cubeRay(map, texel), i, generator.spread / map.size.x);
      texel = cubeTexel(map, ray);
      holder = shadowView(lookup.source, cubeFaceOf(ray));
      place = cubeTexel(holder, ray);
    } else if (poisson) {
      texel += discTap(DISC_4 + i) * generator.spread;
      place = texel;
    }
    let lit = f32(sampleMetric(lookup.source, holder, place, poisson) >= metric);
    let tap = select(floor(texel) + 0.5, texel, poisson);
    onShadowTap(comparedAt(lookup, map, metricToMetres(map, tap, threshold)), tap, 1.0 / f32(count), mix(lit, 1.0, fade));
    visibility += lit / f32(count);
  }
  // Poisson sampling adds its darkness where the others blend with it, and the edge fades what is left.
  return visibility + fade * max(1.0 - select(0.0, generator.darkness, poisson) - visibility, 0.0);
}

// Castaño's optimised PCF along one axis: the offset and weight of a bilinear tap, a fraction f past a texel's centre.
fn pcfTap(width: u32, index: u32, f: f32) -> vec2f {
  if (width == 1u) { return vec2f(0.0, 1.0); }
  var pair = select(vec2f(1.0 + f, f), vec2f(1.0 - f, 2.0 - f), index == 0u) / 4.0;
  if (width == 3u) { pair = select(select(vec2f(1.0 + 2.0 * f, f), vec2f(4.0 - f, 3.0 + f), index == 1u), vec2f(1.0 - f, 3.0 - 2.0 * f), index == 0u) / 12.0; }
  let weight = pair.x + pair.y;
  return vec2f(f32(2u * index + 1u) - f32(width) + pair.y / weight - f, weight);
}

struct Penumbra {
  // In texels.
  radius: vec2f,
  // The share of the shadow that its distance from the blocker takes away.
  paleness: f32,
}

// The blocker search of percentage-closer soft shadows (Fernando). With no blocker, the shadow is wholly pale.
fn findPenumbra(lookup: ShadowLookup, map: ShadowView, metric: f32) -> Penumbra {
  let generator = generatorOf(map);
  // The light keeps its size in metres, and a depth its meaning, from the first cascade on.
  let first = shadowView(lookup.source, 0u);
  let light = generator.spread * map.size * first.halfSize / map.halfSize;
  var found = vec2f(0.0);
  for (var i = 0u; i < select(16u, 32u, generator.technique == TECHNIQUE_PCSS64); i++) {
    let stored = storedMetric(map, lookup.texel + discTap(DISC_32 + i) * light);
    found += select(vec2f(0.0), vec2f(stored, 1.0), stored < metric);
  }
  if (found.y == 0.0) { return Penumbra(vec2f(0.0), 1.0); }
  let gap = (metric - found.x / found.y) * (map.far - map.near) / (first.far - first.near);
  let paleness = min(gap * select(1.0, generator.penumbraDarkness, isCascade(map)), 1.0);
  return Penumbra(light * (gap + ${PCSS_MIN_TEXELS}.0 / map.size.x), paleness);
}

// PCF and PCSS, which compare with the depth attachment.
fn compareDepths(found: ShadowLookup, map: ShadowView, metric: f32) -> f32 {
  let generator = generatorOf(map);
  var depth = found.depth - generator.bias;
  if (isCascade(map)) { depth = comparedAt(found, map, metricToMetres(map, found.texel, saturate(metric) - generator.bias)).depth; }
  var lookup = found;
  lookup.depth = min(depth, 1.0);
  lookup.metres = shadowDepthToMetres(map, lookup.depth);

  let soft = generator.technique >= TECHNIQUE_PCSS16;
  let width = generator.technique - TECHNIQUE_PCF1 + 1u;
  var count = width * width;
  var penumbra: Penumbra;
  var turn: mat2x2f;
  if (soft) {
    penumbra = findPenumbra(found, map, metric);
    count = select(16u << (generator.technique - TECHNIQUE_PCSS16), 1u, penumbra.paleness == 1.0);
    // The usual sine hash of the clip position turns the disc by up to half a turn.
    let clip = (found.texel / map.size * 2.0 - 1.0) * select(1.0, found.metres, map.perspective != 0u);
    let angle = PI * fract(sin(dot(clip, vec2f(12.9898, 78.233))) * 43758.5453);
    turn = mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle));
  }

  let pale = mix(penumbra.paleness, 1.0, edgeFade(map, found.texel));
  let f = fract(found.texel - 0.5);
  var shadowed = 0.0;
  for (var i = 0u; i < count; i++) {
    var tap: vec3f;
    if (soft) {
      let disc = select(DISC_32, DISC_64, generator.technique == TECHNIQUE_PCSS64);
      tap = vec3f(turn * discTap(disc + i) * penumbra.radius, 1.0 / f32(count));
    } else {
      let across = pcfTap(width, i % width, f.x);
      let up = pcfTap(width, i / width, f.y);
      tap = vec3f(across.x, up.x, across.y * up.y);
    }
    let dark = (1.0 - compareShadowTexel(map, found.texel + tap.xy, lookup.depth)) * (1.0 - pale);
    onShadowTap(lookup, found.texel + tap.xy, tap.z, 1.0 - dark);
    shadowed += dark * tap.z;
  }
  // The weights add up to one only to within rounding, and full shadow must be exactly full.
  return select(1.0 - shadowed, 0.0, shadowed > 0.99999);
}

// The cascade or face that serves a point. Past the last cascade it is the count of views.
fn pickView(source: u32, position: vec3f, viewZ: f32) -> u32 {
  let first = shadowView(source, 0u);
  if (isCubeMap(first)) { return cubeFaceOf(position - first.eye); }
  var index = 0u;
  while (isCascade(first) && index < first.viewCount && viewZ > shadowView(source, index).fadeTo) { index++; }
  return index;
}

// Cascades and cubes read their maps wherever a point falls. In a plain map, only PCF and PCSS stop at the far plane.
fn locate(source: u32, viewIndex: u32, position: vec3f) -> ShadowLookup {
  let map = shadowView(source, viewIndex);
  var lookup = projectToShadowView(source, viewIndex, position);
  let across = all(abs(lookup.texel / map.size - 0.5) <= vec2f(0.5)) && lookup.metres >= map.near;
  lookup.inside |= map.viewCount > 1u || (across && generatorOf(map).technique <= TECHNIQUE_POISSON);
  return lookup;
}

fn anyShadowMaps() -> bool { return b0_space5.sourceCount != 0u; }

fn sampleShadow(sourceOrNone: i32, receiver: Receiver) -> ShadowSample {
  var result: ShadowSample;
  result.visibility = 1.0;
  let source = u32(max(sourceOrNone, 0));
  let viewCount = shadowView(source, 0u).viewCount;
  if (sourceOrNone < 0 || viewCount == 0u) { return result; }
  let index = pickView(source, receiver.position, receiver.viewZ);
  if (!receiver.receives || index == viewCount) {
    result.state = select(SHADOW_NOT_RECEIVING, SHADOW_PAST_DISTANCE, receiver.receives);
    return result;
  }
  for (var i = 0u; i < select(1u, 2u, result.fade > 0.0); i++) {
    let map = shadowView(source, index + i);
    let lookup = locate(source, index + i, receiver.position);
    if (i == 0u) {
      result.lookup = lookup;
      result.state = select(SHADOW_OUTSIDE_MAP, SHADOW_SAMPLED, lookup.inside);
      if (map.fadeTo > map.fadeFrom) { result.fade = saturate((receiver.viewZ - map.fadeFrom) / (map.fadeTo - map.fadeFrom)); }
    }
    if (!lookup.inside) { break; }
    let metric = depthMetric(map, lookup.texel, lookup.metres);
    let technique = generatorOf(map).technique;
    var visibility: f32;
    if (technique <= TECHNIQUE_POISSON) {
      visibility = compareMetrics(lookup, map, saturate(metric), technique == TECHNIQUE_POISSON);
    } else {
      visibility = compareDepths(lookup, map, metric);
    }
    result.visibility = select(mix(result.visibility, visibility, result.fade), visibility, i == 0u);
  }
  return result;
}

fn airVisibility(sourceOrNone: i32, position: vec3f) -> f32 {
  let source = u32(max(sourceOrNone, 0));
  let index = pickView(source, position, cameraDepth(position));
  if (sourceOrNone < 0 || index >= shadowView(source, 0u).viewCount) { return 1.0; }
  let lookup = locate(source, index, position);
  return select(1.0, compareShadowTexel(shadowView(source, index), lookup.texel, min(lookup.depth, 1.0)), lookup.inside);
}

fn shadowFactor(source: i32, visibility: f32) -> vec3f {
  let generator = generatorOf(shadowView(u32(max(source, 0)), 0u));
  let blended = mix(generator.darkness, 1.0, visibility);
  return vec3f(select(blended, min(visibility + generator.darkness, 1.0), generator.technique == TECHNIQUE_POISSON));
}

// Light.FALLOFF_GLTF, which squares the window that glTF recommends.
fn rangeFalloff(beam: Beam, squaredDistance: f32, inverseDistance: f32) -> f32 {
  let reach = squaredDistance / (beam.range * beam.range);
  let window = saturate(1.0 - reach * reach) * inverseDistance;
  return window * window;
}

fn coneFalloff(beam: Beam, cosine: f32) -> f32 {
  let cone = saturate((cosine - beam.cosOuter) * min(beam.coneScale, 1000.0));
  return cone * cone;
}
`;
