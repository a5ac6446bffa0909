import { shadowMapName } from '../../../shaders/layout/bindings.ts';
import { SHADOW_SLOTS, wgslEnum } from '../../../shaders/layout/structs.ts';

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

/** Finds a receiver in a source's layers. */
export const SHADOW_LOOKUP_WGSL = /* wgsl */ `
${wgslEnum('SHADOW', SHADOW_STATES)}

// A receiver's place in one layer, after the biases.
struct ShadowLookup {
  slot: u32,
  layer: u32,
  // In texels from the layer's top left; a texel's centre is at a half.
  texel: vec2f,
  // The depth to compare, and the same in metres along the layer's axis.
  depth: f32,
  metres: f32,
  // How the depth of the receiver's plane changes from one texel to the next.
  slope: vec2f,
  // A texel's width at the receiver, in metres.
  texelSize: f32,
  inside: bool,
}

// Four steps of a float near 1: what rounding alone can put between a surface and its own stored depth.
const DEPTH_ROUNDING = 2.4e-7;
// A surface this close to edge-on gets almost no light, and a steeper slope would only leak.
const MIN_FACING = 0.02;

fn sourceKind(slot: u32) -> u32 {
  return select(b0_space5.sources[slot].kind, (b3dSourceKinds >> (2u * slot)) & 3u, b3dSourceCount != 0u);
}

fn compareShadowMap(slot: u32, layer: u32, u: vec4f, v: vec4f, depths: vec4f, single: bool) -> vec4f {
  var lit = vec4f(1.0);
  ${pickMap((map) => `${compare(map, 'x')} if (!single) { ${[...'yzw'].map((i) => compare(map, i)).join(' ')} }`)}
  return lit;
}

fn loadShadowMap(slot: u32, layer: u32, texel: vec2f) -> f32 {
  let inside = vec2u(clamp(texel, vec2f(0.0), vec2f(b0_space5.sources[slot].resolution - 1.0)));
  ${pickMap((map) => `return textureLoad(${map}, inside, layer, 0);`)}
}

fn shadowDepthToMetres(slot: u32, layer: u32, depth: f32) -> f32 {
  let near = b0_space5.sources[slot].layers[layer].near;
  let far = b0_space5.sources[slot].layers[layer].far;
  if (sourceKind(slot) == LIGHT_DIRECTIONAL) { return mix(near, far, depth); }
  return near * far / (near + (1.0 - depth) * (far - near));
}

// The cascade or face that serves a point. Past the last cascade it is the layer count.
fn pickShadowLayer(slot: u32, position: vec3f, viewZ: f32) -> u32 {
  let source = &b0_space5.sources[slot];
  if (sourceKind(slot) == LIGHT_SPOT) { return 0u; }
  if (sourceKind(slot) == LIGHT_POINT) {
    let offset = position - (*source).layers[0].eye;
    let size = abs(offset);
    if (size.x >= max(size.y, size.z)) { return select(0u, 1u, offset.x < 0.0); }
    if (size.y >= size.z) { return select(2u, 3u, offset.y < 0.0); }
    return select(4u, 5u, offset.z < 0.0);
  }
  let ends = vec4f((*source).layers[0].fadeTo, (*source).layers[1].fadeTo, (*source).layers[2].fadeTo, (*source).layers[3].fadeTo);
  // A layer that is not in use ends at zero.
  return u32(dot(vec4f((ends > vec4f(0.0)) & (ends < vec4f(viewZ))), vec4f(1.0)));
}

// A world vector along a cube face's right, up and forward, as the plan's faces have them: +X, -X, +Y, -Y, +Z, -Z.
fn turnToFace(v: vec3f, face: u32) -> vec3f {
  let facing = v * select(1.0, -1.0, (face & 1u) != 0u);
  let sideways = select(vec3f(-facing.x, v.y, facing.z), vec3f(facing.z, v.y, facing.x), face < 2u);
  return select(sideways, vec3f(v.x, facing.z, facing.y), (face >> 1u) == 1u);
}

// The normal is zero for a point in the air, which takes no normal offset.
fn locateInShadowMap(slot: u32, layerIndex: u32, position: vec3f, normal: vec3f) -> ShadowLookup {
  let source = &b0_space5.sources[slot];
  // Constants are slow to read from a place that differs between pixels. So as much as can be comes from the first
  // layer: cascades share their axes, and cube faces share all else.
  let layer = (*source).layers[select(0u, layerIndex, sourceKind(slot) == LIGHT_DIRECTIONAL)];
  let axes = mat3x3f((*source).layers[0].right, (*source).layers[0].up, (*source).layers[0].forward);
  var n = normal;
  var p = position - layer.eye;
  if (sourceKind(slot) == LIGHT_POINT) {
    n = turnToFace(n, layerIndex);
    p = turnToFace(p, layerIndex);
  } else {
    n *= axes;
    p *= axes;
  }

  var lookup: ShadowLookup;
  lookup.slot = slot;
  lookup.layer = layerIndex;
  var facing = -n.z;
  var spread = 1.0;
  var depthPerTexel = layer.depthScale * layer.texelSize;
  if (sourceKind(slot) == LIGHT_DIRECTIONAL) {
    lookup.texelSize = layer.texelSize;
    p += n * ((*source).normalBias * lookup.texelSize);
    p.z -= (*source).depthBias;
    lookup.depth = layer.depthOffset + layer.depthScale * p.z;
  } else {
    let inverseRange = inverseSqrt(max(dot(p, p), 1e-24));
    facing = -dot(n, p) * inverseRange;
    lookup.texelSize = layer.texelSize * p.z;
    p = p * max(1.0 - (*source).depthBias * inverseRange, 1e-6) + n * ((*source).normalBias * lookup.texelSize);
    spread = p.z;
    // Depth is linear in 1 / z, and across the map of a plane, so is 1 / z.
    lookup.depth = layer.depthOffset + layer.depthScale / p.z;
    depthPerTexel *= -inverseRange;
  }
  let middle = (*source).resolution * 0.5;
  let fromMiddle = vec2f(p.x, -p.y) / (spread * layer.texelSize);
  lookup.texel = middle + fromMiddle;
  lookup.metres = p.z;
  lookup.inside = (max(abs(fromMiddle.x), abs(fromMiddle.y)) <= middle) & (p.z >= layer.near) & (p.z <= layer.far);
  lookup.depth -= DEPTH_ROUNDING;
  let tilted = (b0_space5.receiverPlaneBias != 0u) & (facing > 0.0);
  lookup.slope = vec2f(n.x, -n.y) * select(0.0, depthPerTexel / max(facing, MIN_FACING), tilted);
  return lookup;
}

// The receiver's depth at another texel. It only ever comes nearer the light: following the plane
// away from it would run behind the next wall and darken every inside corner.
fn receiverDepthAt(lookup: ShadowLookup, texel: vec2f) -> f32 {
  return lookup.depth + min(dot(lookup.slope, texel - lookup.texel), 0.0);
}
`;
