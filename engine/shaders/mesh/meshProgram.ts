import { CLASSIC_LAYER_COUNT } from '../../scene/material.ts';
import { bindingHeader, materialSlots } from '../layout/bindings.ts';
import { wgslEnum } from '../layout/structs.ts';
import { EVERY_LIGHT, type LightingFeatures, type LightLoop, lightingWgsl } from '../lighting/lighting.ts';
import { coverageSlots, cutOutWgsl } from './cutOuts.ts';
import { DEBUG_VIEWS_WGSL } from './debugViews.ts';
import { classicSurfaceWgsl, standardSurfaceWgsl } from './materialSurface.ts';
import { NORMALS_WGSL } from './normals.ts';
import { POSITIONS_WGSL } from './positions.ts';
import { VIEW_AIDS_WGSL } from './viewAids.ts';

/** A mirror's picture takes the last Classic layer. */
export const MIRROR_LAYER = CLASSIC_LAYER_COUNT - 1;

/**
 * What a surface pass writes beside the position, as four floats. A whole picture holds only the receiver's normal
 * and face normal, as `unpackReceiver` reads them.
 * - `normal`: the receiver's normal, and its depth from the shadow camera
 * - `shading`: the shading normal, and roughness
 * - `color`: colour, and metallic
 * - `emission`: emission, and occlusion
 * - `highlight`: specular, shininess, 1 if Standard, and the mirror's share of the pixel
 * - `shaded`: the linear colour that the material's own program gives, before reflections, and alpha
 * - `face`: the triangle's own normal, and the receiver's `normalScale`
 */
export const SURFACE_ATTRIBUTES = ['normal', 'shading', 'color', 'emission', 'highlight', 'shaded', 'face'] as const;

/** What sets one built-in program apart from another. */
export interface ProgramFeatures extends LightingFeatures {
  standard: boolean;
  perVertex: boolean;
  /** Each value passed between the stages slows small triangles, so colours go only if a mesh has them, and coordinates only if there are textures. */
  vertexColors: boolean;
  /** Classic: how many layers. Standard: above zero if it has any map. */
  textures: number;
  /** A program that can discard loses the GPU's early depth test, so only cut-outs get one. */
  cutOut: boolean;
  /** A bit for each layer that has a coverage map; for Standard, 1 if its base colour has. */
  coveredLayers?: number;
  mirror: boolean;
}

/** Declares `surfaceOf` and `shadedColor`, which the entry points call. */
export const perPixelWgsl = (lightLoop: LightLoop): string => /* wgsl */ `
${lightLoop.wgsl}
fn surfaceOf(input: SurfaceInput) -> Surface { return materialSurface(input); }
fn shadedColor(input: SurfaceInput, surface: Surface) -> vec3f { return loopOverLights(fragment, surface); }
`;

const PER_VERTEX = /* wgsl */ `
var<private> vertexDiffuse: vec3f;
var<private> vertexHighlight: vec3f;

fn lightVertex(position: vec3f, vertexNormal: vec3f, instance: u32) {
  let toEye = directionToEye(position);
  // A vertex does not know which side of its triangles is seen, so a two-sided material is lit on the side toward the eye.
  let normal = select(vertexNormal, -vertexNormal, material.twoSided != 0u && dot(vertexNormal, toEye) < 0.0);
  for (var n = 0u; n < lightListLength(instance); n++) {
    let index = lightListEntry(instance, n);
    let arriving = incident(index, position);
    let irradiance = lights[index].radiance * (arriving.falloff * max(dot(normal, arriving.toLight), 0.0));
    vertexDiffuse += irradiance / PI;
    vertexHighlight += irradiance * blinnPhong(material.specular, material.shininess, dot(normal, unitOrZero(arriving.toLight + toEye)));
  }
}

fn surfaceOf(input: SurfaceInput) -> Surface { return materialSurface(input); }
fn shadedColor(input: SurfaceInput, surface: Surface) -> vec3f {
  return surface.emission + ambientTerm(surface) + surface.color * vertexDiffuse + vertexHighlight;
}
`;

const entryPoints = ({
  perVertex,
  vertexColors,
  textures,
  cutOut,
  coveredLayers,
  mirror,
}: ProgramFeatures): string => /* wgsl */ `
${wgslEnum('ATTRIBUTE', SURFACE_ATTRIBUTES)}

struct Varyings {
  // The depth pre-pass must cover exactly the same samples.
  @invariant @builtin(position) clip: vec4f,
  // Under multisampling, a pixel's centre may lie outside its triangle, and so inside the caster.
  @location(0) @interpolate(perspective, centroid) position: vec3f,
  @location(1) @interpolate(perspective, centroid) normal: vec3f,
  ${textures > 0 ? '@location(2) uv: vec4f,' : ''}
  ${vertexColors ? '@location(3) @interpolate(perspective, centroid) color: vec4f,' : ''}
  @location(4) @interpolate(flat) instance: u32,
  ${coveredLayers ? '@location(7) @interpolate(flat) ditherShift: f32,' : ''}
  ${perVertex ? '@location(5) @interpolate(perspective, centroid) diffuse: vec3f, @location(6) @interpolate(perspective, centroid) highlight: vec3f,' : ''}
}

var<private> fragment: Receiver;
// 1 on a front face, -1 on a back face.
var<private> fragmentSide: f32;

struct Vertex {
  @location(0) position: vec3f,
  @location(1) instance: u32,
  @location(2) normal: vec3f,
  @location(3) uv: vec4f,
  @location(4) color: vec4f,
}

fn transformVertex(position: vec3f, instance: u32, normal: vec3f, uv: vec4f, color: vec4f) -> Varyings {
  var out: Varyings;
  out.position = placeInWorld(position, instance);
  out.clip = clipPosition(out.position);
  out.normal = transformNormal(normal, instance);
  ${textures > 0 ? 'out.uv = uv;' : ''}
  ${vertexColors ? 'out.color = color;' : ''}
  out.instance = instance;
  ${coveredLayers ? 'out.ditherShift = fract(dot(out.position + frame.origin, vec3f(7.549, 5.698, 8.192)));' : ''}
  ${perVertex ? 'lightVertex(out.position, out.normal, instance); out.diffuse = vertexDiffuse; out.highlight = vertexHighlight;' : ''}
  return out;
}

@vertex
fn vertexMain(in: Vertex) -> Varyings {
  return transformVertex(in.position, in.instance, in.normal, in.uv, in.color);
}

// Normal bias on the caster's side.
@vertex
fn insetVertexMain(in: Vertex) -> Varyings {
  var out = transformVertex(in.position, in.instance, in.normal, in.uv, in.color);
  let sine = length(cross(out.normal, directionToEye(out.position)));
  out.clip = clipPosition(out.position - out.normal * (view.casterInset * sine));
  return out;
}

// Set where the rules cast a cut-out or see-through material as if it were solid.
override drawnWhole = false;
// Set where they leave out a cut-out's opacity and vertex colours.
override cutByTexture = false;

// The position's derivatives lie in the triangle's plane wherever in their pixels the centroids fall. They can fall
// almost in a line, though, and then span too little of a pixel's area to give a direction.
fn faceNormalAt(position: vec3f, fallback: vec3f) -> vec3f {
  let perPixel = 1.0 / pixelFootprint(position);
  let area = cross(dpdx(position) * perPixel, dpdy(position) * perPixel);
  let squared = dot(area, area);
  let side = select(-1.0, 1.0, dot(area, directionToEye(position)) > 0.0);
  return select(fallback, area * (inverseSqrt(squared) * side), squared > 0.01);
}

fn beginFragment(in: Varyings, front: bool) -> SurfaceInput {
  fragmentSide = select(-1.0, 1.0, front);
  let normal = normalOnSide(in.normal, fragmentSide);
  fragment = receiverAt(in.position, normal, faceNormalAt(in.position, normal), in.instance);
  fragment.normalScale = length(in.normal) * fragmentSide;
  ${perVertex ? 'vertexDiffuse = in.diffuse; vertexHighlight = in.highlight;' : ''}
  ${coveredLayers ? 'ditherShift = in.ditherShift;' : ''}
  let uv = ${textures > 0 ? 'in.uv' : 'vec4f(0.0)'};
  let color = instances[in.instance].color${vertexColors ? ' * in.color' : ''};
  return SurfaceInput(
    in.position + frame.origin, fragment.normal, fragment.toEye, fragment.viewZ,
    uv.xy, uv.zw, vec4f(color.rgb, select(color.a, 1.0, cutByTexture)), instances[in.instance].emission,
  );
}

fn mirrorShare() -> f32 {
  return select(0.0, material.mirror, view.showsMirrors != 0u);
}

fn isCutAway(input: SurfaceInput, here: Surface, pixel: vec2f) -> bool {
  return (coveredSamples(input, here.alpha, pixel) & 1u) == 0u;
}

struct ColorOutput {
  @location(0) color: vec4f,
  ${coveredLayers ? '@builtin(sample_mask) samples: u32,' : ''}
}

fn finishColorPass(in: Varyings, input: SurfaceInput, here: Surface) -> ColorOutput {
  ${cutOut ? 'let samples = select(coveredSamples(input, here.alpha, in.clip.xy), 0xfu, material.blended != 0u); if (samples == 0u) { discard; }' : ''}
  var color = storable(shadedColor(input, here));
  ${mirror ? `color = mix(color, textureLoad(layer${MIRROR_LAYER}, vec2u(vec2f(view.size.x - in.clip.x, in.clip.y)), 0).rgb, mirrorShare());` : ''}
  return ColorOutput(vec4f(color, select(1.0, saturate(here.alpha), material.blended != 0u))${coveredLayers ? ', samples' : ''});
}

@fragment
fn colorMain(in: Varyings, @builtin(front_facing) front: bool) -> ColorOutput {
  let input = beginFragment(in, front);
  return finishColorPass(in, input, surfaceOf(input));
}

// The picture with a headlight or a cutaway. It stands apart so that colorMain keeps the early depth test.
@fragment
fn aidedMain(in: Varyings, @builtin(front_facing) front: bool) -> ColorOutput {
  let input = beginFragment(in, front);
  let here = surfaceOf(input);
  var out = finishColorPass(in, input, here);
  if (isPastCutaway(in.position)) { discard; }
  out.color += vec4f(headlightTerm(here.color, here.normal, fragment.toEye), 0.0);
  return out;
}

@fragment
fn coverageMain(in: Varyings, @builtin(front_facing) front: bool) {
  let input = beginFragment(in, front);
  if (!coversMapTexel(input, surfaceOf(input).alpha, in.clip.xy) && !drawnWhole) { discard; }
}

@fragment
fn debugMain(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  let input = beginFragment(in, front);
  let here = surfaceOf(input);
  if (isCutAway(input, here, in.clip.xy) || isPastCutaway(in.position)) { discard; }
  return vec4f(debugColor(fragment, here), 1.0);
}

struct SurfaceOutput {
  // The bits of the position, and the instance plus one.
  @location(0) place: vec4u,
  @location(1) values: vec4u,
}

fn surfaceOutput(values: vec4f) -> SurfaceOutput {
  return SurfaceOutput(vec4u(bitcast<vec3u>(fragment.position), fragment.instance + 1u), bitcast<vec4u>(values));
}

@fragment
fn surfaceMain(in: Varyings, @builtin(front_facing) front: bool) -> SurfaceOutput {
  let input = beginFragment(in, front);
  if ((isCutAway(input, surfaceOf(input), view.corner + in.clip.xy) && !drawnWhole) || isPastCutaway(in.position)) { discard; }
  var out = surfaceOutput(vec4f(fragment.normal * abs(fragment.normalScale), 0.0));
  out.values.w = (packOctahedral(fragment.faceNormal) & ~1u) | u32(!front);
  return out;
}

@fragment
fn pixelMain(in: Varyings, @builtin(front_facing) front: bool) -> SurfaceOutput {
  let input = beginFragment(in, front);
  let here = surfaceOf(input);
  if (isCutAway(input, here, view.corner) || isPastCutaway(in.position)) { discard; }
  let attributes = array(
    vec4f(fragment.normal, fragment.viewZ),
    vec4f(here.normal, here.roughness),
    vec4f(here.color, here.metallic),
    vec4f(here.emission, here.occlusion),
    vec4f(here.specular, here.shininess, f32(here.standard), mirrorShare()),
    vec4f(shadedColor(input, here), here.alpha),
    vec4f(fragment.faceNormal, fragment.normalScale),
  );
  return surfaceOutput(attributes[u32(in.clip.x)]);
}
`;

/** Every entry point for one kind of material. A custom shader passes its own `shading`, which comes last in the text. */
export function meshProgramWgsl(
  features: ProgramFeatures,
  shading = features.perVertex ? PER_VERTEX : perPixelWgsl(EVERY_LIGHT),
): string {
  return [
    lightingWgsl(features),
    bindingHeader(materialSlots(features.standard)),
    features.standard ? standardSurfaceWgsl(features.textures > 0) : classicSurfaceWgsl(features.textures),
    cutOutWgsl(coverageSlots(features.standard, features.textures, features.coveredLayers ?? 0)),
    DEBUG_VIEWS_WGSL,
    POSITIONS_WGSL,
    VIEW_AIDS_WGSL,
    NORMALS_WGSL,
    entryPoints(features),
    shading,
  ].join('\n');
}
