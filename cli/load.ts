import { stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { withSettings } from '../engine/index.ts';
import { reportedLimits } from '../engine/io/bundle/machine.ts';
import { screenshotOptions } from '../engine/io/bundle/screenshotOptions.ts';
import { type Opened, openFiles } from '../engine/io/open.ts';
import { DEBUG_VIEWS, type RenderOptions } from '../engine/render/options.ts';
import { InputError } from '../engine/scene/inputError.ts';
import type { PlanLimits } from '../engine/shadows/plan.ts';
import { diskFolder, systemError } from '../node/diskFolder.ts';
import { withCamera } from './camera.ts';
import { atMoment } from './moment.ts';
import type { SceneFlags } from './options.ts';
import { MAX_PICTURE_SIDE, type Size } from './options.ts';
import { printMessage } from './output.ts';

const DEFAULT_SIZE: Size = { width: 1280, height: 720 };

/** Opens a FILE argument and prints its warnings. Every message starts with the path. */
export async function loadFile(path: string, flags: SceneFlags = {}): Promise<Opened> {
  try {
    const stats = await stat(path).catch((error) => Promise.reject(systemError('It cannot be read', error)));
    const opened = stats.isDirectory()
      ? await openFiles(await diskFolder(path))
      : await openFiles(await diskFolder(dirname(path)), { entry: basename(path) });
    for (const warning of opened.warnings) printMessage('warning', `${path}: ${warning}`);
    return withFlags(path, opened, flags);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}

function withFlags(path: string, opened: Opened, { rules, quality, camera, unit, ...moment }: SceneFlags): Opened {
  let { scene, report } = opened;
  const settings = { ...(rules && { rules }), ...(quality && { quality }), ...(unit && { metresPerUnit: unit }) };
  if (Object.keys(settings).length > 0) scene = withSettings(scene, settings);
  if (quality && scene.settings.rules !== 'blitz3d')
    printMessage('warning', `${path}: --quality has no effect under the ${scene.settings.rules} rules.`);
  scene = atMoment(scene, moment);
  if (camera !== undefined) {
    scene = withCamera(scene, camera);
    report &&= { ...report, view: { ...report.view, camera: null, lookThrough: null } };
  }
  return { ...opened, scene, report };
}

/** The limits that the flag asks for, over those that a bundle was reported under. */
export function wantedLimits({ report }: Pick<Opened, 'report'>, textureLimit?: number): Partial<PlanLimits> {
  return {
    ...(report && reportedLimits(report)),
    ...(textureLimit && { maxSampledTexturesPerShaderStage: textureLimit }),
  };
}

/** How to draw a file. A bundle is drawn as its screenshot was, so that its probed pixels are the same, and a capture as its page was. */
export function pictureOptions({ report, scene }: Opened, size?: Size): RenderOptions {
  const [pageWidth, pageHeight] = scene.page?.size ?? [];
  const pageSize = pageWidth &&
    pageHeight &&
    Math.max(pageWidth, pageHeight) <= MAX_PICTURE_SIDE && { width: pageWidth, height: pageHeight };
  if (!report) return { ...(size ?? (pageSize || DEFAULT_SIZE)) };
  const { width, height } = size ?? report.size;
  if (Math.max(width, height) > MAX_PICTURE_SIDE) {
    throw new InputError(`The report’s picture, at ${width} × ${height}, is too large to draw. Give a --size.`);
  }
  return { ...screenshotOptions(report, DEBUG_VIEWS), width, height };
}
