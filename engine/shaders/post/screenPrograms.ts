/** One triangle over the whole target, at the far depth of a shadow map. */
export const SCREEN_VERTEX_WGSL = /* wgsl */ `
struct ScreenPoint {
  @builtin(position) clip: vec4f,
  @location(0) uv: vec2f,
}

@vertex
fn screenVertex(@builtin(vertex_index) index: u32) -> ScreenPoint {
  let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
  return ScreenPoint(vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 1.0, 1.0), uv);
}
`;

/** One triangle over the whole target, at the far depth of the picture, whose depth is reversed. */
export const ERASE_VIEW_DEPTH_WGSL = /* wgsl */ `
@vertex
fn farVertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn noColor() -> @location(0) vec4f {
  return vec4f(0.0);
}
`;

/** Copies a picture to a target of the same size, or resamples an image: into a mip level, or into a cookie, where transparent is black. */
export const COPY_WGSL = /* wgsl */ `
${SCREEN_VERTEX_WGSL}
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var resampler: sampler;

@fragment
fn copyMain(in: ScreenPoint) -> @location(0) vec4f {
  return textureLoad(image, vec2u(in.clip.xy), 0);
}

@fragment
fn resampleMain(in: ScreenPoint) -> @location(0) vec4f {
  return textureSample(image, resampler, in.uv);
}

@fragment
fn cookieMain(in: ScreenPoint) -> @location(0) vec4f {
  let texel = textureSample(image, resampler, in.uv);
  return vec4f(texel.rgb * texel.a, 1.0);
}
`;
