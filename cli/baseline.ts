import { readFile } from 'node:fs/promises';
import { normalize } from 'node:path';
import * as z from 'zod';
import { checkLimit } from '../engine/io/limits.ts';
import { InputError } from '../engine/scene/inputError.ts';
import { formatBytes } from '../engine/text/format.ts';
import { systemError } from '../node/diskFolder.ts';
import type { Size } from './options.ts';
import { printMessage } from './output.ts';

/** Adapters round differently, so a percentage is worse only if it has grown by this factor and these points. */
const NOISE = { factor: 1.05, points: 0.02 };

export const isWorse = (percent: number, before: number): boolean => percent > before * NOISE.factor + NOISE.points;

/** Gives the earlier result for one FILE argument, if there is one. */
export type Baseline<Result> = (file: string) => Result | undefined;

/** Reads what `command --json` printed earlier: a line a file, or one result that has been indented since. */
export async function readBaseline<Result>(
  path: string | undefined,
  command: string,
  schema: z.ZodType<Result>,
  files: string[],
): Promise<Baseline<Result>> {
  if (path === undefined) return () => undefined;
  const bytes = await readFile(path).catch((error) => Promise.reject(systemError(`${path} cannot be read`, error)));
  checkLimit('fileBytes', bytes.length, path);
  // Windows PowerShell redirects output as UTF-16.
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
  const entry = z.intersection(schema, z.object({ file: z.string().optional() }));
  let results: (Result & { file?: string })[];
  try {
    results = text.split(/(?<=^\}|^\{.*\})\s*\n(?=\{)/m).map((each) => entry.parse(JSON.parse(each)));
  } catch {
    throw new InputError(`${path} is no baseline. Make one with "shadowscope ${command} --json".`);
  }
  return (file) => {
    const found =
      results.length === 1 && files.length === 1
        ? results[0]
        : results.find((result) => result.file !== undefined && portable(result.file) === portable(file));
    if (!found) printMessage('warning', `${file}: It is not in the baseline, so only the limits apply.`);
    return found;
  };
}

const portable = (path: string): string => normalize(path.replaceAll('\\', '/'));

export function checkBaselineSize(before: Size | undefined, now: Size): void {
  if (before && (before.width !== now.width || before.height !== now.height))
    throw new InputError(
      `The baseline was made at another size, and scores differ by size. Give --size ${before.width}x${before.height}.`,
    );
}

export function describeWorse(sentences: string[]): string[] {
  return sentences.length > 0
    ? sentences.map((each) => `Worse than the baseline. ${each}`)
    : ['Nothing is worse than the baseline.'];
}

/** Bytes past the limit fail, unless the baseline already had as many. */
export function judgeBytes(bytes: number, limit: number, before?: number): { passed: boolean; sentence: string } {
  const known = bytes > limit && bytes <= (before ?? 0);
  const verdict = `${bytes <= limit ? 'within' : 'over'} the limit of ${formatBytes(limit)}`;
  return {
    passed: bytes <= limit || known,
    sentence: `Shadow maps take ${formatBytes(bytes)}, ${verdict}${known ? ', but no more than in the baseline' : ''}.`,
  };
}
