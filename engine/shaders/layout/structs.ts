import {
  CLASSIC_LAYER_COUNT,
  LAYER_BLENDS,
  MIPMAP_FILTERS,
  STANDARD_MAPS,
  TEXTURE_WRAPS,
} from '../../scene/material.ts';
import { LIGHT_TYPES } from '../../scene/schema.ts';
import { layOutStructs } from './structLayout.ts';

/** How many depth arrays are bound. */
export const SHADOW_SLOTS = 8;
/** The stride of the table of views, from one source to the next. */
export const MAX_SOURCE_VIEWS = 8;
export const INSTANCE_FLAGS = { casts: 1, receives: 2 } as const;

/** Declares `PREFIX_NAME` for each name, as its index. */
export function wgslEnum(prefix: string, names: readonly string[]): string {
  const constant = (name: string): string =>
    name
      .replace(/([a-z])([A-Z])/g, '$1_$2')
      .replaceAll('-', '_')
      .toUpperCase();
  return names.map((name, index) => `const ${prefix}_${constant(name)} = ${index}u;`).join('\n');
}

/** Every position on the GPU is relative to `Frame.origin`, which keeps floats precise far from the world's origin. */
const LAYOUTS = /* wgsl */ `
struct Frame {
  origin: vec3f,
  lightCount: u32,
  ambient: vec3f,
  // Whether instances carry their own light lists. Otherwise each gets every light.
  listsPerEntity: u32,
  // The camera that drives the shadows, which need not be the one looked through.
  cameraPosition: vec3f,
  debugView: u32,
  cameraForward: vec3f,
  debugLight: u32,
  fogColor: vec3f,
  fogDensity: f32,
  fogAnisotropy: f32,
  fogShadowStrength: f32,
  fogDistance: f32,
  fogSteps: u32,
  toneMapped: u32,
}

struct View {
  clipFromWorld: mat4x4f,
  eye: vec3f,
  perspective: u32,
  forward: vec3f,
  // A pixel's width in metres; if perspective, at one metre along the axis.
  pixelSize: f32,
  right: vec3f,
  near: f32,
  up: vec3f,
  far: f32,
  size: vec2f,
  // The pixel of the whole view that the target starts at.
  corner: vec2f,
  showsMirrors: u32,
  // In a shadow map: the inset of its Casting.
  casterInset: f32,
  headlight: u32,
  // The camera's view hides the points on this plane's positive side.
  cutaway: vec4f,
}

struct Light {
  position: vec3f,
  range: f32,
  direction: vec3f,
  kind: u32,
  radiance: vec3f,
  // Its source index, or -1 without a map.
  shadowSource: i32,
  cookieRight: vec3f,
  // -1 without a cookie.
  cookieLayer: i32,
  cookieUp: vec3f,
  cosOuter: f32,
  cookieScale: vec2f,
  cookieOffset: vec2f,
  coneScale: f32,
}

struct Instance {
  // The three rows of an affine matrix, so that a position multiplies from the left.
  worldFromLocal: mat3x4f,
  color: vec4f,
  emission: vec3f,
  // INSTANCE_FLAGS, and from bit 8 the length of the light list.
  flags: u32,
  // Eight submitted indices, sixteen bits each.
  lights: vec4u,
}

struct TextureUse {
  // The two columns of a 2 × 2 matrix.
  uvMatrix: vec4f,
  uvOffset: vec2f,
  uvSet: u32,
  wrap: u32,
  blend: u32,
  gain: f32,
  present: u32,
  wrapV: u32,
  magFilter: u32,
  minFilter: u32,
  mipmapFilter: u32,
}

struct Material {
  // Below zero where nothing is cut out.
  alphaCutoff: f32,
  blended: u32,
  twoSided: u32,
  specular: f32,
  shininess: f32,
  metallic: f32,
  roughness: f32,
  normalScale: f32,
  occlusionStrength: f32,
  mirror: f32,
  @align(16) layers: array<TextureUse, ${CLASSIC_LAYER_COUNT}>,
  maps: array<TextureUse, ${STANDARD_MAPS.length}>,
}

// A cascade, a spot light's map or a cube face, whatever the rules. All zeros is a source with no map.
struct ShadowView {
  eye: vec3f,
  near: f32,
  right: vec3f,
  far: f32,
  up: vec3f,
  perspective: u32,
  forward: vec3f,
  texelSize: f32,
  // As in a Frustum.
  centre: vec2f,
  halfSize: vec2f,
  // Its viewport, in texels.
  corner: vec2f,
  size: vec2f,
  slot: u32,
  layer: u32,
  // Cascades only: the camera depths at which it starts to fade, and ends.
  fadeFrom: f32,
  fadeTo: f32,
  parameters: mat2x4f,
  // The rest is the same in all of a source's views.
  tint: vec3f,
  strength: f32,
  viewCount: u32,
}

struct Emitter {
  worldFromLocal: mat3x4f,
  color: vec4f,
  emission: vec3f,
  time: f32,
  lifetime: f32,
  speed: f32,
  cosSpread: f32,
  gravity: f32,
  size: f32,
  receivesShadows: u32,
}
`;

/** Offsets and sizes, read from the WGSL itself. */
export const STRUCTS = layOutStructs(LAYOUTS);

export const STRUCTS_WGSL = /* wgsl */ `
const PI = 3.14159265;
const INSTANCE_CASTS = ${INSTANCE_FLAGS.casts}u;
const INSTANCE_RECEIVES = ${INSTANCE_FLAGS.receives}u;
${wgslEnum('LIGHT', LIGHT_TYPES)}
${wgslEnum('WRAP', TEXTURE_WRAPS)}
${wgslEnum('SAMPLE', MIPMAP_FILTERS)}
${wgslEnum('BLEND', LAYER_BLENDS)}
${wgslEnum('MAP', STANDARD_MAPS)}
${LAYOUTS}

// One repeating sampler serves every texture, so the other wrap modes are applied to the coordinates. The inset is
// half a texel, which keeps a bilinear tap from reaching the opposite edge.
fn wrapCoordinates(how: TextureUse, uv: vec2f, inset: vec2f) -> vec2f {
  let wraps = vec2u(how.wrap, how.wrapV);
  let folded = select(uv, 1.0 - abs(2.0 * fract(uv * 0.5) - 1.0), wraps == vec2u(WRAP_MIRROR));
  return select(clamp(folded, inset, 1.0 - inset), uv, wraps == vec2u(WRAP_REPEAT));
}
`;
