import { bindingHeader, frameSlots, INSTANCE_SLOTS, SHADOW_GROUP_SLOTS } from '../layout/bindings.ts';
import { STRUCTS_WGSL } from '../layout/structs.ts';
import { IGNORE_TAPS, SHADOW_MAPS_WGSL } from '../shadow/maps.ts';
import type { ShadowShader } from '../shadow/shadowShader.ts';
import { incidentWgsl } from './incident.ts';

const LIGHTING = /* wgsl */ `
struct Surface {
  color: vec3f,
  alpha: f32,
  emission: vec3f,
  // For shading, after any normal map.
  normal: vec3f,
  // Picks glTF's metallic-roughness model over Classic's.
  standard: bool,
  specular: f32,
  shininess: f32,
  metallic: f32,
  roughness: f32,
  occlusion: f32,
}

// Where a surface is, and what decides its shadows.
struct Receiver {
  position: vec3f,
  // The interpolated normal, on the side that is seen.
  normal: vec3f,
  // The triangle's own normal, on the same side.
  faceNormal: vec3f,
  toEye: vec3f,
  viewZ: f32,
  instance: u32,
  receives: bool,
  // The normal times this is the vertex normals as they interpolate: a little short, and on the front side.
  normalScale: f32,
}

struct LightTerms {
  toLight: vec3f,
  falloff: f32,
  // N·L. Where it or the falloff is not above zero, no cookie or map is read.
  facing: f32,
  cookie: vec3f,
  shadow: ShadowSample,
  factor: vec3f,
  contribution: vec3f,
}

fn receiverAt(position: vec3f, normal: vec3f, faceNormal: vec3f, instance: u32) -> Receiver {
  let receives = (instances[instance].flags & INSTANCE_RECEIVES) != 0u;
  return Receiver(position, normal, faceNormal, directionToEye(position), cameraDepth(position), instance, receives, 1.0);
}

// Octahedral normal encoding (Meyer and others, 2010), in sixteen bits an axis.
fn foldOctahedron(v: vec2f, below: bool) -> vec2f {
  return select(v, (1.0 - abs(v.yx)) * select(vec2f(-1.0), vec2f(1.0), v >= vec2f(0.0)), below);
}

fn packOctahedral(n: vec3f) -> u32 {
  return pack2x16snorm(foldOctahedron(n.xy / max(dot(abs(n), vec3f(1.0)), 1e-20), n.z < 0.0));
}

fn unpackOctahedral(bits: u32) -> vec3f {
  let v = unpack2x16snorm(bits);
  let z = 1.0 - abs(v.x) - abs(v.y);
  return normalize(vec3f(foldOctahedron(v, z < 0.0), z));
}

// From a surface pass: the normal at its interpolated length, then the face normal, whose lowest bit marks a back face.
fn unpackReceiver(position: vec3f, packed: vec4u, instance: u32) -> Receiver {
  let normal = bitcast<vec3f>(packed.xyz);
  var receiver = receiverAt(position, normal / max(length(normal), 1e-10), unpackOctahedral(packed.w), instance);
  receiver.normalScale = length(normal) * select(1.0, -1.0, (packed.w & 1u) != 0u);
  return receiver;
}

fn lightListLength(instance: u32) -> u32 {
  if (frame.listsPerEntity == 0u) { return frame.lightCount; }
  return instances[instance].flags >> 8u;
}

// The submitted index of an instance's nth light.
fn lightListEntry(instance: u32, n: u32) -> u32 {
  if (frame.listsPerEntity == 0u || n >= 8u) { return n; }
  return (instances[instance].lights[n / 2u] >> (16u * (n % 2u))) & 0xffffu;
}

fn blinnPhong(specular: f32, shininess: f32, normalDotHalf: f32) -> f32 {
  if (specular == 0.0) { return 0.0; }
  return specular * (shininess + 8.0) / (8.0 * PI) * pow(max(normalDotHalf, 1e-6), shininess);
}

// The terms of glTF's metallic-roughness model that are the same for every light.
struct Microfacets {
  alpha2: f32,
  eyeMasking: f32,
  diffuse: vec3f,
  headOn: vec3f,
}

// One direction's factor of Smith's masking term.
fn smithMasking(alpha2: f32, cosine: f32) -> f32 {
  return cosine + sqrt(alpha2 + (1.0 - alpha2) * cosine * cosine);
}

fn microfacetsOf(surface: Surface, toEye: vec3f) -> Microfacets {
  // A point light on a perfect mirror would be an infinitely small, infinitely bright highlight.
  let alpha = max(surface.roughness * surface.roughness, 0.002);
  let alpha2 = alpha * alpha;
  // glTF's mix of a dielectric that reflects 4% head-on and a metal.
  let diffuse = surface.color * (0.96 / PI * (1.0 - surface.metallic));
  let headOn = mix(vec3f(0.04), surface.color, surface.metallic);
  return Microfacets(alpha2, smithMasking(alpha2, max(dot(surface.normal, toEye), 1e-4)), diffuse, headOn);
}

fn reflectanceWith(surface: Surface, facets: Microfacets, toLight: vec3f, toEye: vec3f, facing: f32) -> vec3f {
  let halfway = normalize(toLight + toEye + vec3f(1e-9));
  let normalDotHalf = saturate(dot(surface.normal, halfway));
  if (!surface.standard) { return surface.color / PI + blinnPhong(surface.specular, surface.shininess, normalDotHalf); }

  // GGX with Smith masking and Schlick's Fresnel, as in the glTF specification's appendix B.
  let spread = normalDotHalf * normalDotHalf * (facets.alpha2 - 1.0) + 1.0;
  let lobe = facets.alpha2 / (PI * spread * spread * smithMasking(facets.alpha2, facing) * facets.eyeMasking);
  let edge = 1.0 - saturate(dot(toEye, halfway));
  let schlick = edge * edge * edge * edge * edge;
  return (facets.diffuse + lobe * facets.headOn) * (1.0 - schlick) + lobe * schlick;
}

fn reflectance(surface: Surface, toLight: vec3f, toEye: vec3f, facing: f32) -> vec3f {
  return reflectanceWith(surface, microfacetsOf(surface, toEye), toLight, toEye, facing);
}

// Everything that one light does to one point. The picture, the debug views and the probe all come here.
fn beamTerms(lightIndex: u32, beam: Beam, source: i32, receiver: Receiver, surface: Surface, facets: Microfacets) -> LightTerms {
  let arriving = incidentFrom(beam, receiver.position);
  var terms: LightTerms;
  terms.toLight = arriving.toLight;
  terms.falloff = arriving.falloff;
  terms.facing = dot(surface.normal, arriving.toLight);
  terms.cookie = vec3f(1.0);
  terms.factor = vec3f(1.0);
  terms.shadow.visibility = 1.0;
  if (terms.falloff <= 0.0 || terms.facing <= 0.0) { return terms; }

  terms.cookie = cookieColor(lightIndex, receiver.position);
  terms.shadow = sampleShadow(source, receiver);
  terms.factor = shadowFactor(source, terms.shadow.visibility);
  let radiance = beam.radiance * (terms.falloff * terms.facing) * terms.cookie * terms.factor;
  terms.contribution = radiance * reflectanceWith(surface, facets, arriving.toLight, receiver.toEye, terms.facing);
  return terms;
}

fn lightTerms(lightIndex: u32, receiver: Receiver, surface: Surface) -> LightTerms {
  return beamTerms(lightIndex, beamOf(lightIndex), lights[lightIndex].shadowSource, receiver, surface, microfacetsOf(surface, receiver.toEye));
}

fn ambientTerm(surface: Surface) -> vec3f {
  return surface.color * frame.ambient * surface.occlusion;
}

fn litColor(receiver: Receiver, surface: Surface) -> vec3f {
  var color = surface.emission + ambientTerm(surface);
  let count = lightListLength(receiver.instance);
  for (var n = 0u; n < count; n++) {
    color += lightTerms(lightListEntry(receiver.instance, n), receiver, surface).contribution;
  }
  return color;
}

// Keeps light within what a 16-bit float target can hold.
fn storable(color: vec3f) -> vec3f {
  return clamp(color, vec3f(0.0), vec3f(60000.0));
}
`;

/** WGSL that declares `loopOverLights`, which takes and returns what `litColor` does. */
export interface LightLoop {
  key: string;
  wgsl: string;
}

export const EVERY_LIGHT: LightLoop = {
  key: 'by list',
  wgsl: 'fn loopOverLights(receiver: Receiver, surface: Surface) -> vec3f { return litColor(receiver, surface); }',
};

/** What the lighting code is made from. */
export interface LightingFeatures {
  /** Whether it reads cookies. Even a branch that is never taken slows the light loop. */
  cookies: boolean;
  shadows: ShadowShader;
}

/**
 * The lighting and shadow functions with the frame, instance and shadow bindings, for any stage. Group 1 is left free.
 * `onShadowTap` is WGSL that declares that function, to watch each filter tap.
 */
export function lightingWgsl({ cookies, shadows }: LightingFeatures, onShadowTap = IGNORE_TAPS): string {
  const header = bindingHeader([...frameSlots(cookies), ...INSTANCE_SLOTS, ...SHADOW_GROUP_SLOTS]);
  return [STRUCTS_WGSL, header, incidentWgsl(cookies), SHADOW_MAPS_WGSL, shadows.wgsl, onShadowTap, LIGHTING].join(
    '\n',
  );
}
