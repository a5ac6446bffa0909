import { stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { type Opened, openFiles } from '../engine/io/open.ts';
import type { PlanLimits } from '../engine/plan/plan.ts';
import { InputError } from '../engine/scene/inputError.ts';
import { diskFolder, systemError } from './diskFolder.ts';
import type { Size } from './options.ts';
import { printMessage } from './output.ts';

const DEFAULT_SIZE: Size = { width: 1280, height: 720 };

/** Opens a FILE argument and prints its warnings. Every message starts with the path. */
export async function loadFile(path: string): Promise<Opened> {
  try {
    const stats = await stat(path).catch((error) => Promise.reject(systemError('It cannot be read', error)));
    const opened = stats.isDirectory()
      ? await openFiles(await diskFolder(path))
      : await openFiles(await diskFolder(dirname(path)), { entry: basename(path) });
    for (const warning of opened.warnings) printMessage('warning', `${path}: ${warning}`);
    return opened;
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}

/** The limits that the flag asks for, over those that a bundle was reported under. */
export function wantedLimits({ report }: Opened, textureLimit?: number): Partial<PlanLimits> {
  return { ...report?.limits, ...(textureLimit && { maxSampledTexturesPerShaderStage: textureLimit }) };
}

/** The size that the flag asks for; else that of a bundle's screenshot, so that its probed pixels are the same. */
export function pictureSize({ report }: Opened, size?: Size): Size {
  return size ?? report?.size ?? DEFAULT_SIZE;
}
