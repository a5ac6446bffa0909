import { bindingHeader, frameSlots, GROUP } from '../layout/bindings.ts';
import { layOutStructs } from '../layout/structLayout.ts';
import { STRUCTS_WGSL } from '../layout/structs.ts';
import type { LightingFeatures } from '../lighting/lighting.ts';
import { lightingWgsl } from '../lighting/lighting.ts';
import { FOG_WGSL } from './fog.ts';

/** A workgroup covers a square of this many pixels a side. */
export const FINISH_TILE = 8;

const LAYOUT = /* wgsl */ `
struct Finish {
  // Each is a left, top, right and bottom: of the pixels whose surfaces were drawn, of the fog's cells, and of the picture.
  surfaces: vec4f,
  cells: vec4f,
  picture: vec4f,
  background: vec3f,
  // Set when the samples' colours were not cleared: one that is still at the far depth then shows the background.
  fillsBackground: u32,
}
`;

export const FINISH = layOutStructs(LAYOUT).Finish;

/** How many bindings of group 1 every step has. */
export const FINISH_BINDINGS = 6;

/** What one step reads and writes. */
export interface FinishTargets {
  multisampledColor: boolean;
  multisampledDepth: boolean;
  output: GPUTextureFormat;
}

/** The bindings of every step, and the tone mapping. */
export const finishWgsl = ({ multisampledColor, multisampledDepth, output }: FinishTargets): string => /* wgsl */ `
${LAYOUT}
@group(${GROUP.material}) @binding(0) var sceneColor: texture_${multisampledColor ? 'multisampled_' : ''}2d<f32>;
@group(${GROUP.material}) @binding(1) var sceneDepth: texture_depth_${multisampledDepth ? 'multisampled_' : ''}2d;
@group(${GROUP.material}) @binding(2) var fogLight: texture_2d<f32>;
@group(${GROUP.material}) @binding(4) var<uniform> finish: Finish;
@group(${GROUP.material}) @binding(5) var output: texture_storage_2d<${output}, write>;

// The Khronos PBR Neutral tone mapper: colours pass almost unchanged until 0.76, then roll off toward white.
fn neutralTone(light: vec3f) -> vec3f {
  let darkest = min(light.r, min(light.g, light.b));
  let color = light - select(0.04, darkest - darkest * darkest / 0.16, darkest < 0.08);
  let peak = max(color.r, max(color.g, color.b));
  if (peak <= 0.76) { return color; }
  let rolled = 1.0 - 0.24 * 0.24 / (peak - 0.52);
  return mix(vec3f(rolled), color * (rolled / peak), 1.0 / (0.15 * (peak - rolled) + 1.0));
}

fn displayed(light: vec3f) -> vec4f {
  var color = light;
  if (frame.toneMapped != 0u) { color = neutralTone(color); }
  color = saturate(color);
  return vec4f(select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3f(0.0031308)), 1.0);
}
`;

/** An entry point that runs `statement` for each `pixel` of one of `Finish`'s rectangles. */
const overRect = (name: string, rect: string, statement: string): string => /* wgsl */ `
@compute @workgroup_size(${FINISH_TILE}, ${FINISH_TILE})
fn ${name}(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy + vec2u(finish.${rect}.xy);
  if (all(pixel < vec2u(finish.${rect}.zw))) { ${statement} }
}
`;

const RESOLVED = /* wgsl */ `
fn sceneLight(pixel: vec2u) -> vec3f { return textureLoad(sceneColor, pixel, 0).rgb; }
`;

const FROM_SAMPLES = /* wgsl */ `
// A custom MSAA resolve, rounded as the 16-bit target of a render pass's own would round it.
fn sceneLight(pixel: vec2u) -> vec3f {
  var sum = vec3f(0.0);
  for (var i = 0u; i < 4u; i++) {
    let empty = finish.fillsBackground != 0u && textureLoad(sceneDepth, pixel, i) == 0.0;
    sum += select(textureLoad(sceneColor, pixel, i).rgb, quantizeToF16(finish.background), empty);
  }
  return quantizeToF16(sum * 0.25);
}
`;

/** The steps that need no lights: a resolve alone, and the whole finish of a picture without fog. */
export const plainFinishWgsl = (targets: FinishTargets): string => /* wgsl */ `
${STRUCTS_WGSL}
${bindingHeader(frameSlots(false))}
${finishWgsl(targets)}
${targets.multisampledColor ? FROM_SAMPLES : RESOLVED}
${overRect('resolveMain', 'surfaces', 'textureStore(output, pixel, vec4f(sceneLight(pixel), 1.0));')}
${overRect('clearMain', 'surfaces', 'textureStore(output, pixel, displayed(sceneLight(pixel)));')}
`;

/** Fog's march and blur, and the finish of a picture with fog. */
export const foggedFinishWgsl = (targets: FinishTargets, lighting: LightingFeatures): string => /* wgsl */ `
${lightingWgsl(lighting)}
${finishWgsl(targets)}
@group(${GROUP.material}) @binding(3) var<uniform> fogDamage: FogDamage;
${FOG_WGSL}
${overRect('marchMain', 'cells', 'marchFog(pixel);')}
${overRect('blurMain', 'cells', 'textureStore(output, pixel, blurredFog(pixel));')}
${overRect('foggedMain', 'picture', 'textureStore(output, pixel, displayed(foggedLight(pixel)));')}
`;
