/** Says why a pixel is wrong, once no true edge has excused it. */
export const CAUSE_WGSL = /* wgsl */ `
// A bias of more texels than this along the ray is enough to part a shadow from its caster. Less only lets light leak.
const DETACHING_TEXELS = 3.0;

fn alphaCause(instance: u32) -> u32 {
  return select(MARK_CUT_OUT, MARK_TRANSPARENT, casters[instance].blended != 0u);
}

// Whether a texel holds the receiver's own surface, and not something that stands over it.
fn holdsOwnSurface(texel: vec3f) -> bool {
  let offset = unprojectShadowTexel(viewOfLookup(mainTaps.lookup), texel.xy, texel.z) - judged.position;
  let run = min(length(offset), 2.0 * FIXED_FILTER_TEXELS * mainTaps.lookup.texelSize);
  return dot(offset, judged.faceNormal) < SAME_SURFACE_SLOPE * run;
}

fn causeOfNoLookup(shadow: ShadowSample) -> u32 {
  if (shadow.state == SHADOW_NO_MAP) { return MARK_NO_MAP; }
  if (shadow.state != SHADOW_OUTSIDE_MAP) { return MARK_RANGE; }
  let map = shadowView(u32(lights[job.light].shadowSource), shadow.lookup.viewIndex);
  let metres = dot(judged.position - map.eye, map.forward);
  if (metres < map.near && (map.perspective == 0u || metres > 0.0)) { return MARK_NEAR; }
  // Within its range, a point light's faces leave nothing out but a seam.
  return select(MARK_RANGE, MARK_LEAK, lights[job.light].kind == LIGHT_POINT && metres <= map.far);
}

// The ray from \`origin\` is blocked, so a map should hold the caster that is nearest the light.
fn causeOfFalseLight(origin: vec3f) -> u32 {
  let lookup = mainTaps.lookup;
  let map = viewOfLookup(lookup);
  if (any(abs(mainTaps.worstTap / map.size - 0.5) > vec2f(0.5))) { return MARK_LEAK; }

  let whole = rayToJudgedLight(origin);
  let own = withoutBias(lookup);
  let depthPerMetre = max(-dot(whole.direction, map.forward), 1e-6);
  // A face that lies in the near plane may fall on either side of it.
  let toNearPlane = min((0.99999 * own.metres - 1.01 * map.near) / depthPerMetre, whole.end);
  // The last face before the near plane, the last one there that the map draws, and such a face beyond the plane.
  var hits: array<CasterHit, 3>;
  for (var i = 0u; i < 3u; i++) {
    let span = select(vec2f(0.0, toNearPlane), vec2f(max(toNearPlane, 0.0), whole.end), i == 2u);
    hits[i] = traceCasters(TruthRay(origin, whole.direction, span.x, span.y, FURTHEST_HIT, i > 0u));
  }
  let last = hits[0];
  let drawn = hits[1];
  if (hits[2].found || !last.found) {
    if (hits[2].found) { blame(hits[2], whole); }
    return MARK_NEAR;
  }
  if (!drawn.found) {
    blame(last, whole);
    return select(MARK_SIDE, MARK_TRANSPARENT, casters[last.instance].drawnFaces == 0u);
  }
  blame(drawn, whole);
  if (length(lookupShift(lookup)) > MAX_LOOKUP_SHIFT + mainTaps.widest) { return MARK_DETACHED; }

  // How far along the ray the biases have moved the lookup, and how much further a tap that follows the surface gets.
  let bias = (own.metres - lookup.metres) / depthPerMetre;
  let facing = max(dot(whole.direction, judged.faceNormal), FAINTEST_FACING);
  let slack = (mainTaps.widest + TAP_REACH) * lookup.texelSize / facing;
  let detaching = DETACHING_TEXELS * lookup.texelSize;
  if (bias > detaching && bias + slack > last.along) { return MARK_DETACHED; }
  if (bias + slack < drawn.along && casters[drawn.instance].alphaCutoff >= 0.0) { return alphaCause(drawn.instance); }
  // Some rules bias the caster and not the lookup. Then the texel under the lookup is itself too deep.
  let steppedOver = lookup.depth <= loadShadowTexel(map, lookup.texel);
  return select(MARK_LEAK, MARK_DETACHED, steppedOver && drawn.along == last.along && last.along > detaching + slack);
}

fn causeOfFalseDark() -> u32 {
  if (length(lookupShift(mainTaps.lookup)) > MAX_LOOKUP_SHIFT + mainTaps.widest) { return MARK_DETACHED; }
  if (passedHole.found) { return alphaCause(passedHole.instance); }
  // The filter's taps have landed on a wall that stands beside the point.
  if (metWall.found) {
    culprit = metWall;
    culpritPosition = metWallAt;
  }
  return MARK_ACNE;
}
`;
