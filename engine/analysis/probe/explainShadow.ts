import { distance, dot } from '../../math/vectors.ts';
import { displayName } from '../../scene/fields.ts';
import type { Light, Scene } from '../../scene/schema.ts';
import { blockerMaterial, type Cause, evidenceAt, type TruthCause } from '../../shadows/problems.ts';
import { explainProblem } from '../../shadows/remedies.ts';
import { formatLength, formatShare } from '../../text/format.ts';
import { isWrong } from '../truth/marks.ts';
import type { Verdict } from '../truth/verdicts.ts';
import type { Explained, Finding } from './findings.ts';
import type { Lookups } from './lookups.ts';
import { FINDING_CAUSES } from './problem.ts';
import { type Receiver, xyz } from './receiver.ts';
import type { ProbedRay } from './result.ts';
import type { LightTerms } from './terms.ts';

/** A cookie darker than this reads as a shadow. */
const DARK_COOKIE = 0.05;
/** A surface fainter than this is not missed among the casters, nor is shading fainter than this cut off visibly. */
const FAINT = 0.1;

export interface Observations extends Lookups {
  scene: Scene;
  light: Light;
  receiver: Receiver;
  terms: LightTerms;
  ray: ProbedRay;
  /** Null if the light is too nearly edge-on to be judged. */
  judged: Verdict | null;
  /** Why the light has no map, if it has none. */
  mapless: string;
}

/** A finding, with the cause that its remedies are for if that is not the finding's own. */
type Diagnosis = [...Explained, Cause?];

/** Puts the judge's verdict into words, for a light that reaches a receiver. Only the judge says what is wrong. */
export function explainShadow(seen: Observations): { finding: Finding; explanation: string; cause: Cause | null } {
  const { terms, judged } = seen;
  const wrong = judged && isWrong(judged.mark) && terms.state !== 'not-receiving' ? judged.mark : null;
  const [finding, explanation, cause]: Diagnosis =
    terms.state !== 'sampled' && wrong !== 'near' && wrong !== 'leak'
      ? explainUnread(seen)
      : judged && wrong
        ? explainWrong(seen, judged, wrong)
        : explainSound(seen);
  return { finding, explanation, cause: wrong ?? cause ?? FINDING_CAUSES[finding] };
}

function nameOf({ scene }: Observations, id: string | undefined): string | undefined {
  const entity = scene.entities.find((each) => each.id === id);
  return entity && displayName(entity);
}

function reasonFor({ scene, light }: Observations, { point }: Verdict, cause: TruthCause): string {
  return explainProblem(scene, { lightId: light.id, cause, evidence: evidenceAt(point) }).replace(
    /^Falsely \w+: (.)/,
    (_, first: string) => first.toUpperCase(),
  );
}

function explainUnread(seen: Observations): Explained {
  const { receiver, terms, ray, judged, mapless } = seen;
  const { entity } = receiver;
  const lost = ray.blocker?.casts ? ` ${ray.blocker.name} would cast one here.` : '';
  const reason = judged ? ` ${reasonFor(seen, judged, 'range')}` : '';
  switch (terms.state) {
    case 'no-map':
      return ['no-map', mapless + lost];
    case 'not-receiving':
      return entity.receiveShadows
        ? ['legacy-shader', `No shadow: without the opt-in, this shader sees only the primary source.${lost}`]
        : ['receiver-flag', `No shadow: ${displayName(entity)} is set not to receive shadows.${lost}`];
    case 'past-distance': {
      const depth = formatLength(receiver.attributes.normal[3], seen.scene.settings);
      return ['past-distance', `No shadow: this point is ${depth} from the camera.${reason}${lost}`];
    }
    default:
      return ['outside-map', `No shadow: this point falls outside what the map covers.${reason}${lost}`];
  }
}

function explainWrong(seen: Observations, judged: Verdict, cause: TruthCause): Explained {
  const { drawn, truth, point, byCoverage } = judged;
  const reason = reasonFor(seen, judged, cause);
  const blocker = nameOf(seen, point.blocker?.id) ?? seen.caster?.name ?? 'A caster';
  const taken = formatShare(1 - drawn);
  if (cause === 'range' && drawn < 1)
    return ['fading', `In the shadow of ${blocker}, which is ${formatShare(seen.terms.fade)} faded. ${reason}`];

  const general = drawn > truth ? 'leak' : 'spread';
  const finding = cause === 'detached' || cause === 'texels' || cause === 'range' ? general : cause;
  if (cause === 'step') return [finding, `The visibility jumps by ${formatShare(judged.jump)} near here. ${reason}`];
  if (byCoverage)
    return [
      finding,
      `${blocker} lets about ${formatShare(truth)} of the light through, yet the map says ${formatShare(drawn)}. ${reason}`,
    ];
  if (drawn > truth) {
    const gap = point.blocker
      ? `, ${formatLength(distance(point.blocker.position, point.position), seen.scene.settings)} off`
      : '';
    const lit = drawn < 1 ? `${formatShare(drawn)} lit` : 'lit';
    return [finding, `${blocker} is in the way${gap}, yet the map says ${lit}. ${reason}`];
  }
  const taker = seen.caster && seen.caster.id !== point.receiverId ? seen.caster.name : null;
  const loss = taker ? `${taker} takes ${taken} of the light` : `the surface takes ${taken} of its own light`;
  return [finding, `The exact ray is clear, yet ${loss}. ${reason}`];
}

function explainSound(seen: Observations): Diagnosis {
  const { receiver, terms, ray, judged, lookups } = seen;
  const visibility = judged?.drawn ?? terms.visibility;
  const name = seen.caster?.name ?? nameOf(seen, judged?.point.blocker?.id) ?? 'a caster';
  const taken = formatShare(1 - visibility);
  if (terms.visibility < 1 && terms.factor.every((value) => value === 1))
    return ['no-strength', `In the shadow of ${name}, but the light’s shadow strength and tint leave nothing to see.`];
  if (judged?.byCoverage)
    return [
      'shadowed',
      `Behind ${name}, a cut-out finer than a texel. It takes ${taken}, which is about its coverage.`,
    ];
  if (visibility < 0.5 && dot(xyz(receiver.attributes.face), terms.toLight) < 0 && terms.facing > FAINT) {
    const why = 'this triangle faces away from the light, though its shading normal faces it';
    return ['shadowed', `In its own shadow: ${why}. That draws a jagged terminator.`, 'normals'];
  }
  const grazed = judged?.mark === 'right' && visibility > 0.5 && seen.caster && seen.caster.id !== receiver.entity.id;
  if (judged?.mark === 'penumbra' || grazed)
    return ['penumbra', `At the edge of the shadow of ${name}, which takes ${taken}.`];
  if (visibility < 0.5) {
    if (terms.fade > 0 && lookups.length === 1)
      return ['fading', `In the shadow of ${name}, which is ${formatShare(terms.fade)} faded by the shadow distance.`];
    return ['shadowed', `In the shadow of ${name}.`];
  }

  const { blocker } = ray;
  if (blocker && !blocker.casts) {
    const where = `${blocker.name} is in the way, ${formatLength(blocker.distance, seen.scene.settings)} off`;
    return ['caster-flag', `No shadow: ${where}, but is set not to cast shadows.`];
  }
  if (!judged || judged.mark === 'untested')
    return ['lit', `The map takes ${taken}. It is not checked against a ray here.`];
  return explainClear(seen, judged);
}

/** The exact ray reaches the light, though perhaps through something. */
function explainClear(seen: Observations, judged: Verdict): Diagnosis {
  const { blocker } = judged.point;
  if (blocker && (blocker.alpha ?? 0) > FAINT) {
    const material = blockerMaterial(seen.scene, blocker);
    const cause = material?.alphaMode === 'blend' ? 'transparent' : 'cut-off';
    const kind = cause === 'transparent' ? 'transparent' : 'cut out';
    const alpha = `its opacity of ${formatShare(blocker.alpha ?? 0)} is below its cut-off of ${formatShare(material?.alphaCutoff ?? 0)}`;
    return [
      'lit',
      `No shadow: ${nameOf(seen, blocker.id)} is in the way, but is ${kind} and casts nothing: ${alpha}.`,
      cause,
    ];
  }
  return Math.max(...seen.terms.cookie) < DARK_COOKIE
    ? ['masked', 'Nothing is in the way, but its cookie is dark here.']
    : ['lit', 'Nothing is in the way.'];
}
