import { Command } from 'commander';
import { describeContent } from '../../engine/io/content.ts';
import { clamp, distance, subtract } from '../../engine/math/vectors.ts';
import { clipDuration } from '../../engine/scene/animation/keyframes.ts';
import { displayName } from '../../engine/scene/fields.ts';
import { loadFile } from '../load.ts';
import { clipOption, type MomentFlags, timeOption } from '../moment.ts';
import type { SceneFlags } from '../options.ts';
import { fileArgument, jsonOption, rulesOption } from '../options.ts';
import { print, printJson, table } from '../output.ts';

export function infoCommand(): Command {
  return new Command('info')
    .description('count a file’s own triangles and lights, and give its bounds; needs no GPU')
    .addArgument(fileArgument())
    .addOption(rulesOption())
    .addOption(timeOption())
    .addOption(clipOption())
    .addOption(jsonOption())
    .action(info);
}

async function info(file: string, { json, ...flags }: SceneFlags & MomentFlags & { json?: boolean }): Promise<void> {
  const opened = await loadFile(file, flags);
  const content = describeContent(opened);
  if (json) return printJson(content);
  const { min, max } = content.bounds;
  // Six digits of the diagonal, whatever the units, which also hides rounding error.
  const decimals = clamp(5 - Math.floor(Math.log10(distance(min, max))), 0, 20);
  const numbers = (values: number[], between: string): string =>
    values.map((value) => Number(value.toFixed(decimals))).join(between);
  const { animation, assets } = opened.scene;
  const clips = animation.clips.map((clip, index) => [
    index === 0 ? 'Clips' : '',
    `${displayName(clip)}, ${Number(clipDuration(clip, assets).toFixed(3))} s`,
  ]);
  print(
    ...table([
      ['Triangles', content.triangles.toLocaleString('en-GB')],
      ['Lights', String(content.lights)],
      ['Bounds', `(${numbers(min, ', ')}) to (${numbers(max, ', ')})`],
      ['Size', numbers(subtract(max, min), ' × ')],
      ...clips,
    ]),
  );
}
