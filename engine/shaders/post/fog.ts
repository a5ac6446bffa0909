import { layOutStructs } from '../layout/structLayout.ts';

/** Fog is marched at one pixel in this many, each way. */
export const FOG_SCALE = 2;

/** How many pixels away a change to one ray can show: through its cell, the 4 × 4 blur, and the 2 × 2 gather. */
export const FOG_SPREAD = 3 * FOG_SCALE;

/** The planes about one changed shadow in the air, and how many such volumes the march can be told of. */
const VOLUME_PLANES = 5;
export const MAX_FOG_VOLUMES = 12;

const DAMAGE_WGSL = /* wgsl */ `
struct FogPlane {
  normal: vec3f,
  offset: f32,
}

struct FogDamage {
  // The left, top, right and bottom of the pixels whose surfaces were drawn again.
  surfaces: vec4f,
  volumeCount: u32,
  planes: array<FogPlane, ${VOLUME_PLANES * MAX_FOG_VOLUMES}>,
}
`;

export const FOG_DAMAGE = layOutStructs(DAMAGE_WGSL).FogDamage;

export const FOG_WGSL = /* wgsl */ `
${DAMAGE_WGSL}

// Whether a ray may end elsewhere than before, or passes through a shadow that has changed (Cyrus–Beck clipping).
fn isStaleRay(pixel: vec2f, start: vec3f, end: vec3f) -> bool {
  if (all(pixel >= fogDamage.surfaces.xy) && all(pixel <= fogDamage.surfaces.zw)) { return true; }
  for (var volume = 0u; volume < fogDamage.volumeCount; volume++) {
    var span = vec2f(0.0, 1.0);
    for (var side = 0u; side < ${VOLUME_PLANES}u; side++) {
      let plane = fogDamage.planes[volume * ${VOLUME_PLANES}u + side];
      let atStart = dot(plane.normal, start) + plane.offset;
      let atEnd = dot(plane.normal, end) + plane.offset;
      if (atStart < 0.0 && atEnd < 0.0) { span.y = -1.0; }
      else if (atStart < 0.0) { span.x = max(span.x, atStart / (atStart - atEnd)); }
      else if (atEnd < 0.0) { span.y = min(span.y, atStart / (atStart - atEnd)); }
    }
    if (span.x <= span.y) { return true; }
  }
  return false;
}

fn fogRay(pixel: vec2f) -> vec3f {
  if (view.perspective == 0u) { return view.forward; }
  let across = (pixel - view.size / 2.0) * view.pixelSize;
  return view.forward + view.right * across.x - view.up * across.y;
}

// An orthographic view's rays start in the plane of its eye.
fn fogRayStart(pixel: vec2f) -> vec3f {
  if (view.perspective != 0u) { return view.eye; }
  let across = (pixel - view.size / 2.0) * view.pixelSize;
  return view.eye + view.right * across.x - view.up * across.y;
}

// How far a pixel's ray runs through the fog, as a share of the fog's distance. The scene's depth is reversed.
fn fogReach(pixel: vec2u) -> f32 {
  let inside = min(pixel, vec2u(view.size) - 1u);
  let depth = textureLoad(sceneDepth, inside, 0);
  var metres = view.near * view.far / (view.near + depth * (view.far - view.near));
  if (view.perspective == 0u) { metres = mix(view.far, view.near, depth); }
  return min(metres * length(fogRay(vec2f(inside) + 0.5)) / frame.fogDistance, 1.0);
}

// The part of a ray inside a spot's cone. The cone's surface cuts the ray into at most three pieces.
fn clipToCone(span: vec2f, start: vec3f, ray: vec3f, axis: vec3f, cosine: f32) -> vec2f {
  let squared = cosine * cosine;
  let a = dot(ray, axis) * dot(ray, axis) - squared;
  let b = dot(ray, axis) * dot(start, axis) - squared * dot(ray, start);
  let c = dot(start, axis) * dot(start, axis) - squared * dot(start, start);
  let roots = (vec2f(-1.0, 1.0) * sqrt(max(b * b - a * c, 0.0)) - b) / select(a, 1e-7, abs(a) < 1e-7);
  let cuts = clamp(vec4f(span.x, min(roots.x, roots.y), max(roots.x, roots.y), span.y), span.xxxx, span.yyyy);
  var inside = span.yx;
  for (var i = 0; i < 3; i++) {
    let middle = start + ray * (cuts[i] + cuts[i + 1]) / 2.0;
    if (cuts[i + 1] > cuts[i] && dot(middle, axis) > cosine * length(middle)) { inside = vec2f(min(inside.x, cuts[i]), cuts[i + 1]); }
  }
  return inside;
}

// Henyey and Greenstein's phase function.
fn phase(cosine: f32) -> f32 {
  let g = frame.fogAnisotropy;
  let base = 1.0 + g * g - 2.0 * g * cosine;
  return (1.0 - g * g) / (4.0 * PI * base * sqrt(base));
}

// The light that one lamp scatters into a ray, for each unit of density.
fn scatteredLight(lightIndex: u32, eye: vec3f, ray: vec3f, reach: f32, jitter: f32) -> vec3f {
  let light = lights[lightIndex];
  let isLocal = light.kind != LIGHT_DIRECTIONAL;
  let start = eye - light.position;
  let nearest = -dot(start, ray);
  // For a ray straight through the bulb, every step would land on it.
  let miss = max(length(start + ray * nearest), min(light.range * 1e-3, 0.02));
  var span = vec2f(0.0, reach);
  if (isLocal) {
    if (miss >= light.range) { return vec3f(0.0); }
    span = clamp(nearest + vec2f(-1.0, 1.0) * sqrt(light.range * light.range - miss * miss), span.xx, span.yy);
    if (light.kind == LIGHT_SPOT) { span = clipToCone(span, start, ray, light.direction, light.cosOuter); }
  }
  if (span.y <= span.x) { return vec3f(0.0); }

  // Equi-angular sampling (Kulla and Fajardo): even steps in the angle seen from a lamp cancel its inverse square, so few are needed.
  // For the sun, even steps in transmittance cancel the fog's own dimming.
  let bounds = select(exp(-frame.fogDensity * span.yx), atan((span - nearest) / miss), isLocal);
  let stride = (bounds.y - bounds.x) / f32(frame.fogSteps);
  var sum = vec3f(0.0);
  for (var i = 0u; i < frame.fogSteps; i++) {
    let at = bounds.x + (f32(i) + jitter) * stride;
    var t = -log(max(at, 1e-30)) / frame.fogDensity;
    var weight = stride / frame.fogDensity;
    if (isLocal) {
      let slope = tan(at);
      t = nearest + miss * slope;
      weight = stride * miss * (1.0 + slope * slope) * exp(-frame.fogDensity * t);
    }
    let position = eye + ray * t;
    let arriving = incident(lightIndex, position);
    let lit = mix(1.0, airVisibility(light.shadowSource, position), frame.fogShadowStrength);
    sum += cookieColor(lightIndex, position) * (weight * arriving.falloff * lit * phase(dot(ray, arriving.toLight)));
  }
  return sum * light.radiance;
}

// Stores the scattered light, and the ray's reach for the blur to compare. A ray that is not stale keeps what it has.
fn marchFog(cell: vec2u) {
  let pixel = cell * ${FOG_SCALE}u;
  let reach = fogReach(pixel);
  let eye = fogRayStart(vec2f(pixel) + 0.5);
  let ray = normalize(fogRay(vec2f(pixel) + 0.5));
  if (!isStaleRay(vec2f(pixel), eye, eye + ray * reach * frame.fogDistance)) { return; }
  // A 4 × 4 Bayer dither offsets the steps, and the blur averages exactly one period of it.
  let mixed = cell.x ^ cell.y;
  let order = ((mixed & 1u) << 3u) | ((cell.y & 1u) << 2u) | (mixed & 2u) | ((cell.y & 2u) >> 1u);
  var light = vec3f(0.0);
  for (var i = 0u; i < frame.lightCount; i++) { light += scatteredLight(i, eye, ray, reach * frame.fogDistance, (f32(order) + 0.5) / 16.0); }
  textureStore(output, cell, vec4f(storable(light * frame.fogColor * frame.fogDensity), reach));
}

// A depth-aware (bilateral) blur: averages a square of marched pixels, leaving out those whose rays end elsewhere, so that no glow crosses a wall's edge.
fn gatherFog(first: vec2i, side: i32, reach: f32) -> vec3f {
  let last = vec2i(textureDimensions(fogLight)) - 1;
  var sum = vec4f(0.0);
  for (var i = 0; i < side * side; i++) {
    let marched = textureLoad(fogLight, clamp(first + vec2i(i % side, i / side), vec2i(0), last), 0);
    let gap = max(abs(marched.a - reach) / max(reach, 1e-6), 0.03);
    sum += vec4f(marched.rgb, 1.0) / min(gap * gap * gap * gap, 1e12);
  }
  return sum.rgb / sum.a;
}

fn blurredFog(cell: vec2u) -> vec4f {
  let reach = textureLoad(fogLight, cell, 0).a;
  return vec4f(gatherFog(vec2i(cell) - 2, 4, reach), reach);
}

fn foggedLight(pixel: vec2u) -> vec3f {
  let reach = fogReach(pixel);
  let transmittance = exp(-frame.fogDensity * reach * frame.fogDistance);
  let haze = storable(frame.fogColor * frame.ambient);
  return mix(haze, textureLoad(sceneColor, pixel, 0).rgb, transmittance) + gatherFog(vec2i(pixel) / ${FOG_SCALE}, 2, reach);
}
`;
