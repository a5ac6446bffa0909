import { bindingHeader, frameSlots, GROUP, INSTANCE_SLOTS } from '../layout/bindings.ts';
import { STRUCTS_WGSL } from '../layout/structs.ts';

/**
 * From a mesh's space to the view's. Programs that must agree to the bit mark their position invariant, which stops a
 * compiler from fusing multiplies and adds, so they are fused here.
 */
export const POSITIONS_WGSL = /* wgsl */ `
fn placeInWorld(position: vec3f, instance: u32) -> vec3f {
  let axes = transpose(instances[instance].worldFromLocal);
  return fma(axes[2], position.zzz, fma(axes[0], position.xxx, axes[1] * position.y)) + axes[3];
}

// SwiftShader misdraws a triangle with a corner exactly in the eye's plane, which scenes of round numbers often have.
// That corner is cut off by the near plane wherever it lies, so it is moved just behind the eye.
fn clipPosition(position: vec3f) -> vec4f {
  let axes = view.clipFromWorld;
  let clip = fma(axes[2], position.zzzz, fma(axes[0], position.xxxx, axes[1] * position.y)) + axes[3];
  let least = 1e-6 * (abs(clip.x) + abs(clip.y));
  return vec4f(clip.xyz, select(clip.w, -least, abs(clip.w) < least && view.perspective != 0u));
}
`;

/** The same for vertex pulling, with the geometry's positions at a binding of group 1. */
export const pulledPositionsWgsl = (binding: number): string => /* wgsl */ `
${POSITIONS_WGSL}
@group(${GROUP.material}) @binding(${binding}) var<storage, read> positions: array<f32>;

fn worldPosition(vertex: u32, instance: u32) -> vec3f {
  return placeInWorld(vec3f(positions[vertex * 3u], positions[vertex * 3u + 1u], positions[vertex * 3u + 2u]), instance);
}
`;

/** Casters with no cut-out need only their positions. */
export const SOLID_CASTER_WGSL = /* wgsl */ `
${STRUCTS_WGSL}
${bindingHeader([...frameSlots(false), ...INSTANCE_SLOTS])}
${POSITIONS_WGSL}

@vertex
fn vertexMain(@location(0) position: vec3f, @location(1) instance: u32) -> @builtin(position) vec4f {
  return clipPosition(placeInWorld(position, instance));
}
`;
