export const COOKIE_SIZE = 512;

const COOKIE = /* wgsl */ `
fn cookieColor(lightIndex: u32, position: vec3f) -> vec3f {
  let layer = lights[lightIndex].cookieLayer;
  if (layer < 0) { return vec3f(1.0); }
  let light = lights[lightIndex];
  let offset = select(position - light.position, position, light.kind == LIGHT_DIRECTIONAL);
  let along = dot(offset, light.direction);
  var plane = vec2f(dot(offset, light.cookieRight), -dot(offset, light.cookieUp));
  var planePerMetre = 1.0;
  if (light.kind == LIGHT_SPOT) {
    planePerMetre = 1.0 / max(along, 1e-9);
    plane *= planePerMetre;
  } else if (light.kind == LIGHT_POINT) {
    // Longitude and latitude in turns, with the light's direction at the bottom of the image.
    plane = vec2f(atan2(plane.x, 1e-20 - plane.y) / (2.0 * PI), atan2(along, length(plane) + 1e-20) / PI);
    planePerMetre = 1.0 / (PI * max(length(offset), 1e-9));
  }
  // Light loops have no derivatives, so the level comes from the pixel's size on the surface.
  let texelsPerPixel = pixelFootprint(position) * planePerMetre * max(light.cookieScale.x, light.cookieScale.y) * ${COOKIE_SIZE}.0;
  let uv = plane * light.cookieScale + light.cookieOffset;
  return textureSampleLevel(cookies, s0, uv, layer, log2(max(texelsPerPixel, 1.0))).rgb;
}
`;

const NO_COOKIE = 'fn cookieColor(lightIndex: u32, position: vec3f) -> vec3f { return vec3f(1.0); }';

/** The falloff of glTF's KHR_lights_punctual, for rules that use it. */
export const GLTF_FALLOFF_WGSL = /* wgsl */ `
fn rangeFalloff(beam: Beam, squaredDistance: f32, inverseDistance: f32) -> f32 {
  let reach = squaredDistance / (beam.range * beam.range);
  return saturate(1.0 - reach * reach) * inverseDistance * inverseDistance;
}

fn coneFalloff(beam: Beam, cosine: f32) -> f32 {
  let cone = saturate((cosine - beam.cosOuter) * beam.coneScale);
  return cone * cone;
}
`;

/** The light that arrives at a point, before shadows. */
export const incidentWgsl = (cookies: boolean): string => /* wgsl */ `
struct Incident {
  toLight: vec3f,
  // Range and cone together. Zero where the light does not reach.
  falloff: f32,
}

// The part of a light that shading reads at every pixel.
struct Beam {
  kind: u32,
  position: vec3f,
  range: f32,
  direction: vec3f,
  cosOuter: f32,
  coneScale: f32,
  radiance: vec3f,
}

fn beamOf(lightIndex: u32) -> Beam {
  let light = &lights[lightIndex];
  return Beam((*light).kind, (*light).position, (*light).range, (*light).direction, (*light).cosOuter, (*light).coneScale, (*light).radiance);
}

fn incidentFrom(beam: Beam, position: vec3f) -> Incident {
  if (beam.kind == LIGHT_DIRECTIONAL) { return Incident(-beam.direction, 1.0); }
  let offset = beam.position - position;
  let squared = max(dot(offset, offset), 1e-12);
  let nearness = inverseSqrt(squared);
  let toLight = offset * nearness;
  var falloff = rangeFalloff(beam, squared, nearness);
  if (beam.kind == LIGHT_SPOT) { falloff *= coneFalloff(beam, -dot(toLight, beam.direction)); }
  return Incident(toLight, falloff);
}

fn incident(lightIndex: u32, position: vec3f) -> Incident {
  return incidentFrom(beamOf(lightIndex), position);
}

// The width in metres of the pixel that shows a point.
fn pixelFootprint(position: vec3f) -> f32 {
  return view.pixelSize * select(1.0, dot(position - view.eye, view.forward), view.perspective != 0u);
}

// The length that a tolerance in pixels grows with. How far an orthographic eye stands says nothing, so its height stands in.
fn viewScale(position: vec3f) -> f32 {
  return select(view.pixelSize * view.size.y, distance(position, view.eye), view.perspective != 0u);
}

fn directionToEye(position: vec3f) -> vec3f {
  return select(-view.forward, normalize(view.eye - position), view.perspective != 0u);
}

// The depth that picks a cascade.
fn cameraDepth(position: vec3f) -> f32 {
  return dot(position - frame.cameraPosition, frame.cameraForward);
}

${cookies ? COOKIE : NO_COOKIE}
`;
