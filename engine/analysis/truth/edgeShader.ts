/** Looks for a true edge within the filter's reach, by walking over the surface and tracing rays from where it gets to. */
export const EDGE_WGSL = /* wgsl */ `
// A bilinear tap reads texels up to √2 away.
const TAP_REACH = 1.5;
// A rasteriser rounds corners by up to 1/16 of a texel or pixel, so what it draws may lie that far from where rays find it.
const RASTER_SLACK = 0.125;
const GUIDED_SAMPLES = 4u;
const RING_SAMPLES = 8u;
const MAX_WALK_LEGS = 3u;

// The first caster that a walk ran into, and where.
var<private> metWall: CasterHit;
var<private> metWallAt: vec3f;

// Goes from the judged point toward a goal, and never through a caster. Where the surface bends up into the way,
// it follows the bend to the goal's ray of light, if the light can reach that side.
fn walkOverSurface(firstGoal: vec3f) -> vec3f {
  // A pixel at the foot of a wall may have been rounded into it, and the way to the eye leads out.
  var end = judged.origin + judged.toEye * (2.0 * RASTER_SLACK * pixelFootprint(judged.position));
  var goal = firstGoal;
  var normal = judged.faceNormal;
  var onPlane = judged.origin;
  for (var leg = 0u; leg < MAX_WALK_LEGS; leg++) {
    goal = landOnPlane(goal, onPlane, normal);
    let way = goal - end;
    let hit = traceCasters(TruthRay(end, way, 0.0, 1.0, NEAREST_HIT, false));
    if (!hit.found) { return goal; }
    normal = normalize(faceForward(hit.normal, way, hit.normal));
    end += way * hit.along + (normal - normalize(way)) * (0.5 * judged.lift);
    onPlane = end;
    if (!metWall.found && dot(normal, judged.faceNormal) < 0.9) {
      metWall = hit;
      metWallAt = end;
    }
    if (dot(normal, directionToJudgedLight(end)) < FAINTEST_FACING) { break; }
  }
  return end;
}

// The first samples lie about the texel that contradicts the ray, which finds an edge however thin its caster is.
// The rest go round the rim of the filter. Only an edge under its middle can put a pixel on the wrong side.
fn isNearTrueEdge(contrary: vec2f, wrongSide: bool) -> bool {
  let lookup = mainTaps.lookup;
  let axes = texelAxes(lookup);
  let shift = limitLength(lookupShift(lookup), MAX_LOOKUP_SHIFT);
  let toContrary = contrary - lookup.texel;
  let heading = atan2(toContrary.y, toContrary.x + 1e-9);
  for (var i = 0u; i < GUIDED_SAMPLES + RING_SAMPLES; i++) {
    let guided = i < GUIDED_SAMPLES;
    let turn = heading + 2.0 * PI * select(f32(i - GUIDED_SAMPLES) / f32(RING_SAMPLES), f32(i) / f32(GUIDED_SAMPLES), guided);
    let outward = vec2f(cos(turn), sin(turn));
    let offset = select(outward * (select(mainTaps.widest, 0.0, wrongSide) + TAP_REACH), toContrary + outward * RASTER_SLACK, guided);
    let end = walkOverSurface(judged.origin + axes * (shift + offset));
    if (f32(!traceCasters(rayToJudgedLight(end)).found) != rayVisibility) { return true; }
  }
  return false;
}
`;
