import { wgslEnum } from '../../shaders/layout/structs.ts';
import type { PixelProgram } from '../pixelProgram.ts';
import { TRUTH_MARKS, UNDECIDED, WORD } from './marks.ts';
import { rayWgsl } from './rayShader.ts';

/** The exact ray from a pixel, which both of the judge's programs start with. */
export const pixelRayWgsl = (cutOuts: boolean): string => /* wgsl */ `
${rayWgsl(cutOuts)}
${wgslEnum('MARK', TRUTH_MARKS)}
${Object.entries(WORD)
  .map(([name, bits]) => `const WORD_${name.toUpperCase()} = ${bits}u;`)
  .join('\n')}

// Visibility within this of the ray's is right.
const TOLERANCE = 0.1;
// Rays start this share of their distance from the eye above the surface: a twentieth of a pixel at 1080 rows.
const RAY_LIFT = 4e-5;
// The cosine of 12°. Smooth shading of a finely divided surface stays within it.
const BENT_NORMAL = 0.978;

struct JudgedPoint {
  position: vec3f,
  faceNormal: vec3f,
  toEye: vec3f,
  // Rays start here, \`lift\` metres off the surface.
  origin: vec3f,
  lift: f32,
}

var<private> judged: JudgedPoint;
// The caster that the verdict is about.
var<private> culprit: CasterHit;
var<private> culpritPosition: vec3f;

fn blame(hit: CasterHit, ray: TruthRay) {
  culprit = hit;
  culpritPosition = ray.origin + ray.direction * hit.along;
}

fn directionToJudgedLight(point: vec3f) -> vec3f {
  return incident(job.light, point).toLight;
}

// Its lengths are metres.
fn rayToJudgedLight(origin: vec3f) -> TruthRay {
  let end = select(distance(lights[job.light].position, origin), 1e30, lights[job.light].kind == LIGHT_DIRECTIONAL);
  return TruthRay(origin, directionToJudgedLight(origin), 0.0, end, ANY_HIT, false);
}

fn isBent(receiver: Receiver) -> bool {
  return dot(receiver.normal, receiver.faceNormal) < BENT_NORMAL;
}

// At the terminator of a smooth surface, the shading normal still faces the light where the triangle does not.
fn isAverted(receiver: Receiver) -> bool {
  return dot(receiver.faceNormal, directionToJudgedLight(receiver.position)) < FAINTEST_FACING;
}

// The figures are the drawn and true visibilities, a texel's width and the jump between cascades.
fn keepDetails(receiver: Receiver, word: u32, figures: vec4f) {
  pixelDetails = array(
    vec4f(receiver.position, receiver.viewZ),
    vec4f(culpritPosition, culprit.alpha),
    vec4f(f32(word & ~WORD_DEPTH), f32(receiver.instance), select(-1.0, f32(culprit.instance), culprit.found), 0.0),
    figures,
  );
}

// Returns the bits of a word that depend on the geometry alone.
fn tracePixel(receiver: Receiver) -> u32 {
  let lift = RAY_LIFT * viewScale(receiver.position) + casters[receiver.instance].rounding;
  judged = JudgedPoint(receiver.position, receiver.faceNormal, receiver.toEye, receiver.position + receiver.faceNormal * lift, lift);
  let ray = rayToJudgedLight(judged.origin);
  let hit = traceCasters(ray);
  if (hit.found) { blame(hit, ray); } else { blame(passedHole, ray); }
  let veiled = !hit.found && passedHole.alpha > TOLERANCE && casters[passedHole.instance].blended != 0u;
  let flags = select(0u, WORD_BLOCKED, hit.found) | select(0u, WORD_CUTOUT, crossedCutOut) | select(0u, WORD_VEILED, veiled);
  return WORD_TRACED | flags | (bitcast<u32>(max(receiver.viewZ, 0.0)) & WORD_DEPTH);
}
`;

const SCREEN = /* wgsl */ `
fn pixelWord(receiver: Receiver, earlier: u32) -> u32 {
  if (isAverted(receiver) && !isBent(receiver)) { return MARK_UNTESTED; }
  var word = earlier & ~(WORD_MARK | WORD_TOOLIT | WORD_COVERAGE);
  if (word == 0u) { word = tracePixel(receiver); }
  let shadow = shadowOn(receiver);
  let truth = f32((word & WORD_BLOCKED) == 0u);
  word |= select(${UNDECIDED}u, MARK_RIGHT, abs(shadow.visibility - truth) <= TOLERANCE && (word & WORD_CUTOUT) == 0u);
  keepDetails(receiver, word, vec4f(shadow.visibility, truth, shadow.lookup.texelSize, 0.0));
  return word;
}
`;

const STORAGE = { buffer: { type: 'read-only-storage' } } as const;
export const RAY_ENTRIES: PixelProgram['entries'] = [
  ...[STORAGE, STORAGE, STORAGE, STORAGE],
  { texture: { viewDimension: '2d-array' } },
];

/** Passes the pixels that plainly agree with their rays. Most do, and the full judge is several times slower even on those. */
export const screenProgram = (cutOuts: boolean): PixelProgram => ({
  name: cutOuts ? 'screening with cut-outs' : 'screening',
  entries: RAY_ENTRIES,
  wgsl: () => pixelRayWgsl(cutOuts) + SCREEN,
});
