import { GROUP } from '../layout/bindings.ts';
import type { LightingFeatures } from '../lighting/lighting.ts';
import { lightingWgsl } from '../lighting/lighting.ts';
import { FOG_WGSL } from './fog.ts';
import { SCREEN_VERTEX_WGSL } from './screenPrograms.ts';

/** Tone mapping and sRGB encoding. */
export const DISPLAY_WGSL = /* wgsl */ `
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

/** The passes that turn the scene's linear light into the picture: fog, tone mapping and sRGB encoding. */
export const finishWgsl = (lighting: LightingFeatures, multisampled: boolean): string => /* wgsl */ `
${lightingWgsl(lighting)}
${SCREEN_VERTEX_WGSL}
@group(${GROUP.material}) @binding(0) var sceneColor: texture_2d<f32>;
@group(${GROUP.material}) @binding(1) var sceneDepth: ${multisampled ? 'texture_depth_multisampled_2d' : 'texture_depth_2d'};
@group(${GROUP.material}) @binding(2) var fogLight: texture_2d<f32>;
@group(${GROUP.material}) @binding(3) var<uniform> fogDamage: FogDamage;
${FOG_WGSL}
${DISPLAY_WGSL}

@fragment
fn clearMain(in: ScreenPoint) -> @location(0) vec4f {
  return displayed(textureLoad(sceneColor, vec2u(in.clip.xy), 0).rgb);
}
`;
