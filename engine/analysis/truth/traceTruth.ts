import type { DrawnFrame } from '../../render/frame/drawnFrame.ts';
import type { Renderer } from '../../render/renderer.ts';
import { displayName } from '../../scene/fields.ts';
import { InputError } from '../../scene/inputError.ts';
import { type Evidence, TRUTH_CAUSES, type TruthCause } from '../../shadows/problems.ts';
import { listNames } from '../../text/format.ts';
import { Inspection, type WorkOptions } from '../inspection.ts';
import { shareThread } from '../shareThread.ts';
import { gatherEvidence } from './evidence.ts';
import { prepareJudge } from './judge.ts';
import { countMarks, depthOf, FIRST_CAUSE, TRUTH_MARKS, type TruthCounts, WORD } from './marks.ts';

export interface TruthOptions extends WorkOptions {
  /** One enabled light, with a map or without. By default, every source. */
  lightId?: string;
  /** @internal Given each light's words, which say more than its marks. */
  onWords?: (words: Uint32Array) => void;
}

export interface LightTruth extends TruthCounts {
  lightId: string;
  /** The depth from the camera of the furthest pixel that is truly in shadow, to 1%; zero if there is none. */
  furthestShadow: number;
  /** Where the pixels of each cause lie, for the causes that have any. */
  evidence: Partial<Record<TruthCause, Evidence>>;
}

/** In the totals, a pixel counts once, under the first light that gets it wrong. */
export interface Truth extends TruthCounts {
  width: number;
  height: number;
  /** For each pixel from the top left, an index into `TRUTH_MARKS`. */
  marks: Uint8Array;
  /** In rank order. */
  lights: LightTruth[];
  /** That cast, every instance counted. */
  triangles: number;
  warnings: string[];
}

/**
 * Traces a shadow ray from every pixel of the renderer's latest frame, and compares it with the visibility that
 * shaded the pixel. Rejects with a `StaleFrameError` if another frame is drawn first.
 */
export function traceTruth(renderer: Renderer, options: TruthOptions = {}): Promise<Truth> {
  const { lightId, signal, onProgress, onWords } = options;
  return Inspection.of(renderer, { signal }, async (inspection) => {
    const { drawn, columns: width, rows: height } = inspection;
    const ids = lightId === undefined ? drawn.sources.map(({ light }) => light.id) : [enabledLight(drawn, lightId)];
    const judge = await prepareJudge(inspection);
    const { triangles, warnings } = judge;

    const worst = new Uint32Array(width * height);
    const lights: LightTruth[] = [];
    const veils = new Set<string>();
    for (const [index, id] of ids.entries()) {
      const words = await judge.picture({
        lightId: id,
        onProgress: (done) => onProgress?.((index + done) / ids.length),
      });
      onWords?.(words);
      const light: LightTruth = {
        lightId: id,
        ...countMarks(words),
        furthestShadow: furthestShadow(words),
        evidence: {},
      };
      for (const cause of TRUTH_CAUSES.filter((name) => light.causes[name] > 0)) {
        const found = await gatherEvidence(inspection, judge, id, words, {
          mask: WORD.mark,
          bits: TRUTH_MARKS.indexOf(cause),
        });
        light.evidence[cause] = { ...found, furthestShadow: light.furthestShadow };
      }
      lights.push(light);
      if (words.some((word) => word & WORD.veiled)) {
        const found = await gatherEvidence(inspection, judge, id, words, { mask: WORD.veiled, bits: WORD.veiled });
        for (const { blocker } of found.points) if (blocker) veils.add(blocker.id);
      }
      await inspection.wait(shareThread());
      keepWorse(worst, words);
    }
    const faint = drawn.scene.entities.filter(({ id }) => veils.has(id)).map(displayName);
    if (faint.length > 0)
      warnings.push(
        `Too transparent to cast, for the rays as for the maps: ${listNames(faint)}. Probe behind it for a cure.`,
      );
    onProgress?.(1);
    return { width, height, marks: marksOf(worst), ...countMarks(worst), lights, triangles, warnings };
  });
}

function enabledLight({ scene }: DrawnFrame, lightId: string): string {
  if (scene.lights.some(({ id, enabled }) => enabled && id === lightId)) return lightId;
  throw new InputError(`The scene has no enabled light "${lightId}".`);
}

function keepWorse(worst: Uint32Array, words: Uint32Array): void {
  for (let i = 0; i < words.length; i++) {
    const held = worst[i] & WORD.mark;
    if (held < FIRST_CAUSE && (words[i] & WORD.mark) > held) worst[i] = words[i];
  }
}

function marksOf(words: Uint32Array): Uint8Array {
  const marks = new Uint8Array(words.length);
  for (let i = 0; i < words.length; i++) marks[i] = words[i] & WORD.mark;
  return marks;
}

function furthestShadow(words: Uint32Array): number {
  let bits = 0;
  for (let i = 0; i < words.length; i++) if (words[i] & WORD.blocked && words[i] > bits) bits = words[i];
  return depthOf(bits);
}
