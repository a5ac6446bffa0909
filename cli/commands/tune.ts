import { type Command, Option } from 'commander';
import { type AutoTuning, autoTune } from '../../engine/analysis/autoTune.ts';
import { formatPercent } from '../../engine/analysis/truth/marks.ts';
import { DEFAULT_TUNING_TARGET } from '../../engine/analysis/tuningTarget.ts';
import { serializeScene } from '../../engine/io/scene/serialize.ts';
import { formatBytes } from '../../engine/text/format.ts';
import { loadFile, pictureOptions } from '../load.ts';
import type { SceneFlags, Size } from '../options.ts';
import {
  fileArgument,
  jsonOption,
  maxBytesOption,
  parsePercent,
  sceneCommand,
  sizeOption,
  textureLimitOption,
} from '../options.ts';
import { checkWritable, outPath, writeOut } from '../outFile.ts';
import { print, printJson, printMessage, table } from '../output.ts';
import { findLight, lightName } from '../problems.ts';
import { showProgress } from '../progress.ts';
import { withRenderer } from '../renderer.ts';

interface TuneFlags extends SceneFlags {
  out: string;
  size?: Size;
  textureLimit?: number;
  target: number;
  light?: string;
  cover?: 'view' | 'scene';
  maxBytes?: number;
  json?: boolean;
}

export function tuneCommand(): Command {
  return sceneCommand('tune')
    .description('find the shadow settings that come nearest to the truth, and save the scene with them')
    .addArgument(fileArgument())
    .requiredOption('--out <file>', 'the scene file to write', outPath('The result is a scene file', 'json'))
    .addOption(sizeOption())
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
    .action(tune);
}

async function tune(file: string, flags: TuneFlags): Promise<void> {
  const { out, target, light, cover, maxBytes, json } = flags;
  await checkWritable(out);
  const opened = await loadFile(file, flags);
  const { scene } = opened;
  const { width, height } = pictureOptions(opened, flags.size);
  const lightId = light === undefined ? undefined : findLight(scene, light);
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
