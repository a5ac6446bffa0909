import { type Command, Option } from 'commander';
import { tuneLevel } from '../../engine/analysis/audit/index.ts';
import { type AutoTuning, autoTune } from '../../engine/analysis/autoTune.ts';
import { formatPercent } from '../../engine/analysis/truth/marks.ts';
import { DEFAULT_TUNING_TARGET } from '../../engine/analysis/tuningTarget.ts';
import type { Opened } from '../../engine/io/open.ts';
import { serializeScene } from '../../engine/io/scene/serialize.ts';
import { InputError } from '../../engine/scene/inputError.ts';
import { formatBytes } from '../../engine/text/format.ts';
import { loadFile } from '../load.ts';
import {
  fileArgument,
  jsonOption,
  maxBytesOption,
  parsePercent,
  sceneCommand,
  sizeOption,
  TUNING_SIZE,
  textureLimitOption,
} from '../options.ts';
import { checkWritable, outPath, writeOut } from '../outFile.ts';
import { print, printJson, printMessage, table } from '../output.ts';
import { findLight, lightName } from '../problems.ts';
import { showProgress } from '../progress.ts';
import { withRenderer } from '../renderer.ts';
import { chosenViews, type ViewFlags, viewOptions } from '../viewOptions.ts';

interface TuneFlags extends ViewFlags {
  out: string;
  allViews?: boolean;
  textureLimit?: number;
  target: number;
  light?: string;
  cover?: 'view' | 'scene';
  maxBytes?: number;
  json?: boolean;
}

export function tuneCommand(): Command {
  const command = sceneCommand('tune')
    .description('find the shadow settings that come nearest to the truth, and save the scene with them')
    .addArgument(fileArgument())
    .requiredOption('--out <file>', 'the scene file to write', outPath('The result is a scene file', 'json'))
    .addOption(sizeOption('640x360'))
    .addOption(textureLimitOption())
    .option(
      '--target <percent>',
      'the share of the tested pixels that may stay wrong',
      parsePercent,
      DEFAULT_TUNING_TARGET,
    )
    .option('--light <id>', 'tune only this light (default: every source)')
    .addOption(
      new Option('--cover <what>', 'what boxes and planes are fitted to (default: view)').choices(['view', 'scene']),
    )
    .addOption(maxBytesOption('let no map grow if the maps would then take more than this'))
    .addOption(jsonOption())
    .option('--all-views', 'tune over every view of an audit, keeping only the changes that harm none');
  return viewOptions()
    .reduce((held, option) => held.addOption(option), command)
    .action(tune);
}

async function tune(file: string, flags: TuneFlags): Promise<void> {
  const { out, light, allViews, views, over, steps, cover } = flags;
  if (!allViews && (views || over || steps)) throw new InputError('--views, --over and --steps need --all-views.');
  if (allViews && cover === 'view') throw new InputError('--all-views always covers the whole scene.');
  await checkWritable(out);
  const opened = await loadFile(file, flags);
  const lightId = light === undefined ? undefined : findLight(opened.scene, light);
  await (allViews ? tuneAllViews(opened, lightId, flags) : tuneOneView(file, opened, lightId, flags));
}

async function tuneAllViews(opened: Opened, lightId: string | undefined, flags: TuneFlags): Promise<void> {
  const { out, target, maxBytes, json } = flags;
  const options = { ...chosenViews(flags), target, lightId, maxBytes };
  const { scene, views, changes, before, after } = await showProgress('Tuning', (onProgress) =>
    withRenderer(opened, flags.textureLimit, (renderer) =>
      tuneLevel(renderer, opened.scene, { ...options, onProgress }),
    ),
  );
  await writeOut(out, serializeScene(scene));
  const { width, height } = options;
  const rows = [
    ['', 'Before', 'After'],
    ['Worst view', ...[before, after].map(({ wrongPercent }) => formatPercent(wrongPercent))],
    [`Views over ${target}%`, ...[before, after].map(({ viewsOverTarget }) => `${viewsOverTarget} of ${views}`)],
    ['Peak of maps', ...[before, after].map(({ peakBytes }) => formatBytes(peakBytes))],
  ];
  const none =
    after.viewsOverTarget > 0 ? 'No change helps one view without harming another.' : 'Every view meets the target.';
  if (json) printJson({ width, height, targetPercent: target, views, changes, before, after });
  else print(...(changes.length > 0 ? changes : [none]), '', ...table(rows, [1, 2]));
}

async function tuneOneView(file: string, opened: Opened, lightId: string | undefined, flags: TuneFlags): Promise<void> {
  const { out, target, cover, maxBytes, json } = flags;
  const { scene } = opened;
  const { width, height } = flags.size ?? TUNING_SIZE;
  const tuning = await showProgress('Tuning', (onProgress) =>
    withRenderer(opened, flags.textureLimit, (renderer) =>
      autoTune(renderer, scene, { width, height, target, lightId, cover, maxBytes, onProgress }),
    ),
  );
  await writeOut(out, serializeScene(tuning.scene));
  const { lights, bytesBefore, bytes } = tuning;
  if (lights.length === 0)
    printMessage('warning', `${file}: No shadow map reaches anything in this view, so nothing was tuned.`);
  if (bytes > (maxBytes ?? Infinity)) printMessage('warning', `${file}: The maps still take more than --max-bytes.`);
  if (json) printJson({ width, height, targetPercent: target, bytesBefore, bytes, lights: lights.map(figures) });
  else print(...describe(tuning));
}

function figures({ lightId, wrongBefore, wrong, mapSize, meetsTarget }: AutoTuning['lights'][number]): object {
  return { id: lightId, wrongPercentBefore: wrongBefore, wrongPercent: wrong, mapSize, meetsTarget };
}

function describe({ scene, lights, bytesBefore, bytes }: AutoTuning): string[] {
  const rows = lights.map(({ lightId, wrongBefore, wrong, mapSize, meetsTarget }) => [
    lightName(scene, lightId),
    formatPercent(wrongBefore),
    formatPercent(wrong),
    mapSize === null ? 'unchanged' : `${mapSize}²`,
    meetsTarget ? 'met' : 'missed',
  ]);
  return [
    ...(rows.length > 0
      ? [...table([['Light', 'Wrong before', 'After', 'Map', 'Target'], ...rows], [1, 2, 3]), '']
      : []),
    `Maps go from ${formatBytes(bytesBefore)} to ${formatBytes(bytes)}.`,
  ];
}
