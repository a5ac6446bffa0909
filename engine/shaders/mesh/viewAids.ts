import { bindingHeader, frameSlots, INSTANCE_SLOTS } from '../layout/bindings.ts';
import { STRUCTS_WGSL } from '../layout/structs.ts';
import { POSITIONS_WGSL } from './positions.ts';

/** The linear value of a white surface that faces the headlight. It is low enough to leave shadows readable. */
const HEADLIGHT = 0.45;
/** Edges are drawn this share of their depth nearer, so that they win the depth test against their own triangles. */
const EDGE_LIFT = 0.004;

export const VIEW_AIDS_WGSL = /* wgsl */ `
fn isPastCutaway(position: vec3f) -> bool {
  return dot(view.cutaway, vec4f(position, 1.0)) > 0.0;
}

fn headlightTerm(color: vec3f, normal: vec3f, toEye: vec3f) -> vec3f {
  // Black and lightmapped surfaces are lit as a dark grey, or they would stay invisible.
  return select(0.0, ${HEADLIGHT}, view.headlight != 0u) * max(color, vec3f(0.06)) * (0.2 + 0.8 * abs(dot(normal, toEye)));
}
`;

/** Lines take no depth bias in WebGPU, so each end is moved along its own line of sight. */
export const WIREFRAME_WGSL = /* wgsl */ `
${STRUCTS_WGSL}
${bindingHeader([...frameSlots(false), ...INSTANCE_SLOTS])}
${POSITIONS_WGSL}
${VIEW_AIDS_WGSL}

struct EdgePoint {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
}

@vertex
fn vertexMain(@location(0) local: vec3f, @location(1) instance: u32) -> EdgePoint {
  let position = placeInWorld(local, instance);
  let away = select(view.forward * (view.pixelSize * view.size.y), position - view.eye, view.perspective != 0u);
  return EdgePoint(clipPosition(position - away * ${EDGE_LIFT}), position);
}

@fragment
fn edgeMain(in: EdgePoint) -> @location(0) vec4f {
  if (isPastCutaway(in.position)) { discard; }
  return vec4f(0.02, 0.42, 0.6, 0.75);
}
`;
