import { type Command, Option } from 'commander';
import { markPicture } from '../../engine/analysis/truth/markedPicture.ts';
import { traceTruth } from '../../engine/analysis/truth/traceTruth.ts';
import { DEBUG_VIEWS, type DebugView } from '../../engine/render/options.ts';
import { loadFile, pictureOptions } from '../load.ts';
import type { SceneFlags } from '../options.ts';
import { fileArgument, type Size, sceneCommand, sizeOption, textureLimitOption } from '../options.ts';
import { checkWritable, pngPath, writePng } from '../outFile.ts';
import { printMessage } from '../output.ts';
import { findLight } from '../problems.ts';
import { printFrameWarnings, withRenderer } from '../renderer.ts';

interface RenderFlags extends SceneFlags {
  out: string;
  size?: Size;
  view?: DebugView | 'truth';
  light?: string;
  textureLimit?: number;
}

export function renderCommand(): Command {
  return sceneCommand('render')
    .description('draw the settled picture, or a debug view, to a PNG')
    .addArgument(fileArgument())
    .requiredOption('--out <png>', 'the file to write', pngPath)
    .addOption(sizeOption())
    .addOption(new Option('--view <name>', 'what to show').choices([...DEBUG_VIEWS, 'truth']))
    .option('--light <id>', 'the light that a one-light view shows (default: the top source; for truth, every source)')
    .addOption(textureLimitOption())
    .action(render);
}

async function render(file: string, flags: RenderFlags): Promise<void> {
  const { out, size, view, light, textureLimit } = flags;
  const opened = await loadFile(file, flags);
  const options = pictureOptions(opened, size);
  if (view) options.view = view === 'truth' ? 'lit' : view;
  if (light !== undefined) options.viewLightId = findLight(opened.scene, light);
  await checkWritable(out);

  const picture = await withRenderer(opened, textureLimit, async (renderer) => {
    printFrameWarnings(file, await renderer.settle(opened.scene, options));
    const drawn = await renderer.readPicture();
    if (view !== 'truth') return drawn;
    const { marks, warnings } = await traceTruth(renderer, {
      lightId: light === undefined ? undefined : options.viewLightId,
    });
    for (const warning of warnings) printMessage('warning', `${file}: ${warning}`);
    return markPicture(drawn, marks);
  });
  await writePng(out, picture);
}
