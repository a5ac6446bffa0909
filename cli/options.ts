import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import type { Settings } from '../engine/index.ts';
import { RULES_NAMES } from '../engine/index.ts';
import { QUALITIES } from '../engine/shadows/rules/blitz3d/settings.ts';
import { TEXTURES_NEEDED } from '../engine/shadows/tiers.ts';
import { clipOption, hourOption, type MomentFlags, timeOption } from './moment.ts';

export interface Size {
  width: number;
  height: number;
}

/** Every WebGPU device has textures this large. */
export const MAX_PICTURE_SIDE = 8192;

/** Tuning traces many pictures, so they are smaller than those of `check`. */
export const TUNING_SIZE: Size = { width: 640, height: 360 };

export const FILE_KINDS =
  'a scene file, a report bundle or a model (.glb, .gltf, .b3d, .fbx, .obj; or its folder or zip)';

export const fileArgument = (): Argument => new Argument('<file>', FILE_KINDS);

/** A parser for an option that takes a whole number. */
export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\s*\d+\s*$/.test(text) ? Number(text) : NaN;
    if (value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}

export function parseSize(text: string): Size {
  const [width = 0, height = 0] = /^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i.exec(text)?.slice(1).map(Number) ?? [];
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= MAX_PICTURE_SIDE) return { width, height };
  throw new InvalidArgumentError(`It must be a width and a height from 1 to ${MAX_PICTURE_SIDE}, such as 1280x720.`);
}

export function sizeOption(standard = 'a bundle’s own, or 1280x720'): Option {
  return new Option('--size <WxH>', `the picture’s size in pixels (default: ${standard})`).argParser(parseSize);
}

export function textureLimitOption(): Option {
  return new Option(
    '--texture-limit <n>',
    'the sampled textures that a shader stage may have; try 16, 17 and 30',
  ).argParser(wholeNumber(TEXTURES_NEEDED.classic));
}

export const jsonOption = (): Option => new Option('--json', 'print JSON instead of text');

export function rulesOption(): Option {
  return new Option('--rules <name>', 'whose shadow rules to follow (default: the scene’s own)').choices(RULES_NAMES);
}

export function qualityOption(): Option {
  return new Option('--quality <name>', 'the quality under the Blitz3D rules (default: the scene’s own)').choices(
    QUALITIES,
  );
}

export function cameraOption(): Option {
  return new Option('--camera <name>', 'look through another camera: its name, its number from 0, or a camera in JSON');
}

export function unitOption(): Option {
  return new Option('--unit <metres>', 'the metres in one unit, such as 0.01 (default: the scene’s own)').argParser(
    (text) => {
      if (Number(text) >= 1e-6 && Number(text) <= 1e6) return Number(text);
      throw new InvalidArgumentError('It must be a number of metres from 0.000001 to 1000000, such as 0.01.');
    },
  );
}

export function parsePercent(text: string): number {
  const percent = Number(/^\s*([\d.][\d.e-]*)\s*%?\s*$/i.exec(text)?.[1]);
  if (percent <= 100) return percent;
  throw new InvalidArgumentError('It must be a percentage from 0 to 100, such as 0.5.');
}

function parseBytes(text: string): number {
  const [, amount, prefix = '', binary] = /^\s*([\d.]+)\s*(?:([KMG])(i)?B?|B)?\s*$/i.exec(text) ?? [];
  const power = prefix ? 'KMG'.indexOf(prefix.toUpperCase()) + 1 : 0;
  const bytes = Math.floor(Number(amount) * (binary || !/B\s*$/i.test(text) ? 1024 : 1000) ** power);
  if (Number.isSafeInteger(bytes)) return bytes;
  throw new InvalidArgumentError('It must be a number of bytes, such as 67108864 or 64MiB.');
}

export function maxBytesOption(purpose = 'exit with status 1 if the shadow maps take more than this'): Option {
  return new Option('--max-bytes <bytes>', `${purpose}, such as 64MiB`).argParser(parseBytes);
}

export function baselineOption(): Option {
  return new Option('--baseline <json>', 'an earlier run’s --json output: fail only on what is worse than that');
}

/** A command that takes the flags which choose a scene's rules, camera and moment. */
export function sceneCommand(name: string): Command {
  const options = [rulesOption(), qualityOption(), cameraOption(), timeOption(), clipOption(), hourOption()];
  return options.reduce((command, option) => command.addOption(option), new Command(name));
}

/** The flags that change how a file is opened. */
export interface SceneFlags extends MomentFlags {
  rules?: Settings['rules'];
  quality?: Settings['quality'];
  camera?: string;
  unit?: number;
}
