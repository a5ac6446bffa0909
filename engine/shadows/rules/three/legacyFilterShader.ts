/** The filters of 0.181 and before, which read depths packed into colours and so have no hardware comparison. */
export const LEGACY_FILTER_WGSL = /* wgsl */ `
const THREE_VSM_BLENDS_DEPTHS = true;
const THREE_VSM_MIN_VARIANCE = 0.0;

// Two bytes each, in base 255.
fn threeStoreMoments(moments: vec4f) -> vec4f {
  return round(moments * 65025.0) / 65025.0;
}

// A tap's offset in texels, and its weight.
fn threeLegacyTap(shadow: ThreeShadow, place: vec2f, tap: u32) -> vec3f {
  if (shadow.mapType == THREE_TYPE_BASIC) { return vec3f(0.0, 0.0, 1.0); }
  if (shadow.mapType == THREE_TYPE_PCF) {
    // Two 3 × 3 grids that share their middle, one at the radius and one at half of it.
    let cell = select(tap, tap - 8u, tap > 8u);
    let way = vec2f((vec2u(cell, cell / 3u) + 1u) % 3u) - 1.0;
    return vec3f(way * shadow.radius * select(1.0, 0.5, tap > 8u), 1.0 / 17.0);
  }
  // PCFSoft: a box three texels wide, over the 4 × 4 texels that it touches. It ignores the radius.
  let offset = vec2f(f32(tap % 4u), f32(tap / 4u)) - 1.0 - fract(place - 0.5);
  let overlap = saturate(2.0 - abs(offset));
  return vec3f(offset, overlap.x * overlap.y / 9.0);
}

fn threeFilterMap(map: ShadowView, shadow: ThreeShadow, lookup: ShadowLookup, surface: vec3f) -> f32 {
  if (shadow.mapType == THREE_TYPE_VSM) { return threeFilterVariance(map, shadow, lookup); }
  let count = select(select(16u, 17u, shadow.mapType == THREE_TYPE_PCF), 1u, shadow.mapType == THREE_TYPE_BASIC);
  var sum = 0.0;
  for (var i = 0u; i < count; i++) {
    let tap = threeLegacyTap(shadow, lookup.texel, i);
    let texel = floor(lookup.texel + tap.xy) + 0.5;
    let lit = f32(lookup.depth <= loadShadowTexel(map, texel));
    onShadowTap(lookup, texel, tap.z, lit);
    sum += tap.z * lit;
  }
  return sum;
}

// Where the atlas is read for a direction. Near an edge, Z wins over X and X over Y, and every face is shrunk by half
// a texel so that no tap leaves its tile.
fn threeAtlasLookup(source: u32, direction: vec3f, metres: f32) -> ShadowLookup {
  let rows = shadowView(source, 0u).size.y;
  let onCube = direction / max(abs(direction.x), max(abs(direction.y), abs(direction.z)));
  let reaches = abs(onCube) >= vec3f(1.0 - 0.75 / rows);
  let axis = select(select(1u, 0u, reaches.x), 2u, reaches.z);
  let face = 2u * axis + u32(onCube[axis] < 0.0);
  let map = shadowView(source, face);
  let sideways = (onCube - map.forward * dot(onCube, map.forward)) * (1.0 - 1.0 / rows);
  return projectToShadowView(source, face, map.eye + normalize(map.forward + sideways) * metres);
}

// The atlas holds each caster's distance from the light. Under VSM it is read through a linear filter.
fn threeAtlasDistance(map: ShadowView, place: vec2f, blended: bool) -> f32 {
  var metres = 0.0;
  for (var corner = 0u; corner < select(1u, 4u, blended); corner++) {
    let texel = floor(place - select(0.0, 0.5, blended)) + 0.5 + vec2f(f32(corner & 1u), f32(corner >> 1u));
    let weights = select(vec2f(1.0), 1.0 - abs(texel - place), blended);
    let ray = length(vec3f(2.0 * texel / map.size - 1.0, 1.0));
    metres += weights.x * weights.y * min(ray * shadowDepthToMetres(map, loadShadowTexel(map, texel)), map.far);
  }
  return metres;
}

// The bias is a share of the span from near to far. Every type but basic taps the middle and the corners of a small cube.
fn threeSampleCube(source: u32, shadow: ThreeShadow, position: vec3f, surface: vec3f) -> ShadowSample {
  let first = shadowView(source, 0u);
  let unbiased = distance(position, first.eye);
  let direction = (position - first.eye) / unbiased;
  let metres = max(unbiased + shadow.bias * (first.far - first.near), 1e-6);
  let middle = threeAtlasLookup(source, direction, metres);
  if (unbiased < first.near || unbiased > first.far) { return ShadowSample(1.0, SHADOW_OUTSIDE_MAP, 0.0, middle); }

  let count = select(9u, 1u, shadow.mapType == THREE_TYPE_BASIC);
  var sum = 0.0;
  for (var tap = 0u; tap < count; tap++) {
    let corner = vec3f((vec3u(tap) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) - 0.5;
    let spread = select(shadow.radius / first.size.y, 0.0, tap == 0u);
    var lookup = threeAtlasLookup(source, direction + corner * spread, metres);
    let stored = threeAtlasDistance(shadowView(source, lookup.viewIndex), lookup.texel, shadow.mapType == THREE_TYPE_VSM);
    let lit = f32(metres <= stored);
    let texel = floor(lookup.texel) + 0.5;
    lookup.texel = projectToShadowView(source, lookup.viewIndex, position).texel;
    onShadowTap(lookup, texel, 1.0 / f32(count), lit);
    sum += lit;
  }
  return ShadowSample(sum / f32(count), SHADOW_SAMPLED, 0.0, middle);
}
`;
