import type { PixelProgram } from '../pixelProgram.ts';
import { CAUSE_WGSL } from './causeShader.ts';
import { COVERAGE_WGSL } from './coverageShader.ts';
import { EDGE_WGSL } from './edgeShader.ts';
import { pixelRayWgsl, RAY_ENTRIES } from './screenShader.ts';
import { FOOTPRINT_WGSL, TAP_WATCH_WGSL } from './tapShader.ts';

const JUDGE = /* wgsl */ `
// An error beyond this is more than a blur: the pixel has changed sides.
const WRONG_SIDE = 0.6;
// A texel wider than this many pixels shows as a block.
const COARSE_PIXELS = 3.0;
// A step between cascades is marked this many pixels to each side of it.
const STEP_PIXELS = 4.0;

// What the rules give at the judged point, and what they would give if one thing were different.
struct Readings {
  shadow: ShadowSample,
  rightWithFaceNormal: bool,
  // The change in visibility across the end of a cascade, if one is near.
  jump: f32,
}

var<private> readings: Readings;
// The exact ray's visibility, or the coverage behind a fine cut-out.
var<private> trueVisibility: f32;
var<private> judgedByCoverage: bool;

// The camera depth at which two cascades meet within STEP_PIXELS of a point, or zero.
fn nearbyCascadeEnd(receiver: Receiver, lookup: ShadowLookup) -> f32 {
  let slope = length(cross(receiver.faceNormal, frame.cameraForward)) / max(dot(receiver.faceNormal, receiver.toEye), 0.05);
  let band = STEP_PIXELS * pixelFootprint(receiver.position) * slope;
  let start = select(0.0, shadowView(lookup.source, max(lookup.viewIndex, 1u) - 1u).fadeTo, lookup.viewIndex > 0u);
  let end = select(viewOfLookup(lookup).fadeTo, 0.0, isLastShadowView(lookup));
  return select(select(0.0, end, abs(end - receiver.viewZ) < band), start, start > 0.0 && abs(start - receiver.viewZ) < band);
}

// One loop makes all four lookups, because each call is another copy of the rules' filter to compile.
fn readShadows(receiver: Receiver) {
  var cascadeEnd = 0.0;
  var beforeEnd: ShadowSample;
  for (var i = 0u; i < 4u; i++) {
    var variant = receiver;
    if (i == 1u) {
      if (!isBent(receiver)) { continue; }
      variant.normal = receiver.faceNormal;
    } else if (i > 1u) {
      if (cascadeEnd == 0.0) { break; }
      variant.viewZ = cascadeEnd * select(1.00001, 0.99999, i == 2u);
    }
    watchingTaps = i == 0u;
    let shadow = shadowOn(variant);
    let right = abs(shadow.visibility - rayVisibility) <= TOLERANCE;
    if (i == 0u) {
      readings.shadow = shadow;
      if (right || shadow.state != SHADOW_SAMPLED) { break; }
      cascadeEnd = nearbyCascadeEnd(receiver, shadow.lookup);
    } else if (i == 1u) {
      readings.rightWithFaceNormal = right;
    } else if (i == 2u) {
      beforeEnd = shadow;
    } else if (shadow.state == SHADOW_SAMPLED && beforeEnd.state == SHADOW_SAMPLED) {
      readings.jump = abs(shadow.visibility - beforeEnd.visibility);
    }
  }
  rankTapSummaries(readings.shadow.fade);
}

fn judgeEdge(error: f32) -> u32 {
  if (readings.jump > TOLERANCE) { return MARK_STEP; }
  let coarse = mainTaps.lookup.texelSize > COARSE_PIXELS * pixelFootprint(judged.position);
  return select(MARK_PENUMBRA, MARK_TEXELS, error >= WRONG_SIDE && coarse && mainTaps.widest <= FIXED_FILTER_TEXELS);
}

fn judge(receiver: Receiver, behindCutOut: bool) -> u32 {
  readShadows(receiver);
  let shadow = readings.shadow;
  let error = abs(shadow.visibility - rayVisibility);
  let differs = error > TOLERANCE;
  let averted = isAverted(receiver);
  if (shadow.state != SHADOW_SAMPLED || mainTaps.weight == 0.0) { return select(MARK_RIGHT, causeOfNoLookup(shadow), differs); }
  if (!differs && !behindCutOut) { return MARK_RIGHT; }
  if (isLastShadowView(shadow.lookup) && shadow.fade > TOLERANCE) {
    if (!differs) { return MARK_RIGHT; }
    if (rayVisibility == 0.0) { return MARK_RANGE; }
  }

  var selfShadowed = false;
  var nearEdge = false;
  if (differs) {
    let contrary = contraryTexel();
    selfShadowed = rayVisibility == 1.0 && !averted && holdsOwnSurface(contrary);
    nearEdge = !selfShadowed && isNearTrueEdge(contrary.xy, error >= WRONG_SIDE);
  }

  var blockedOrigin = judged.origin;
  if (HAS_CUT_OUTS && (behindCutOut || (crossedCutOut && !nearEdge))) {
    let coverage = measureCoverage(shadow.visibility);
    let faithful = abs(coverage.visibility - shadow.visibility) <= COVERAGE_TOLERANCE;
    judgedByCoverage = behindCutOut && coverage.fine;
    if (judgedByCoverage) {
      trueVisibility = coverage.visibility;
      blockedOrigin = coverage.blockedOrigin;
      if (faithful) { return MARK_RIGHT; }
    }
    nearEdge |= faithful && !selfShadowed && coverage.visibility != rayVisibility;
  }
  if (!judgedByCoverage) {
    if (!differs) { return MARK_RIGHT; }
    if (nearEdge && shadow.visibility < rayVisibility + 1.0 - TOLERANCE) { return judgeEdge(error); }
    if (!nearEdge && (averted || readings.rightWithFaceNormal)) { return MARK_NORMALS; }
  }
  if (shadow.visibility > trueVisibility) {
    let cause = causeOfFalseLight(blockedOrigin);
    // A caster that the map leaves out has no edge to blur, so the rim of its missing shadow is wrong too.
    let leftOut = !averted && (cause == MARK_SIDE || casters[culprit.instance].drawnFaces == 0u);
    return select(cause, judgeEdge(error), nearEdge && !judgedByCoverage && !leftOut);
  }
  if (selfShadowed) { return MARK_ACNE; }
  if (!culprit.found) { culprit = passedHole; }
  return causeOfFalseDark();
}

fn pixelWord(receiver: Receiver, earlier: u32) -> u32 {
  var flags = tracePixel(receiver);
  rayVisibility = f32((flags & WORD_BLOCKED) == 0u);
  trueVisibility = rayVisibility;
  let mark = judge(receiver, (flags & WORD_CUTOUT) != 0u);
  let drawn = readings.shadow.visibility;
  flags |= select(0u, WORD_TOOLIT, drawn > trueVisibility) | select(0u, WORD_COVERAGE, judgedByCoverage);
  keepDetails(receiver, mark | flags, vec4f(drawn, trueVisibility, mainTaps.lookup.texelSize, readings.jump));
  return mark | flags;
}
`;

/**
 * Compares each pixel's visibility with the truth, and where they differ, looks for a true edge and then for the cause.
 * Of the rules it knows only their views and the taps that they report. `verdicts.ts` reads its details.
 */
export const judgeProgram = (cutOuts: boolean): PixelProgram => ({
  name: cutOuts ? 'truth with cut-outs' : 'truth',
  onShadowTap: TAP_WATCH_WGSL,
  entries: RAY_ENTRIES,
  wgsl: () => [pixelRayWgsl(cutOuts), FOOTPRINT_WGSL, EDGE_WGSL, COVERAGE_WGSL, CAUSE_WGSL, JUDGE].join('\n'),
});
