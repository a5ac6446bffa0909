import type { Vec3 } from '../../math/vectors.ts';
import { type SceneUnit, unitSymbol } from '../../scene/units.ts';
import { formatDepth, formatLength, formatShare, formatValues } from '../../text/format.ts';
import { findingLabel } from './findings.ts';
import { shareOf } from './probePixel.ts';
import type { MapLookup, PixelProbe, ProbedLight, ProbedSurface } from './result.ts';

/** A label and its value, as the Probe panel and the command line both show them. */
export type Fact = [label: string, value: string];

const MATERIAL_NAMES = { classic: 'Classic', standard: 'Standard', custom: 'custom shader' };
const TERM_NAMES = { ambient: 'Ambient', emission: 'Emission', reflection: 'Reflection', other: 'Rest of the shader' };
/** A term below this share is rounding. */
const MIN_SHARE = 1e-4;

const point = (values: number[]): string => values.map((value) => Number(value.toFixed(3))).join(', ');
const depth = (at: { depth: number; metres: number }, unit: SceneUnit): string =>
  `${formatDepth(at.depth)} (${at.metres.toFixed(4)} ${unitSymbol(unit)})`;

/** The terms of a colour that come from no light, less those that are zero. */
export function unlitTerms({ terms, color }: ProbedSurface): { name: string; color: Vec3; share: number }[] {
  return Object.entries(TERM_NAMES)
    .map(([key, name]) => ({ name, color: terms[key as keyof typeof terms] }))
    .map((term) => ({ ...term, share: shareOf(term.color, color) }))
    .filter(({ share }) => Math.abs(share) > MIN_SHARE);
}

export function surfaceFacts({ shown, unit }: PixelProbe, surface: ProbedSurface): Fact[] {
  return [
    ['Surface', `${surface.entity.name}, ${MATERIAL_NAMES[surface.material]}`],
    ['Position', point(surface.position)],
    ['Normal', point(surface.normal)],
    ['Camera depth', formatLength(surface.cameraDepth, unit)],
    ['Linear colour', formatValues(...surface.color)],
    ['On screen', `sRGB ${shown.join(', ')}`],
  ];
}

/** What the taps add up to, where the rules have changed that afterwards, as contact hardening does. */
function tapsAlone({ lookups, visibility }: ProbedLight): Fact[] {
  const losses = lookups.flatMap(({ weight, taps }) => taps.map((tap) => weight * tap.weight * (1 - tap.lit)));
  const filtered = losses.reduce((left, loss) => left - loss, 1);
  return Math.abs(filtered - visibility) > 0.01
    ? [['Taps alone', `${formatValues(Math.max(filtered, 0))}, before the rules adjust it`]]
    : [];
}

export function lightFacts(light: ProbedLight, unit: SceneUnit): Fact[] {
  if (!light.ray) return [['Verdict', light.verdict]];
  const { blocker } = light.ray;
  return [
    ['Caster', light.caster?.name ?? 'none'],
    ['Exact ray', blocker ? `meets ${blocker.name} after ${formatLength(blocker.distance, unit)}` : 'is clear'],
    ['Visibility', formatValues(light.visibility)],
    ...tapsAlone(light),
    ['True visibility', light.trueVisibility === null ? 'not tested' : formatValues(light.trueVisibility)],
    ['Factor', formatValues(...light.factor)],
    ['Cookie', formatValues(...light.cookie)],
    ['Falloff', formatValues(light.falloff)],
    ['N·L', formatValues(light.facing)],
    ['Contribution', `${formatValues(...light.contribution)} (${formatShare(light.share)})`],
    ['Verdict', light.verdict],
  ];
}

export function lookupFacts(
  { texel, texelSize, receiver, stored, bias, filter, taps }: MapLookup,
  unit: SceneUnit,
): Fact[] {
  const gap = receiver.metres - stored.metres;
  const side = gap > 0 ? 'behind' : 'in front';
  const lit = taps.reduce((sum, tap) => sum + tap.weight * tap.lit, 0);
  return [
    ['Texel', `${texel.map((value) => value.toFixed(2)).join(', ')} (${formatLength(texelSize, unit)} wide)`],
    [
      'Stored',
      stored.depth === 1 ? '1 (empty)' : `${depth(stored, unit)}${stored.caster ? `, ${stored.caster.name}` : ''}`,
    ],
    [
      'Receiver',
      `${depth(receiver, unit)}${stored.depth === 1 ? '' : `, ${formatLength(Math.abs(gap), unit)} ${side}`}`,
    ],
    ['Normal bias', `${formatValues(bias.normalTexels)} texels (${formatLength(bias.normalMetres, unit)})`],
    ['Depth bias', formatLength(bias.depthMetres, unit)],
    ['Filter', `${filter}, ${taps.length} ${taps.length === 1 ? 'tap' : 'taps'}, ${formatShare(lit)} lit`],
  ];
}

export const lookupTitle = ({ label, weight }: MapLookup): string =>
  weight < 1 ? `${label} (${formatShare(weight)})` : label;

/** A probe in words, a line each. Lights that reach the pixel come first, and in full. */
export function describeProbe(probe: PixelProbe): string[] {
  const { x, y, width, height, surface, lights, unit } = probe;
  const title = `Pixel ${x},${y} of ${width} × ${height}`;
  if (!surface) return [`${title} shows the background: sRGB ${probe.shown.join(', ')}.`];
  const list = (facts: Fact[], indent: string): string[] =>
    facts.map(([label, value]) => `${indent}${label}: ${value}`);
  const terms = unlitTerms(surface).map(
    ({ name, color, share }): Fact => [name, `${formatValues(...color)} (${formatShare(share)})`],
  );
  const describeLight = (light: ProbedLight): string[] => [
    `${light.name}: ${findingLabel(light)}. ${light.explanation}`,
    ...(light.ray ? list(lightFacts(light, unit), '  ') : []),
    ...light.lookups.flatMap((lookup) => [`  ${lookupTitle(lookup)}`, ...list(lookupFacts(lookup, unit), '    ')]),
  ];
  return [
    title,
    ...list([...surfaceFacts(probe, surface), ...terms], '  '),
    ...surface.notes.map((note) => `  ${note}`),
    ...lights.toSorted((a, b) => Number(!a.ray) - Number(!b.ray)).flatMap(describeLight),
  ];
}

/** The ids of the receiver, and of every entity that a filter tap or a ray met. */
export function probedEntities({ surface, lights }: PixelProbe): string[] {
  const met = lights.flatMap(({ ray, point, lookups }) => [
    point.blocker,
    ray?.blocker,
    ...lookups.flatMap(({ stored, taps }) => [stored, ...taps].map(({ caster }) => caster)),
  ]);
  return [...new Set([surface?.entity, ...met].flatMap((entity) => entity?.id ?? []))];
}
