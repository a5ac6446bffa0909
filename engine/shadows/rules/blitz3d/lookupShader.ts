import { HEMICUBE_FACES } from './hemicube.ts';

/** Finds a receiver in a source's layers, with normal-offset bias (Holbert) and receiver-plane depth bias (Isidoro). */
export const SHADOW_LOOKUP_WGSL = /* wgsl */ `
// Four steps of a float near 1: what rounding alone can put between a surface and its own stored depth.
const DEPTH_ROUNDING = 2.4e-7;
// A surface this close to edge-on gets almost no light, and a steeper slope would only leak.
const MIN_FACING = 0.02;

fn sourceKind(source: u32) -> u32 {
  return select(b0_space5.sources[source].kind, (b3dSourceKinds >> (2u * source)) & 3u, b3dSourceCount != 0u);
}

fn isHemicube(source: u32) -> bool {
  return b3dHemicubes & (sourceKind(source) == LIGHT_SPOT) & (b0_space5.sources[source].layerCount == ${HEMICUBE_FACES}u);
}

// Where a view is stored. Its corner and height are in its own widths, and its width is a share of the layer's.
struct Tile {
  layer: u32,
  corner: vec2f,
  height: f32,
  width: f32,
}

fn faceTile(source: u32, viewIndex: u32) -> Tile {
  let shares = isHemicube(source);
  let side = shares & (viewIndex != 0u);
  let corner = select(vec2f(0.0), vec2f(1.0, (f32(viewIndex) - 1.0) * 0.5), side);
  return Tile(select(viewIndex, 0u, shares), corner, select(1.0, 0.5, side), select(1.0, 0.5, shares));
}

fn loadLayerTexels(source: u32, viewIndex: u32, x: vec4f, y: vec4f) -> vec4f {
  let tile = faceTile(source, viewIndex);
  let resolution = b0_space5.sources[source].resolution;
  let columns = tile.corner.x * resolution + clamp(x, vec4f(0.0), vec4f(resolution - 1.0));
  let rows = tile.corner.y * resolution + clamp(y, vec4f(0.0), vec4f(tile.height * resolution - 1.0));
  return loadShadowTextures(source, tile.layer, vec4u(columns), vec4u(rows));
}

fn firstLayerAxes(source: u32) -> mat3x3f {
  let layer = &b0_space5.sources[source].layers[0];
  return mat3x3f((*layer).right, (*layer).up, (*layer).forward);
}

// What a lookup's depth changes by as it moves one texel's width along its ray.
fn depthPerTexelWidth(lookup: ShadowLookup) -> f32 {
  let directional = sourceKind(lookup.source) == LIGHT_DIRECTIONAL;
  let layer = &b0_space5.sources[lookup.source].layers[select(0u, lookup.viewIndex, directional)];
  return abs((*layer).depthScale) * (*layer).texelSize / select(lookup.metres, 1.0, directional);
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
  if (sourceKind(source) == LIGHT_SPOT) {
    if (!isHemicube(source)) { return 0u; }
    let offset = (position - (*record).layers[0].eye) * firstLayerAxes(source);
    let size = abs(offset.xy);
    if (offset.z >= max(size.x, size.y)) { return 0u; }
    return select(select(3u, 4u, offset.y < 0.0), select(1u, 2u, offset.x < 0.0), size.x >= size.y);
  }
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

// The same from a spot light's own axes to the sides of its hemicube: right, left, top, bottom.
fn turnToSide(v: vec3f, face: u32) -> vec3f {
  let across = select(vec2f(-v.x, v.y), v.yx, face < 3u) * select(-1.0, 1.0, (face & 1u) != 0u);
  return vec3f(across.x, v.z, across.y);
}

// The normal offset is in texels. The normal is zero for a point in the air.
fn locateInShadowMap(source: u32, layerIndex: u32, position: vec3f, normal: vec3f, normalOffset: f32) -> ShadowLookup {
  let record = &b0_space5.sources[source];
  // Constants are slow to read from a place that differs between pixels. So as much as can be comes from the first
  // layer: cascades share their axes, and cube faces share all else.
  let layer = (*record).layers[select(0u, layerIndex, sourceKind(source) == LIGHT_DIRECTIONAL)];
  let axes = firstLayerAxes(source);
  var n = normal;
  var p = position - layer.eye;
  if (sourceKind(source) == LIGHT_POINT) {
    n = turnToFace(n, layerIndex);
    p = turnToFace(p, layerIndex);
  } else {
    n *= axes;
    p *= axes;
    if (b3dHemicubes && sourceKind(source) == LIGHT_SPOT && layerIndex != 0u) {
      n = turnToSide(n, layerIndex);
      p = turnToSide(p, layerIndex);
    }
  }

  var lookup: ShadowLookup;
  lookup.source = source;
  lookup.viewIndex = layerIndex;
  var facing = -n.z;
  var spread = 1.0;
  var depthPerTexel = layer.depthScale * layer.texelSize;
  if (sourceKind(source) == LIGHT_DIRECTIONAL) {
    lookup.texelSize = layer.texelSize;
    p += n * (normalOffset * lookup.texelSize);
    p.z -= (*record).depthBias;
    lookup.depth = layer.depthOffset + layer.depthScale * p.z;
  } else {
    let inverseRange = inverseSqrt(max(dot(p, p), 1e-24));
    facing = -dot(n, p) * inverseRange;
    lookup.texelSize = layer.texelSize * p.z;
    p = p * max(1.0 - (*record).depthBias * inverseRange, 1e-6) + n * (normalOffset * lookup.texelSize);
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
  lookup.slope = vec2f(n.x, -n.y) * select(0.0, depthPerTexel / max(facing, MIN_FACING), facing > 0.0);
  return lookup;
}
`;
