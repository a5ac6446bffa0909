/** How many texels from the receiver it reads. */
export const CONTACT_REACH = 6;

/**
 * Contact hardening for the fixed filters. Where a wall meets a floor, a filter's outer taps land on the floor beyond
 * the wall, so light leaks in on one side and a dark line runs along the other. No bias cures that.
 *
 * As in adaptive depth bias (Dou and others, 2014), the map is read as planes and not as points. Here the plane is the
 * caster's: the gap between the receiver's plane and a flat caster is linear across the map, and is zero along the
 * line where they meet. The side of that line decides the visibility, to a small part of a texel.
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

// How far in front of the receiver's plane a texel's depth lies. The offset is from the texel that holds the receiver.
fn gapAt(plane: ShadowLookup, offset: vec2f) -> f32 {
  let texel = floor(plane.texel) + 0.5 + offset;
  return plane.depth + dot(plane.slope, texel - plane.texel) - loadLayerTexel(plane.source, plane.viewIndex, texel);
}

// Four corners two texels out, and then the middle.
fn contactStencil(index: u32) -> vec2f {
  return select(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 2.0, vec2f(0.0), index == 4u);
}

// The visibility by the side of the line where a wide, flat caster meets the receiver, and how much that should count.
fn sideOfFlatCaster(plane: ShadowLookup, gaps: array<f32, 5>, toCaster: vec2f, blocked: f32, least: f32) -> vec2f {
  // The caster's plane comes from a block of four texels, far enough toward it to be clear of the line.
  let block = sign(toCaster) * select(3.5, 1.5, blocked > 2.0) + select(vec2f(0.0), vec2f(0.5), toCaster == vec2f(0.0));
  var caster: vec4f;
  for (var i = 0u; i < 4u; i++) { caster[i] = gapAt(plane, block + contactStencil(i) * 0.25); }
  let gradient = vec2f(dot(caster, vec4f(-0.5, 0.5, -0.5, 0.5)), dot(caster, vec4f(-0.5, -0.5, 0.5, 0.5)));
  let middle = dot(caster, vec4f(0.25)) - dot(gradient, block);
  let steepness = length(gradient);
  if (any(caster <= vec4f(least)) || steepness <= least) { return vec2f(0.0); }

  // Where that plane is in front, the map must hold it, and elsewhere no caster. A true edge fails this, and stays soft.
  var misfit = abs(dot(caster, vec4f(1.0, -1.0, -1.0, 1.0)));
  for (var i = 0u; i < 5u; i++) {
    misfit = max(misfit, abs(max(middle + dot(gradient, contactStencil(i)), 0.0) - max(gaps[i], 0.0)));
  }
  let behindLine = (middle + dot(gradient, fract(plane.texel) - 0.5)) / steepness;
  let nearness = 1.0 - smoothstep(CONTACT_FADE.x, CONTACT_FADE.y, abs(behindLine));
  return vec2f(f32(behindLine < 0.0), nearness * (1.0 - smoothstep(0.3, 0.6, misfit / steepness)));
}

// The same from three texels of the nearest face, so that it serves where the face is narrow, curved or at its end.
fn sideOfNearestFace(plane: ShadowLookup, gaps: array<f32, 5>, toCaster: vec2f, least: f32, filtered: f32) -> vec2f {
  // The first blocked texel on the way in from the lit side.
  let inside = gaps[4] > least;
  let stride = sign(toCaster) * select(1.0, -1.0, inside);
  var nearest = vec2f(0.0);
  var gap = gaps[4];
  var found = false;
  for (var i = 1.0; i <= 2.0 && !found; i += 1.0) {
    let next = gapAt(plane, stride * i);
    found = (next > least) != inside;
    if (next > least) {
      nearest = stride * i;
      gap = next;
    }
  }
  if (!found) { return vec2f(0.0); }

  let onward = select(vec2f(1.0), vec2f(-1.0), toCaster < vec2f(0.0));
  let beyond = vec2f(gapAt(plane, nearest + vec2f(onward.x, 0.0)), gapAt(plane, nearest + vec2f(0.0, onward.y)));
  let gradient = select(vec2f(0.0), (beyond - gap) * onward, beyond > vec2f(least));
  let texel = least / CONTACT_MIN_HEIGHT;
  let steepness = max(length(gradient), texel);
  // Leaves and other broken casters fail this: the map must hold nothing well before the face, and something behind it.
  let toReceiver = fract(plane.texel) - 0.5 - nearest;
  var holes = false;
  for (var i = 0u; i < 4u; i++) {
    let onwards = dot(contactStencil(i) - nearest, normalize(toCaster));
    if (onwards < -1.5 && gaps[i] > least) { return vec2f(0.0); }
    holes |= onwards > 0.5 && gaps[i] <= least;
  }
  var drop = -dot(gradient, toReceiver);
  if (!inside) { drop = max(drop, CONTACT_LOW_SLOPE * texel * length(toReceiver)); }
  let before = saturate(1.0 + 4.0 * (drop - gap) / steepness);
  if (before > 0.0) { return vec2f(1.0, before * smoothstep(0.25, 0.4, filtered)); }
  // Behind the face, it must be seen to reach the receiver.
  return vec2f(0.0, f32(inside && !holes) * saturate(2.0 * dot(gradient, sign(toCaster)) / gap - 1.0));
}

// The filter's visibility, or near a contact, the true one.
fn hardenContact(filtered: f32, lookup: ShadowLookup, receiver: Receiver) -> f32 {
  let seen = receiver.position + receiver.toEye * (CONTACT_VIEW_BIAS * lookup.texelSize);
  let plane = locateInShadowMap(lookup.source, lookup.viewIndex, seen, receiver.faceNormal, 0.0);
  let least = CONTACT_MIN_HEIGHT * length(vec3f(plane.slope, depthPerTexelWidth(plane)));

  var gaps: array<f32, 5>;
  var toCaster = vec2f(0.0);
  var blocked = 0.0;
  for (var i = 0u; i < 5u; i++) {
    gaps[i] = gapAt(plane, contactStencil(i));
    if (gaps[i] > least && i < 4u) {
      toCaster += contactStencil(i);
      blocked += 1.0;
    }
  }
  if (blocked == 0.0) { return filtered; }

  let side = sideOfFlatCaster(plane, gaps, toCaster, blocked, least);
  var visibility = filtered;
  if (side.y < 1.0 && blocked < 4.0 && any(toCaster != vec2f(0.0))) {
    let nearest = sideOfNearestFace(plane, gaps, toCaster, least, filtered);
    visibility = mix(filtered, nearest.x, nearest.y);
  }
  return mix(visibility, side.x, side.y);
}
`;
