import { dot, RADIANS, subtract, type Vec3 } from '../../../math/vectors.ts';
import type { Light, Scene } from '../../../scene/schema.ts';
import { formatLength } from '../../../text/format.ts';
import { type CoverBox, coverBox, coverPlanes, sceneCoverage } from '../../coverage.ts';
import type { FittedView } from '../../plan.ts';
import type { Evidence } from '../../problems.ts';
import { withHeadroom } from '../../remedy.ts';
import type { BoxSide } from '../shadowRules.ts';
import { boxOf, movedSides } from './box.ts';
import { coveringAngleScale, lightBasis } from './fit.ts';
import { activeFilter, type Changes, fitsPlanes, isCascaded } from './generator.ts';

/** Where a light's map stops short of a shadow, and the settings that take it there. */
export interface Shortfall {
  sentence: string;
  /** Null where no setting reaches further. */
  changes: Changes | null;
}

/** Null if the map holds every point of the evidence, and what blocks each. */
export function findShortfall(scene: Scene, light: Light, views: FittedView[], evidence: Evidence): Shortfall | null {
  if (isCascaded(light)) return cascadeShortfall(scene, views, evidence);
  // Without PCF or PCSS, a receiver past the far plane still takes the shadows of the casters before it.
  const stopsAtFar = ['FILTER_PCF', 'FILTER_PCSS'].includes(activeFilter(light));
  const receivers = evidence.points.map(({ position }) => position);
  const blockers = evidence.points.flatMap(({ blocker }) => (blocker ? [blocker.position] : []));
  const depths = (points: Vec3[]): number[] =>
    points.map((point) => Math.max(...views.map(({ eye, forward }) => dot(subtract(point, eye), forward))));
  const [view] = views;
  const cut: BoxSide[] = [];
  if (depths(blockers).some((depth) => depth < view.near)) cut.push('near');
  if (depths(stopsAtFar ? receivers : blockers).some((depth) => depth > view.far)) cut.push('far');

  const { right, up, forward } = lightBasis(light.direction);
  const across = receivers.map((point) =>
    [right, up, forward].map((axis) => dot(subtract(point, light.position), axis)),
  );
  if (light.type === 'spot' && across.some(([x, y, z]) => Math.max(Math.abs(x), Math.abs(y)) > z * view.halfWidth)) {
    const angle = Math.round(Math.atan(view.halfWidth) / RADIANS);
    const sentence = `shadowAngleScale ends the map ${angle}° from the axis, and the cone reaches ${light.outerAngle}°.`;
    const shadowAngleScale = coveringAngleScale(light);
    return {
      sentence,
      changes: shadowAngleScale > light.shadows.babylon.shadowAngleScale ? { shadowAngleScale } : null,
    };
  }
  if (light.type === 'directional') {
    const box = boxOf(view);
    if (across.some(([x]) => x < box.left)) cut.push('left');
    if (across.some(([x]) => x > box.right)) cut.push('right');
    if (across.some(([, y]) => y < box.bottom)) cut.push('bottom');
    if (across.some(([, y]) => y > box.top)) cut.push('top');
  }
  if (cut.length === 0) return null;
  return { sentence: describeCut(scene, light, view, cut[0]), changes: extended(scene, light, view, cut) };
}

function extended(scene: Scene, light: Light, view: FittedView, cut: BoxSide[]): Changes {
  const coverage = sceneCoverage(scene);
  if (light.type !== 'directional') {
    const { near, far } = coverPlanes(light, coverage);
    return { ...(cut.includes('near') && { shadowMinZ: near }), ...(cut.includes('far') && { shadowMaxZ: far }) };
  }
  const needed = coverBox(light.position, lightBasis(light.direction), coverage);
  const moved: Partial<CoverBox> = Object.fromEntries(cut.map((side) => [side, needed[side]]));
  return movedSides(light, boxOf(view), moved);
}

function describeCut({ settings }: Scene, light: Light, view: FittedView, side: BoxSide): string {
  const { shadowMinZ, shadowMaxZ, shadowFrustumSize } = light.shadows.babylon;
  const at = formatLength(boxOf(view)[side], settings);
  if (side === 'near')
    return `The map starts ${at} in front of the light’s position, at ${shadowMinZ === null ? 'the camera’s minZ' : 'shadowMinZ'}, and the caster is before that.`;
  if (side === 'far')
    return fitsPlanes(light)
      ? `autoCalcShadowZBounds ends the map at the last caster, ${at} from the light, and PCF and PCSS light whatever is further.`
      : `The map ends ${at} from the light, at ${shadowMaxZ === null ? 'the camera’s maxZ' : 'shadowMaxZ'}.`;
  return shadowFrustumSize > 0
    ? `shadowFrustumSize ends the box ${formatLength(shadowFrustumSize / 2, settings)} from the light’s axis.`
    : `The box’s ${side} side is at ${at} from the light’s axis, and the shadow falls beyond it.`;
}

function cascadeShortfall({ camera, settings }: Scene, views: FittedView[], evidence: Evidence): Shortfall | null {
  const end = views.at(-1)?.slice?.to ?? Infinity;
  if (evidence.furthest <= end || end >= camera.far * 0.999) return null;
  const shadowMaxZ = Math.min(withHeadroom(Math.max(evidence.furthestShadow ?? 0, evidence.furthest)), camera.far);
  return {
    sentence: `The cascades end ${formatLength(end, settings)} from the camera, at the generator’s shadowMaxZ.`,
    changes: { cascaded: { shadowMaxZ } },
  };
}
