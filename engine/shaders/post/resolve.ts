import { bindingHeader, frameSlots, GROUP } from '../layout/bindings.ts';
import { layOutStructs } from '../layout/structLayout.ts';
import { STRUCTS_WGSL } from '../layout/structs.ts';
import { DISPLAY_WGSL } from './finish.ts';

/** A workgroup covers a square of this many pixels a side. */
export const RESOLVE_TILE = 16;

const LAYOUT = /* wgsl */ `
struct Resolve {
  // The left, top, right and bottom of the pixels to write.
  rect: vec4f,
  background: vec3f,
  // Set when the colours were not cleared: a sample that is still at the far depth then shows the background.
  fillsBackground: u32,
}
`;

export const RESOLVE = layOutStructs(LAYOUT).Resolve;

/** A custom MSAA resolve: averages each pixel's four samples into linear light, or straight into the finished picture. */
export const resolveWgsl = (format: GPUTextureFormat, finished: boolean): string => /* wgsl */ `
${STRUCTS_WGSL}
${bindingHeader(frameSlots(false))}
${LAYOUT}
${DISPLAY_WGSL}
@group(${GROUP.material}) @binding(0) var samples: texture_multisampled_2d<f32>;
@group(${GROUP.material}) @binding(1) var depths: texture_depth_multisampled_2d;
@group(${GROUP.material}) @binding(2) var output: texture_storage_2d<${format}, write>;
@group(${GROUP.material}) @binding(3) var<uniform> resolve: Resolve;

@compute @workgroup_size(${RESOLVE_TILE}, ${RESOLVE_TILE})
fn main(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy + vec2u(resolve.rect.xy);
  if (any(pixel >= vec2u(resolve.rect.zw))) { return; }
  var sum = vec3f(0.0);
  for (var i = 0u; i < 4u; i++) {
    let empty = resolve.fillsBackground != 0u && textureLoad(depths, pixel, i) == 0.0;
    sum += select(textureLoad(samples, pixel, i).rgb, quantizeToF16(resolve.background), empty);
  }
  // Rounded as the 16-bit target of the GPU's own resolve would round it.
  let light = quantizeToF16(sum * 0.25);
  textureStore(output, pixel, ${finished ? 'displayed(light)' : 'vec4f(light, 1.0)'});
}
`;
