import { Command, InvalidArgumentError, Option } from 'commander';
import { describeProbe } from '../../engine/analysis/probe/describe.ts';
import { checkPixel, probePixel } from '../../engine/analysis/probe/probePixel.ts';
import type { Pixel } from '../../engine/analysis/probe/receiver.ts';
import { loadFile, pictureOptions } from '../load.ts';
import { clipOption, hourOption, type MomentFlags, timeOption } from '../moment.ts';
import type { SceneFlags } from '../options.ts';
import {
  cameraOption,
  fileArgument,
  jsonOption,
  qualityOption,
  rulesOption,
  type Size,
  sizeOption,
  textureLimitOption,
} from '../options.ts';
import { print, printJson } from '../output.ts';
import { printFrameWarnings, withRenderer } from '../renderer.ts';

interface ProbeFlags extends SceneFlags, MomentFlags {
  pixel: Pixel;
  size?: Size;
  textureLimit?: number;
  json?: boolean;
}

function parsePixel(text: string): Pixel {
  const found = /^\s*(\d+)\s*,\s*(\d+)\s*$/.exec(text);
  if (found) return { x: Number(found[1]), y: Number(found[2]) };
  throw new InvalidArgumentError('It must be a column and a row, counted from 0 at the top left, such as 640,360.');
}

export function probeCommand(): Command {
  const pixel = new Option('--pixel <X,Y>', 'the pixel, from 0,0 at the top left');
  return new Command('probe')
    .description('explain why one pixel is lit or dark')
    .addArgument(fileArgument())
    .addOption(rulesOption())
    .addOption(qualityOption())
    .addOption(cameraOption())
    .addOption(pixel.argParser(parsePixel).makeOptionMandatory())
    .addOption(sizeOption())
    .addOption(textureLimitOption())
    .addOption(timeOption())
    .addOption(clipOption())
    .addOption(hourOption())
    .addOption(jsonOption())
    .action(probe);
}

async function probe(file: string, { pixel, size, textureLimit, json, ...flags }: ProbeFlags): Promise<void> {
  const opened = await loadFile(file, flags);
  const options = pictureOptions(opened, size);
  checkPixel(pixel, options);
  const result = await withRenderer(opened, textureLimit, async (renderer) => {
    printFrameWarnings(file, await renderer.settle(opened.scene, options));
    return probePixel(renderer, pixel);
  });
  if (json) printJson(result);
  else print(...describeProbe(result));
}
