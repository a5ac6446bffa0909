/** How many texels from the receiver it reads. */
export const CONTACT_REACH = 6;

/**
 * Contact hardening for the fixed filters. Where a wall meets a floor, a filter's outer taps land on the floor beyond
 * the wall, so light leaks in on one side and a dark line runs along the other. No bias cures that.
 *
 * As in adaptive depth bias (Dou and others, 2014), the map is read as planes and not as points. Here the plane is the
 * caster's: the gap between the receiver's plane and a flat caster is linear across the map, and is zero along the
 * line where they meet. The side of that line decides the visibility, to a small part of a texel.
 *
 * It is written with vectors and few branches, which a driver compiles far more quickly than loops over single texels.
 */
export const SHADOW_CONTACT_WGSL = /* wgsl */ `
// All in texels. A stored point this far above the receiver's plane is a caster, and not the receiver's own rounding.
const CONTACT_MIN_HEIGHT = 0.25;
// The filter takes over again between these distances from the line of contact. The 5 × 5 kernel ends at the first.
const CONTACT_FADE = vec2f(3.0, 4.5);
// A point is judged this much nearer the eye, like the view bias of Majercik and others (2021). Nothing stands between
// them, so this keeps a point at the very foot of a sheet on the side that is seen.
const CONTACT_VIEW_BIAS = 0.5;
// A caster that is lower than this many times its distance is taken to stand on the receiver, like a step or a kerb.
const CONTACT_LOW_SLOPE = 4.0;

// Four corners about a texel, two texels out.
const STENCIL_X = vec4f(-2.0, 2.0, -2.0, 2.0);
const STENCIL_Y = vec4f(-2.0, -2.0, 2.0, 2.0);

// The gaps at those corners, and at the middle.
struct Gaps {
  corners: vec4f,
  middle: f32,
}

// How far in front of the receiver's plane four texels' depths lie. The offsets are from the texel that holds the receiver.
fn gapsAt(plane: ShadowLookup, offsetX: vec4f, offsetY: vec4f) -> vec4f {
  let x = floor(plane.texel.x) + 0.5 + offsetX;
  let y = floor(plane.texel.y) + 0.5 + offsetY;
  let rise = plane.slope.x * (x - plane.texel.x) + plane.slope.y * (y - plane.texel.y);
  return plane.depth + rise - loadLayerTexels(plane.source, plane.viewIndex, x, y);
}

// The visibility by the side of the line where a wide, flat caster meets the receiver, and how much that should count.
fn sideOfFlatCaster(plane: ShadowLookup, gaps: Gaps, toCaster: vec2f, blocked: f32, least: f32) -> vec2f {
  // The caster's plane comes from a block of four texels, far enough toward it to be clear of the line.
  let block = sign(toCaster) * select(3.5, 1.5, blocked > 2.0) + select(vec2f(0.0), vec2f(0.5), toCaster == vec2f(0.0));
  let caster = gapsAt(plane, block.x + STENCIL_X * 0.25, block.y + STENCIL_Y * 0.25);
  let gradient = vec2f(dot(caster, STENCIL_X * 0.25), dot(caster, STENCIL_Y * 0.25));
  let middle = dot(caster, vec4f(0.25)) - dot(gradient, block);
  let steepness = length(gradient);

  // Where that plane is in front, the map must hold it, and elsewhere no caster. A true edge fails this, and stays soft.
  let corners = abs(max(middle + (gradient.x * STENCIL_X + gradient.y * STENCIL_Y), vec4f(0.0)) - max(gaps.corners, vec4f(0.0)));
  let twist = abs(dot(caster, vec4f(1.0, -1.0, -1.0, 1.0)));
  let misfits = max(max(corners.xy, corners.zw), vec2f(twist, abs(max(middle, 0.0) - max(gaps.middle, 0.0))));
  let behindLine = (middle + dot(gradient, fract(plane.texel) - 0.5)) / steepness;
  let nearness = 1.0 - smoothstep(CONTACT_FADE.x, CONTACT_FADE.y, abs(behindLine));
  let side = vec2f(f32(behindLine < 0.0), nearness * (1.0 - smoothstep(0.3, 0.6, max(misfits.x, misfits.y) / steepness)));
  return select(vec2f(0.0), side, all(caster > vec4f(least)) & (steepness > least));
}

// The same from three texels of the nearest face, so that it serves where the face is narrow, curved or at its end.
fn sideOfNearestFace(plane: ShadowLookup, gaps: Gaps, toCaster: vec2f, least: f32, filtered: f32) -> vec2f {
  // The first blocked texel on the way in from the lit side, within two strides.
  let inside = gaps.middle > least;
  let stride = sign(toCaster) * select(1.0, -1.0, inside);
  let ahead = gapsAt(plane, stride.x * vec2f(1.0, 2.0).xyxy, stride.y * vec2f(1.0, 2.0).xyxy).xy;
  let crossed = (ahead > vec2f(least)) != vec2(inside);
  let reached = (ahead > vec2f(least)) & vec2(true, !crossed.x);
  let nearest = stride * select(f32(reached.x), 2.0, reached.y);
  let gap = select(select(gaps.middle, ahead.x, reached.x), ahead.y, reached.y);

  let onward = select(vec2f(1.0), vec2f(-1.0), toCaster < vec2f(0.0));
  let beyond = gapsAt(plane, nearest.x + vec2f(onward.x, 0.0).xyxy, nearest.y + vec2f(0.0, onward.y).xyxy).xy;
  let gradient = select(vec2f(0.0), (beyond - gap) * onward, beyond > vec2f(least));
  let texel = least / CONTACT_MIN_HEIGHT;
  let steepness = max(length(gradient), texel);
  // Leaves and other broken casters fail this: the map must hold nothing well before the face, and something behind it.
  let toward = normalize(toCaster);
  let onwards = (STENCIL_X - nearest.x) * toward.x + (STENCIL_Y - nearest.y) * toward.y;
  let cluttered = any((onwards < vec4f(-1.5)) & (gaps.corners > vec4f(least)));
  let holes = any((onwards > vec4f(0.5)) & (gaps.corners <= vec4f(least)));

  let toReceiver = fract(plane.texel) - 0.5 - nearest;
  let slide = -dot(gradient, toReceiver);
  let drop = select(max(slide, CONTACT_LOW_SLOPE * texel * length(toReceiver)), slide, inside);
  let before = saturate(1.0 + 4.0 * (drop - gap) / steepness);
  // Behind the face, it must be seen to reach the receiver.
  let behind = f32(inside & !holes) * saturate(2.0 * dot(gradient, sign(toCaster)) / gap - 1.0);
  let side = select(vec2f(0.0, behind), vec2f(1.0, before * smoothstep(0.25, 0.4, filtered)), before > 0.0);
  return select(vec2f(0.0), side, any(crossed) & !cluttered);
}

// The filter's visibility, or near a contact, the true one.
fn hardenContact(filtered: f32, lookup: ShadowLookup, receiver: Receiver) -> f32 {
  let seen = receiver.position + receiver.toEye * (CONTACT_VIEW_BIAS * lookup.texelSize);
  let plane = locateInShadowMap(lookup.source, lookup.viewIndex, seen, receiver.faceNormal, 0.0);
  let least = CONTACT_MIN_HEIGHT * length(vec3f(plane.slope, depthPerTexelWidth(plane)));

  let gaps = Gaps(gapsAt(plane, STENCIL_X, STENCIL_Y), gapsAt(plane, vec4f(0.0), vec4f(0.0)).x);
  let hidden = vec4f(gaps.corners > vec4f(least));
  let toCaster = vec2f(dot(hidden, STENCIL_X), dot(hidden, STENCIL_Y));
  let blocked = dot(hidden, vec4f(1.0));
  if (blocked == 0.0) { return filtered; }

  let side = sideOfFlatCaster(plane, gaps, toCaster, blocked, least);
  var nearest = vec2f(0.0);
  if ((side.y < 1.0) & any(toCaster != vec2f(0.0))) { nearest = sideOfNearestFace(plane, gaps, toCaster, least, filtered); }
  return mix(mix(filtered, nearest.x, nearest.y), side.x, side.y);
}
`;
