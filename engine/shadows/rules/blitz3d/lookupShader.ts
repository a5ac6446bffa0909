/** Finds a receiver in a source's layers, with normal-offset bias (Holbert) and receiver-plane depth bias (Isidoro). */
export const SHADOW_LOOKUP_WGSL = /* wgsl */ `
// Four steps of a float near 1: what rounding alone can put between a surface and its own stored depth.
const DEPTH_ROUNDING = 2.4e-7;
// A surface this close to edge-on gets almost no light, and a steeper slope would only leak.
const MIN_FACING = 0.02;

fn sourceKind(source: u32) -> u32 {
  return select(b0_space5.sources[source].kind, (b3dSourceKinds >> (2u * source)) & 3u, b3dSourceCount != 0u);
}

fn loadLayerTexel(source: u32, layer: u32, texel: vec2f) -> f32 {
  return loadShadowTexture(source, layer, vec2u(clamp(texel, vec2f(0.0), vec2f(b0_space5.sources[source].resolution - 1.0))));
}

fn layerDepthToMetres(source: u32, layer: u32, depth: f32) -> f32 {
  let near = b0_space5.sources[source].layers[layer].near;
  let far = b0_space5.sources[source].layers[layer].far;
  if (sourceKind(source) == LIGHT_DIRECTIONAL) { return mix(near, far, depth); }
  return near * far / (near + (1.0 - depth) * (far - near));
}

// The cascade or face that serves a point. Past the last cascade it is the layer count.
fn pickShadowLayer(source: u32, position: vec3f, viewZ: f32) -> u32 {
  let record = &b0_space5.sources[source];
  if (sourceKind(source) == LIGHT_SPOT) { return 0u; }
  if (sourceKind(source) == LIGHT_POINT) {
    let offset = position - (*record).layers[0].eye;
    let size = abs(offset);
    if (size.x >= max(size.y, size.z)) { return select(0u, 1u, offset.x < 0.0); }
    if (size.y >= size.z) { return select(2u, 3u, offset.y < 0.0); }
    return select(4u, 5u, offset.z < 0.0);
  }
  let ends = vec4f((*record).layers[0].fadeTo, (*record).layers[1].fadeTo, (*record).layers[2].fadeTo, (*record).layers[3].fadeTo);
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
fn locateInShadowMap(source: u32, layerIndex: u32, position: vec3f, normal: vec3f) -> ShadowLookup {
  let record = &b0_space5.sources[source];
  // Constants are slow to read from a place that differs between pixels. So as much as can be comes from the first
  // layer: cascades share their axes, and cube faces share all else.
  let layer = (*record).layers[select(0u, layerIndex, sourceKind(source) == LIGHT_DIRECTIONAL)];
  let axes = mat3x3f((*record).layers[0].right, (*record).layers[0].up, (*record).layers[0].forward);
  var n = normal;
  var p = position - layer.eye;
  if (sourceKind(source) == LIGHT_POINT) {
    n = turnToFace(n, layerIndex);
    p = turnToFace(p, layerIndex);
  } else {
    n *= axes;
    p *= axes;
  }

  var lookup: ShadowLookup;
  lookup.source = source;
  lookup.viewIndex = layerIndex;
  var facing = -n.z;
  var spread = 1.0;
  var depthPerTexel = layer.depthScale * layer.texelSize;
  if (sourceKind(source) == LIGHT_DIRECTIONAL) {
    lookup.texelSize = layer.texelSize;
    p += n * ((*record).normalBias * lookup.texelSize);
    p.z -= (*record).depthBias;
    lookup.depth = layer.depthOffset + layer.depthScale * p.z;
  } else {
    let inverseRange = inverseSqrt(max(dot(p, p), 1e-24));
    facing = -dot(n, p) * inverseRange;
    lookup.texelSize = layer.texelSize * p.z;
    p = p * max(1.0 - (*record).depthBias * inverseRange, 1e-6) + n * ((*record).normalBias * lookup.texelSize);
    spread = p.z;
    // Depth is linear in 1 / z, and across the map of a plane, so is 1 / z.
    lookup.depth = layer.depthOffset + layer.depthScale / p.z;
    depthPerTexel *= -inverseRange;
  }
  let middle = (*record).resolution * 0.5;
  let fromMiddle = vec2f(p.x, -p.y) / (spread * layer.texelSize);
  lookup.texel = middle + fromMiddle;
  lookup.metres = p.z;
  lookup.inside = (max(abs(fromMiddle.x), abs(fromMiddle.y)) <= middle) & (p.z >= layer.near) & (p.z <= layer.far);
  lookup.depth -= DEPTH_ROUNDING;
  let tilted = (b0_space5.receiverPlaneBias != 0u) & (facing > 0.0);
  lookup.slope = vec2f(n.x, -n.y) * select(0.0, depthPerTexel / max(facing, MIN_FACING), tilted);
  return lookup;
}
`;
