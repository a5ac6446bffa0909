import { Command } from 'commander';
import { describeContent } from '../../engine/io/content.ts';
import { clamp, distance, subtract } from '../../engine/math/vectors.ts';
import { loadFile } from '../load.ts';
import type { SceneFlags } from '../options.ts';
import { fileArgument, jsonOption, rulesOption } from '../options.ts';
import { print, printJson, table } from '../output.ts';

export function infoCommand(): Command {
  return new Command('info')
    .description('count a file’s own triangles and lights, and give its bounds; needs no GPU')
    .addArgument(fileArgument())
    .addOption(rulesOption())
    .addOption(jsonOption())
    .action(info);
}

async function info(file: string, { rules, json }: SceneFlags & { json?: boolean }): Promise<void> {
  const content = describeContent(await loadFile(file, { rules }));
  if (json) return printJson(content);
  const { min, max } = content.bounds;
  // Six digits of the diagonal, whatever the units, which also hides rounding error.
  const decimals = clamp(5 - Math.floor(Math.log10(distance(min, max))), 0, 20);
  const numbers = (values: number[], between: string): string =>
    values.map((value) => Number(value.toFixed(decimals))).join(between);
  print(
    ...table([
      ['Triangles', content.triangles.toLocaleString('en-GB')],
      ['Lights', String(content.lights)],
      ['Bounds', `(${numbers(min, ', ')}) to (${numbers(max, ', ')})`],
      ['Size', numbers(subtract(max, min), ' × ')],
    ]),
  );
}
