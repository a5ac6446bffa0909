import { access, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { extensionOf } from '../../engine/io/folder.ts';
import { OPENABLE_EXTENSIONS } from '../../engine/io/open.ts';
import { DEBUG_VIEWS, type DebugView } from '../../engine/render/options.ts';
import { InputError, type Scene } from '../../engine/scene/index.ts';
import { listNames } from '../../engine/text/format.ts';
import { systemError } from '../../node/diskFolder.ts';
import { loadFile, pictureOptions } from '../load.ts';
import type { SceneFlags } from '../options.ts';
import { fileArgument, rulesOption, type Size, sizeOption, textureLimitOption } from '../options.ts';
import { printFrameWarnings, withRenderer } from '../renderer.ts';

interface RenderFlags extends SceneFlags {
  out: string;
  size?: Size;
  view?: DebugView;
  light?: string;
  textureLimit?: number;
}

/** Refused as `--out`, so that swapped arguments cannot overwrite a scene or a model, and no PNG is misnamed. */
const NOT_PNG = [...OPENABLE_EXTENSIONS, 'bin', 'mtl', 'jpg', 'jpeg', 'webp', 'bmp', 'tga', 'gif', 'exr'];

function parseOut(path: string): string {
  if (!NOT_PNG.includes(extensionOf(path))) return path;
  throw new InvalidArgumentError('The picture is a PNG, so give it a name that ends in .png.');
}

export function renderCommand(): Command {
  return new Command('render')
    .description('draw the settled picture, or a debug view, to a PNG')
    .addArgument(fileArgument())
    .addOption(rulesOption())
    .requiredOption('--out <png>', 'the file to write', parseOut)
    .addOption(sizeOption())
    .addOption(new Option('--view <name>', 'what to show').choices(DEBUG_VIEWS))
    .option('--light <id>', 'the light that a one-light view shows (default: the top source)')
    .addOption(textureLimitOption())
    .action(render);
}

async function render(file: string, { rules, out, size, view, light, textureLimit }: RenderFlags): Promise<void> {
  const opened = await loadFile(file, { rules });
  const options = pictureOptions(opened, size);
  if (view) options.view = view;
  if (light !== undefined) options.viewLightId = findLight(opened.scene, light);
  const unwritable = (error: Error): never => {
    throw systemError(`${out} cannot be written`, error);
  };
  // Before the picture, which can take minutes on the CPU.
  await access(dirname(out)).catch(unwritable);

  const picture = await withRenderer(opened, textureLimit, async (renderer) => {
    printFrameWarnings(file, await renderer.settle(opened.scene, options));
    return renderer.readPicture();
  });
  const { encodePng } = await import('../../node/images.ts');
  await writeFile(out, await encodePng(picture)).catch(unwritable);
}

/** By id, or else by the name that `plan` shows. */
function findLight({ lights }: Scene, wanted: string): string {
  const light = lights.find(({ id }) => id === wanted) ?? lights.find(({ name }) => name === wanted);
  if (light?.enabled) return light.id;
  if (light) throw new InputError(`The light "${wanted}" is switched off.`);
  const ids = lights.map(({ id }) => `"${id}"`);
  throw new InputError(`There is no light "${wanted}". The scene has ${listNames(ids, 12) || 'none'}.`);
}
