import { shadowMapName } from '../layout/bindings.ts';
import { MAX_SOURCE_VIEWS, SHADOW_SLOTS, wgslEnum } from '../layout/structs.ts';

/** Why a shadow sample has the visibility that it has. Only `sampled` read a map. */
export const SHADOW_STATES = ['no-map', 'sampled', 'not-receiving', 'past-distance', 'outside-map'] as const;

/** WGSL cannot index textures, so each read names its array. */
function pickMap(statements: (map: string) => string): string {
  const cases = Array.from(
    { length: SHADOW_SLOTS - 1 },
    (_, slot) => `case ${slot}u: { ${statements(shadowMapName(slot))} }`,
  );
  return `switch (slot & 7u) { ${cases.join(' ')} default: { ${statements(shadowMapName(SHADOW_SLOTS - 1))} } }`;
}

const compare = (map: string, i: string): string =>
  `lit.${i} = textureSampleCompareLevel(${map}, s8, vec2f(u.${i}, v.${i}), layer, depths.${i});`;

/** The picture keeps no record of its taps. The probe and the judge declare this function for themselves. */
export const IGNORE_TAPS = 'fn onShadowTap(lookup: ShadowLookup, texel: vec2f, weight: f32, lit: f32) {}';

/** Reads shadow textures and the table of views. It holds no bias or filter: those belong to the rules. */
export const SHADOW_MAPS_WGSL = /* wgsl */ `
${wgslEnum('SHADOW', SHADOW_STATES)}

// A receiver's place in one view, after the biases.
struct ShadowLookup {
  source: u32,
  viewIndex: u32,
  // In texels from the top left of the viewport; a texel's centre is at a half.
  texel: vec2f,
  // The depth to compare, and the same in metres along the view's axis.
  depth: f32,
  metres: f32,
  // How the depth of the receiver's plane changes from one texel to the next. Zero without receiver-plane bias.
  slope: vec2f,
  // A texel's width at the receiver, in metres.
  texelSize: f32,
  inside: bool,
}

struct ShadowSample {
  visibility: f32,
  state: u32,
  // The share taken from the next cascade; in the last one, from full light.
  fade: f32,
  // In the view that serves the point.
  lookup: ShadowLookup,
}

// Up to four hardware comparisons, at coordinates of the whole texture.
fn compareShadowTexture(slot: u32, layer: u32, u: vec4f, v: vec4f, depths: vec4f, single: bool) -> vec4f {
  var lit = vec4f(1.0);
  ${pickMap((map) => `${compare(map, 'x')} if (!single) { ${[...'yzw'].map((i) => compare(map, i)).join(' ')} }`)}
  return lit;
}

fn loadShadowTexture(slot: u32, layer: u32, texel: vec2u) -> f32 {
  ${pickMap((map) => `return textureLoad(${map}, texel, layer, 0);`)}
}

// Four texels at once, so that the array is chosen once.
fn loadShadowTextures(slot: u32, layer: u32, x: vec4u, y: vec4u) -> vec4f {
  ${pickMap((map) => `return vec4f(${[...'xyzw'].map((i) => `textureLoad(${map}, vec2u(x.${i}, y.${i}), layer, 0)`).join(', ')});`)}
}

fn shadowView(source: u32, viewIndex: u32) -> ShadowView {
  return shadowViews[source * ${MAX_SOURCE_VIEWS}u + viewIndex];
}

fn isLastShadowView(lookup: ShadowLookup) -> bool {
  return lookup.viewIndex + 1u == shadowView(lookup.source, 0u).viewCount;
}

// The stored depth of the viewport's nearest texel.
fn loadShadowTexel(map: ShadowView, texel: vec2f) -> f32 {
  return loadShadowTexture(map.slot, map.layer, vec2u(map.corner + clamp(texel, vec2f(0.0), map.size - 1.0)));
}

// One hardware comparison, which blends the four nearest texels of the viewport.
fn compareShadowTexel(map: ShadowView, texel: vec2f, depth: f32) -> f32 {
  let slot = map.slot;
  let place = map.corner + clamp(texel, vec2f(0.5), map.size - 0.5);
  ${pickMap((map) => `return textureSampleCompareLevel(${map}, s8, place / vec2f(textureDimensions(${map})), map.layer, depth);`)}
}

fn shadowDepthToMetres(map: ShadowView, depth: f32) -> f32 {
  if (map.perspective == 0u) { return mix(map.near, map.far, depth); }
  return map.near * map.far / (map.near + (1.0 - depth) * (map.far - map.near));
}

// Where a point falls in a view, with no bias.
fn projectToShadowView(source: u32, viewIndex: u32, position: vec3f) -> ShadowLookup {
  let map = shadowView(source, viewIndex);
  let p = (position - map.eye) * mat3x3f(map.right, map.up, map.forward);
  let spread = select(1.0, p.z, map.perspective != 0u);
  let clip = (p.xy / spread - map.centre) / map.halfSize;
  let depth = (p.z - map.near) / (map.far - map.near) * select(1.0, map.far / p.z, map.perspective != 0u);
  let inside = all(abs(clip) <= vec2f(1.0)) && p.z >= map.near && p.z <= map.far;
  return ShadowLookup(source, viewIndex, (clip * vec2f(0.5, -0.5) + 0.5) * map.size, depth, p.z, vec2f(0.0), map.texelSize * spread, inside);
}

// The point on a texel's ray at a stored depth.
fn unprojectShadowTexel(map: ShadowView, texel: vec2f, depth: f32) -> vec3f {
  let metres = shadowDepthToMetres(map, depth);
  let plane = (map.centre + (texel / map.size - 0.5) * vec2f(2.0, -2.0) * map.halfSize) * select(1.0, metres, map.perspective != 0u);
  return map.eye + map.right * plane.x + map.up * plane.y + map.forward * metres;
}

// The receiver's depth at another texel. It only ever comes nearer the light: following the plane
// away from it would run behind the next wall and darken every inside corner.
fn receiverDepthAt(lookup: ShadowLookup, texel: vec2f) -> f32 {
  return lookup.depth + min(dot(lookup.slope, texel - lookup.texel), 0.0);
}
`;
