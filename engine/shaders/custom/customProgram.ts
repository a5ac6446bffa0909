import { CLASSIC_LAYER_COUNT } from '../../scene/material.ts';
import type { CustomShader } from '../../scene/schema.ts';
import { shadowMapName } from '../layout/bindings.ts';
import type { LightingFeatures } from '../lighting/lighting.ts';
import { meshProgramWgsl } from '../mesh/meshProgram.ts';
import { type Manifest, parseManifest, problemAt, type ShaderProblem } from './manifest.ts';
import { yieldNames } from './names.ts';
import { preprocess, VERSION_DEFINE } from './preprocess.ts';

export interface CustomProgram {
  manifest: Manifest;
  code: string;
  /** How many lines of the engine's come before the user's first. */
  linesBefore: number;
  /** Where the WGSL was generated: moves a problem from its lines to the user's. */
  toSource?(problem: ShaderProblem): ShaderProblem;
}

const layerCases = Array.from(
  { length: CLASSIC_LAYER_COUNT },
  (_, i) => `case ${i}u: { return textureSampleLevel(layer${i}, s0, uv, level); }`,
);

const INTERFACE = /* wgsl */ `
struct B3DIncident {
  toLight: vec3f,
  // After range, cone and cookie; before shadows.
  radiance: vec3f,
}

fn B3DSurface(input: SurfaceInput) -> Surface { return materialSurface(input); }
fn B3DAmbient() -> vec3f { return frame.ambient; }
fn B3DLightCount() -> u32 { return lightListLength(fragment.instance); }
fn B3DLightIndex(n: u32) -> u32 { return lightListEntry(fragment.instance, n); }

// Measured from the fragment's own position, a world position loses no precision far from the origin.
fn fromWorld(worldPosition: vec3f) -> vec3f {
  return fragment.position + (worldPosition - fragmentInWorld);
}

fn B3DLight(lightIndex: u32, worldPosition: vec3f) -> B3DIncident {
  if (lightIndex >= frame.lightCount) { return B3DIncident(vec3f(0.0, 1.0, 0.0), vec3f(0.0)); }
  let position = fromWorld(worldPosition);
  let arriving = incident(lightIndex, position);
  return B3DIncident(arriving.toLight, lights[lightIndex].radiance * arriving.falloff * cookieColor(lightIndex, position));
}

fn B3DSampleLayer(layer: u32, uv: vec2f, level: f32) -> vec4f {
  switch (layer) { ${layerCases.join(' ')} default: { return vec4f(1.0); } }
}

var<private> fragmentInWorld: vec3f;
`;

const SHADOW_INTERFACE = /* wgsl */ `
fn B3DMultiShadowsEnabled() -> bool { return anyShadowMaps(); }

fn sourceOfLight(lightIndex: u32) -> i32 { return select(-1, lights[lightIndex].shadowSource, lightIndex < frame.lightCount); }

fn B3DMultiShadowVisibility(lightIndex: u32, worldPosition: vec3f, worldNormal: vec3f, cameraViewZ: f32) -> f32 {
  var receiver = fragment;
  receiver.position = fromWorld(worldPosition);
  receiver.normal = worldNormal;
  receiver.viewZ = cameraViewZ;
  return sampleShadow(sourceOfLight(lightIndex), receiver).visibility;
}

fn B3DMultiShadowFactor(lightIndex: u32, worldPosition: vec3f, worldNormal: vec3f, cameraViewZ: f32) -> vec3f {
  return shadowFactor(sourceOfLight(lightIndex), B3DMultiShadowVisibility(lightIndex, worldPosition, worldNormal, cameraViewZ));
}
`;

const PRIMARY_CORRECTION = 'shadowFactor(0, sampleShadow(0, fragment).visibility)';

/** How the entry points call the user's function. Without the opt-in, lights are unshadowed and the primary source darkens the result. */
function glue({ mode, multiLightShadows }: Manifest): string {
  const raw = mode === 'raw';
  const lit = multiLightShadows ? 'litColor(fragment, here)' : 'unshadowedColor(input, here)';
  return /* wgsl */ `
var<private> rawColor: vec4f;

fn surfaceOf(input: SurfaceInput) -> Surface {
  fragmentInWorld = input.worldPosition;
  ${raw ? 'rawColor = shade(input); var result = plainSurface(input); result.alpha = rawColor.a; return result;' : 'return surface(input);'}
}

fn unshadowedColor(input: SurfaceInput, here: Surface) -> vec3f {
  var color = here.emission + ambientTerm(here);
  for (var n = 0u; n < B3DLightCount(); n++) {
    let light = B3DLight(B3DLightIndex(n), input.worldPosition);
    let facing = dot(here.normal, light.toLight);
    if (facing > 0.0) { color += light.radiance * facing * reflectance(here, light.toLight, fragment.toEye, facing); }
  }
  return color;
}

fn shadedColor(input: SurfaceInput, here: Surface) -> vec3f {
  return ${raw ? 'rawColor.rgb' : lit} * ${multiLightShadows ? '1.0' : PRIMARY_CORRECTION};
}
`;
}

export const ENTRY_SIGNATURES: Record<Manifest['mode'], string> = {
  surface: 'fn surface(input: SurfaceInput) -> Surface',
  raw: 'fn shade(input: SurfaceInput) -> vec4f',
};

const HLSL_ENTRY = /\w[ \t]+(?:shade|surface)\s*\(\s*(?:(?:in|const)\s+)*SurfaceInput\s+\w/;

/** The engine's part of a custom shader's module, in either language. */
export function engineWgsl(manifest: Manifest, lighting: LightingFeatures, includesShadows: boolean): string {
  const shading = [
    manifest.multiLightShadows ? `const ${VERSION_DEFINE} = 1;` : '',
    INTERFACE,
    includesShadows ? SHADOW_INTERFACE : '',
    glue(manifest),
  ].join('\n');
  const features = {
    standard: false,
    perVertex: false,
    ...lighting,
    vertexColors: true,
    textures: CLASSIC_LAYER_COUNT,
    cutOut: true,
    mirror: false,
  };
  return meshProgramWgsl(features, shading);
}

/** The whole module for a shader written in WGSL, or what is wrong with its manifest or directives. */
export function composeCustomProgram(
  shader: CustomShader,
  lighting: LightingFeatures,
): CustomProgram | ShaderProblem[] {
  const { manifest, problems } = parseManifest(shader.manifest);
  if (!manifest) return problems;
  const user = preprocess(shader.source.replace(/^\uFEFF/, ''), manifest);
  const hlslLine = user.code.split('\n').findIndex((line) => HLSL_ENTRY.test(line)) + 1;
  if (hlslLine > 0) return [problemAt(hlslLine, 'This is HLSL, and the shader’s language is WGSL. Set it to "hlsl".')];
  if (user.problems.length > 0) return user.problems;

  const engine = yieldNames(engineWgsl(manifest, lighting, user.includesShadows), user.code);
  // WGSL cannot give a binding two names, so the legacy one is replaced in the text.
  const code = `${engine}\n${user.code.replace(/\bt8\b/g, shadowMapName(0))}`;
  return { manifest, code, linesBefore: engine.split('\n').length };
}
