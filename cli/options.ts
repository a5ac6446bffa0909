import { Argument, InvalidArgumentError, Option } from 'commander';
import type { Settings } from '../engine/index.ts';
import { RULES_NAMES } from '../engine/index.ts';
import { TEXTURES_NEEDED } from '../engine/shadows/tiers.ts';

export interface Size {
  width: number;
  height: number;
}

/** Every WebGPU device has textures this large. */
export const MAX_PICTURE_SIDE = 8192;

export const FILE_KINDS = 'a scene file, a report bundle or a model (.glb, .gltf, .b3d, .obj; or its folder or zip)';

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

function parseSize(text: string): Size {
  const [width = 0, height = 0] = /^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i.exec(text)?.slice(1).map(Number) ?? [];
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= MAX_PICTURE_SIDE) return { width, height };
  throw new InvalidArgumentError(`It must be a width and a height from 1 to ${MAX_PICTURE_SIDE}, such as 1280x720.`);
}

export function sizeOption(): Option {
  return new Option('--size <WxH>', 'the picture’s size in pixels (default: a bundle’s own, or 1280x720)').argParser(
    parseSize,
  );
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

/** The flags that change how a file is opened. */
export interface SceneFlags {
  rules?: Settings['rules'];
}
