import { Tally } from '../../limits.ts';
import type { Channel, ModelBuilder } from '../builder.ts';
import { FbxCurve, TICKS_PER_SECOND } from './curves.ts';
import { blendChannels, MOVED_SKIN_WARNING, restPercent, shapeWeights } from './deformers.ts';
import type { FbxDocument, FbxObject } from './objects.ts';
import {
  atRest,
  INHERIT,
  needsShear,
  parentNode,
  placementOf,
  SHEAR_WARNING,
  type VectorReader,
} from './transforms.ts';

/** What the importer made of a node. */
export interface Converted {
  id: string;
  /** The entity that holds its mesh. */
  meshId?: string;
  /** It is skinned, and its own transform moves none of its joints. */
  heldByJoints: boolean;
  /** `scale` takes the file's intensity to ours. */
  light?: { id: string; scale: number };
}

/** Frames a second, by the file's `TimeMode`. Keys that are further apart than a frame have a sample at each frame between them. */
const FRAME_RATES = [30, 120, 100, 60, 50, 48, 30, 30, 29.97, 29.97, 25, 24, 30, 23.976];
/** In seconds. A jump is a key this long before the next. */
const JUMP = 1e-4;
const TRANSFORM = ['position', 'rotation', 'scale'] as const;

/** The curves of one animation layer: by object, then by property, then by component ("d|X"). */
type Layer = Map<FbxObject, Map<string, Map<string, FbxCurve>>>;

/** Each take becomes a clip. Pivots, Euler angles and splines have no place in a clip, so whatever moves is sampled. */
export function addClips(
  builder: ModelBuilder,
  { objects, settings }: FbxDocument,
  nodes: Map<FbxObject, Converted>,
): void {
  const tally = new Tally();
  const rate = FRAME_RATES[settings.number('TimeMode')] ?? 30;
  const held = new Set([...nodes.values()].filter(({ heldByJoints }) => heldByJoints).map(({ id }) => id));
  for (const stack of objects.filter(({ kind }) => kind === 'AnimationStack')) {
    tally.add('clips');
    const [layer, ...others] = stack
      .list('AnimationLayer')
      .map(readLayer)
      .filter(({ size }) => size > 0);
    // Many programs write an empty take.
    if (!layer) continue;
    const curves = [...layer.values()].flatMap((properties) =>
      [...properties.values()].flatMap((parts) => [...parts.values()]),
    );
    if (others.length > 0)
      builder.warn('Left out every animation layer but the first. Bake the animation when you export.');
    if (curves.some(({ extrapolates }) => extrapolates))
      builder.warn('Animation that should repeat or go on stops at its last key. Bake it when you export.');
    const sampler = new Sampler(layer, spanOf(stack, curves), rate, tally);
    const channels = [...nodes].flatMap(([node, converted]) => sampler.channelsOf(node, converted));
    if (sampler.sheared) builder.warn(SHEAR_WARNING);
    if (channels.some(({ target, property }) => held.has(target) && TRANSFORM.some((name) => name === property)))
      builder.warn(MOVED_SKIN_WARNING);
    if (channels.length > 0) builder.addClip(stack.name, channels);
  }
}

function readLayer(source: FbxObject): Layer {
  const layer: Layer = new Map();
  for (const { children, parents } of source.list('AnimationCurveNode')) {
    const curves = children
      .filter(({ object }) => object.kind === 'AnimationCurve')
      .map(({ object, property }) => [property, new FbxCurve(object.record)] as const)
      .filter(([, { times }]) => times.length > 0);
    for (const { object, property } of curves.length > 0 ? parents : []) {
      if (property) layer.set(object, (layer.get(object) ?? new Map()).set(property, new Map(curves)));
    }
  }
  return layer;
}

/** The take's own start and end in seconds, or else those of its keys. */
function spanOf(stack: FbxObject, curves: FbxCurve[]): [number, number] {
  const [start, end] = ['LocalStart', 'LocalStop'].map((name) => stack.number(name) / TICKS_PER_SECOND);
  return end > start
    ? [start, end]
    : [0, curves.reduce((last, { times }) => Math.max(last, times[times.length - 1]), 0)];
}

class Sampler {
  /** Set once a sampled pose has needed a shear. */
  sheared = false;
  private readonly rate: number;
  private readonly layer: Layer;
  private readonly span: [number, number];
  private readonly tally: Tally;

  constructor(layer: Layer, span: [number, number], rate: number, tally: Tally) {
    this.rate = rate;
    this.layer = layer;
    this.span = span;
    this.tally = tally;
  }

  channelsOf(node: FbxObject, { id, meshId, light }: Converted): Channel[] {
    const blends = meshId ? node.list('Geometry', 'Mesh').slice(0, 1).flatMap(blendChannels) : [];
    const weightsAt = (time?: number): number[] =>
      blends.flatMap((blend) => shapeWeights(blend, this.numberAt(blend, 'DeformPercent', time) ?? restPercent(blend)));
    const [lamp] = node.list('NodeAttribute', 'Light');
    const intensityAt = (time?: number): number[] => [
      (this.numberAt(lamp, 'Intensity', time) ?? lamp.number('Intensity', 100)) * (light?.scale ?? 1),
    ];
    const shownAt = (time?: number): number[] => [
      Number((this.numberAt(node, 'Visibility', time) ?? node.number('Visibility', 1)) > 0),
    ];
    return [
      ...this.transformChannels(node, id),
      ...this.sample(
        blends.flatMap((blend) => this.curvesOf(blend, 'DeformPercent')),
        weightsAt,
        { target: meshId ?? id, property: 'morphWeights' },
      ),
      ...this.sample(this.curvesOf(node, 'Visibility'), shownAt, {
        target: id,
        property: 'visible',
        interpolation: 'step',
      }),
      ...(light
        ? this.sample(this.curvesOf(lamp, 'Intensity'), intensityAt, {
            kind: 'light',
            target: light.id,
            property: 'intensity',
          })
        : []),
    ];
  }

  private transformChannels(node: FbxObject, target: string): Channel[] {
    const parent = node.number('InheritType') === INHERIT.withoutParentScale ? parentNode(node) : undefined;
    const curves = [
      ...['Lcl Translation', 'Lcl Rotation', 'Lcl Scaling'].flatMap((property) => this.curvesOf(node, property)),
      ...this.curvesOf(parent, 'Lcl Scaling'),
    ];
    if (curves.length === 0) return [];
    const times = this.timesOf(curves, 13);
    if (parent) this.sheared ||= times.some((time) => needsShear(node, this.readerAt(time)));
    const [rest, poses] = [placementOf(node, atRest), times.map((time) => placementOf(node, this.readerAt(time)))];
    return TRANSFORM.flatMap((property) =>
      this.channel(
        times,
        poses.map((pose) => pose[property].toArray()),
        rest[property].toArray(),
        { target, property },
      ),
    );
  }

  /** `valueAt` with no time gives the rest value. */
  private sample(
    curves: FbxCurve[],
    valueAt: (time?: number) => number[],
    field: Omit<Channel, 'times' | 'values'>,
  ): Channel[] {
    if (curves.length === 0) return [];
    const times = this.timesOf(curves, 1 + valueAt().length);
    return this.channel(times, times.map(valueAt), valueAt(), field);
  }

  /** None if the field never leaves its rest value, as most of those of a baked take do not. */
  private channel(
    times: number[],
    keys: number[][],
    rest: number[],
    field: Omit<Channel, 'times' | 'values'>,
  ): Channel[] {
    const moves = keys.some((key) =>
      key.some((value, i) => Math.abs(value - rest[i]) > 1e-6 * Math.max(1, Math.abs(rest[i]))),
    );
    return moves ? [{ ...field, times: times.map((time) => time - this.span[0]), values: keys.flat() }] : [];
  }

  /** The curves' keys within the take, and samples between those that are far apart. `width` is the numbers that each will take. */
  private timesOf(curves: FbxCurve[], width: number): number[] {
    const [start, end] = this.span;
    const own = curves.flatMap(({ times, steps }) => [...times, ...steps.map((time) => time - JUMP)]);
    const keys = [...new Set(own.map((time) => Math.min(Math.max(time, start), end)))].sort((a, b) => a - b);
    return keys.flatMap((time, i) => {
      const gap = (keys[i + 1] ?? time) - time;
      const steps = Math.max(Math.round(gap * this.rate), 1);
      this.tally.add('keyNumbers', steps * width);
      return Array.from({ length: steps }, (_, step) => time + (gap * step) / steps);
    });
  }

  private curvesOf(object: FbxObject | undefined, property: string): FbxCurve[] {
    return [...((object && this.layer.get(object)?.get(property)?.values()) ?? [])];
  }

  private numberAt(object: FbxObject, property: string, time: number | undefined): number | undefined {
    return time === undefined ? undefined : this.curvesOf(object, property)[0]?.at(time);
  }

  private readerAt(time: number): VectorReader {
    return (node, property, absent) => {
      const [value, parts] = [node.vector(property, absent), this.layer.get(node)?.get(property)];
      return value.fromArray(value.toArray().map((rest, axis) => parts?.get(`d|${'XYZ'[axis]}`)?.at(time) ?? rest));
    };
  }
}
