import { frustumPoint } from '../../math/frustum.ts';
import type { Vec3 } from '../../math/vectors.ts';
import { add, dot, scaled, subtract, transformPoint } from '../../math/vectors.ts';
import type { DrawnFrame } from '../../render/frame/drawnFrame.ts';
import type { Renderer } from '../../render/renderer.ts';
import { InputError } from '../../scene/inputError.ts';
import type { Light } from '../../scene/schema.ts';
import { explainVerdict } from '../../shadows/planner.ts';
import { rulesOf } from '../../shadows/rules/registry.ts';
import { Inspection } from '../inspection.ts';
import { named } from '../sightings.ts';
import { prepareJudge } from '../truth/judge.ts';
import type { Verdict } from '../truth/verdicts.ts';
import { BLACK, partsByIsolation, partsFromTerms, scaleParts } from './colorParts.ts';
import { explainShadow } from './explainShadow.ts';
import { explainUnreached } from './findings.ts';
import { readLookups } from './lookups.ts';
import { surfaceNotes } from './notes.ts';
import { FINDING_CAUSES } from './problem.ts';
import { castRay } from './ray.ts';
import { isLegacy, type Pixel, type Receiver, readReceiver, xyz } from './receiver.ts';
import type { PixelProbe, ProbedLight } from './result.ts';
import { PROBE_PROGRAM } from './shader.ts';
import { type LightTerms, readTerms } from './terms.ts';

const WHITE: Vec3 = [1, 1, 1];
/** Rec. 709's weights. */
const LUMINANCE: Vec3 = [0.2126, 0.7152, 0.0722];

/** The share of a colour's luminance that one of its terms gives. */
export function shareOf(term: Vec3, color: Vec3): number {
  const whole = dot(color, LUMINANCE);
  return whole > 0 ? dot(term, LUMINANCE) / whole : 0;
}

/** Throws an `InputError` unless a picture of this size has the pixel. */
export function checkPixel({ x, y }: Pixel, { width, height }: { width: number; height: number }): void {
  if (Number.isInteger(x) && Number.isInteger(y) && x >= 0 && y >= 0 && x < width && y < height) return;
  const range = `from 0,0 at the top left to ${width - 1},${height - 1}`;
  throw new InputError(`There is no pixel ${x},${y}: those of a ${width} × ${height} picture run ${range}.`);
}

/** The pixel of the latest frame in which a point of the world falls, or null if it is out of view. */
export function pixelShowing(renderer: Renderer, point: Vec3): Pixel | null {
  const { view, origin } = renderer.drawnFrame();
  const [x, y, depth] = transformPoint(view.clipFromWorld, subtract(point, origin));
  if (!(Math.abs(x) < 1 && Math.abs(y) < 1 && depth >= 0 && depth <= 1)) return null;
  return { x: Math.floor(((1 + x) / 2) * view.width), y: Math.floor(((1 - y) / 2) * view.height) };
}

/** Explains a pixel of the latest frame. Rejects with a `StaleFrameError` if another frame replaces it first. */
export async function probePixel(renderer: Renderer, { x, y }: Pixel): Promise<PixelProbe> {
  const drawn = renderer.drawnFrame();
  const { scene, view } = drawn;
  const pixel = { x, y };
  checkPixel(pixel, view);
  const [draw, run] = await Promise.all([drawn.surfaceDrawer('pixel'), drawn.lightingRunner(PROBE_PROGRAM)]);
  const receiver = await readReceiver(drawn, draw, pixel);
  const terms = await readTerms(drawn, run, pixel, receiver);
  drawn.signal.throwIfAborted();
  const shown = xyz(terms.pixel.shown.map((value) => Math.round(value * 255)));
  const eye = frustumPoint(view.frustum, (2 * x + 1) / view.width - 1, 1 - (2 * y + 1) / view.height, 0);
  const unit = { metresPerUnit: scene.settings.metresPerUnit };
  const place = { x, y, width: view.width, height: view.height, eye, shown, unit };
  if (!receiver) return { ...place, surface: null, lights: [] };

  const reaching = scene.lights.filter((light) => !explainUnreached(scene, receiver, light, terms.lights.get(light)));
  const { verdicts, warnings } = await askJudge(renderer, reaching, y * view.width + x);
  drawn.signal.throwIfAborted();
  const notes = [...surfaceNotes(drawn, receiver), ...warnings];
  const ownLoop = rulesOf(scene).lightsPerVertex(scene.settings) || receiver.manifest?.mode === 'raw';
  const [own, lights] = await Promise.all([
    ownLoop
      ? partsByIsolation(drawn, draw, pixel, receiver, terms.lights)
      : partsFromTerms(drawn, receiver, terms.pixel, terms.lights),
    Promise.all(
      scene.lights.map((light, index) =>
        probeLight(drawn, receiver, index, terms.lights.get(light), verdicts.get(light) ?? null),
      ),
    ),
  ]);
  const { normal, highlight, shaded } = receiver.attributes;
  const mirrorShare = highlight[3];
  const { lights: contributions, ...parts } = scaleParts(own, 1 - mirrorShare);
  const reflection = scaled(terms.pixel.reflected, mirrorShare);
  const color = add(scaled(xyz(shaded), 1 - mirrorShare), reflection);
  const partOf = (light: Light): Pick<ProbedLight, 'contribution' | 'share'> => {
    const contribution = contributions.get(light) ?? BLACK;
    return { contribution, share: shareOf(contribution, color) };
  };
  return {
    ...place,
    surface: {
      entity: named(receiver.entity),
      material: receiver.drawn.type,
      position: receiver.position,
      normal: xyz(normal),
      cameraDepth: normal[3],
      color,
      terms: { ...parts, reflection },
      notes,
    },
    lights: lights.map((light, index) => ({ ...light, ...partOf(scene.lights[index]) })),
  };
}

/** A scene that is too large to trace is still probed, with no verdicts and a note that says why. */
async function askJudge(
  renderer: Renderer,
  lights: Light[],
  pixel: number,
): Promise<{ verdicts: Map<Light, Verdict | null>; warnings: string[] }> {
  const verdicts = new Map<Light, Verdict | null>();
  if (lights.length === 0) return { verdicts, warnings: [] };
  try {
    return await Inspection.of(renderer, {}, async (inspection) => {
      const judge = await prepareJudge(inspection);
      for (const light of lights) verdicts.set(light, (await judge.verdicts(light.id, [pixel]))[0]);
      return { verdicts, warnings: judge.warnings };
    });
  } catch (error) {
    if (error instanceof InputError) return { verdicts, warnings: [error.message] };
    throw error;
  }
}

async function probeLight(
  drawn: DrawnFrame,
  receiver: Receiver,
  index: number,
  terms: LightTerms | undefined,
  judged: Verdict | null,
): Promise<Omit<ProbedLight, 'contribution' | 'share'>> {
  const { scene, plan, sources } = drawn;
  const light = scene.lights[index];
  const { reason } = plan.lights[index];
  const verdict = explainVerdict(scene, plan, plan.lights[index]);
  const unreached = explainUnreached(scene, receiver, light, terms);
  const arrival = { reaches: !unreached, falloff: terms?.falloff ?? 0, facing: terms?.facing ?? 0 };
  const mark = judged?.mark ?? 'untested';
  const truth = { mark, trueVisibility: judged && mark !== 'untested' ? judged.truth : null };
  const basics = { ...named(light), verdict, reason, ...arrival, ...truth };
  const { position, attributes, entity } = receiver;
  const point = judged?.point ?? {
    position,
    cameraDepth: attributes.normal[3],
    receiverId: entity.id,
    blocker: null,
    texelSize: 0,
  };
  // A legacy shader is darkened by the primary source's map even where that light does not reach.
  const corrects = isLegacy(receiver) && light === sources.at(0)?.light && (terms?.visibility ?? 1) < 1;
  if (unreached && !corrects) {
    const [finding, explanation] = unreached;
    const neutral = { visibility: 1, cookie: WHITE, factor: WHITE, caster: null, ray: null, lookups: [] };
    return { ...basics, finding, explanation, cause: FINDING_CAUSES[finding], point, ...neutral };
  }

  const lit = terms as LightTerms;
  const delay = sources.some((source) => source.light === light && source.state === 'waiting')
    ? 'waiting for older maps to retire'
    : 'refused by the device';
  const mapless = reason ? verdict : `No shadow: its map is ${delay}.`;
  const [ray, read] = await Promise.all([castRay(drawn, receiver, light, lit.toLight), readLookups(drawn, light, lit)]);
  const { finding, explanation, cause } = explainShadow({
    ...read,
    scene,
    light,
    receiver,
    terms: lit,
    ray,
    judged,
    mapless,
  });
  const { visibility, cookie, factor } = lit;
  return {
    ...basics,
    finding,
    explanation,
    cause,
    point: finding === 'caster-flag' ? { ...point, blocker: ray.blocker } : point,
    visibility,
    cookie,
    factor,
    caster: read.caster,
    ray,
    lookups: read.lookups,
  };
}
