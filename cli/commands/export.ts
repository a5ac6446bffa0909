import { basename } from 'node:path';
import { type Command, Option } from 'commander';
import { autoTune } from '../../engine/analysis/autoTune.ts';
import {
  type Export,
  exportBabylon,
  exportBlitz,
  exportGltf,
  exportMarkdown,
  exportPlayCanvas,
  exportThree,
} from '../../engine/io/export/index.ts';
import { InputError, type Scene, type Settings } from '../../engine/scene/index.ts';
import { convertScene, DEFAULT_LIMITS, type PlanLimits } from '../../engine/shadows/index.ts';
import { loadFile, wantedLimits } from '../load.ts';
import type { SceneFlags, Size } from '../options.ts';
import { fileArgument, sceneCommand, sizeOption, TUNING_SIZE, textureLimitOption } from '../options.ts';
import { checkWritable, isMisnamed, writeOut } from '../outFile.ts';
import { printMessage } from '../output.ts';
import { withRenderer } from '../renderer.ts';

interface Format {
  ending: string;
  /** The rules that it carries exactly. A scene under any others is converted to the first. */
  rules?: Settings['rules'][];
  write(scene: Scene, limits: PlanLimits): Export<string | Uint8Array> | Promise<Export<Uint8Array>>;
}

const FORMATS = {
  three: { ending: 'js', rules: ['three', 'three-legacy'], write: exportThree },
  'three-legacy': { ending: 'js', rules: ['three-legacy'], write: exportThree },
  babylon: { ending: 'js', rules: ['babylon'], write: exportBabylon },
  playcanvas: { ending: 'js', rules: ['playcanvas'], write: exportPlayCanvas },
  blitz3d: { ending: 'bb', rules: ['blitz3d'], write: exportBlitz },
  gltf: { ending: 'glb', write: exportGltf },
} satisfies Record<string, Format>;

interface ExportFlags extends SceneFlags {
  to: keyof typeof FORMATS | 'markdown';
  out: string;
  against?: string;
  tune?: boolean;
  size?: Size;
  textureLimit?: number;
}

export function exportCommand(): Command {
  const to = new Option('--to <format>', 'what to write').choices([...Object.keys(FORMATS), 'markdown']);
  return sceneCommand('export')
    .description('write the lights and their shadow settings for an engine, or the whole scene as glTF')
    .addArgument(fileArgument())
    .addOption(to.makeOptionMandatory())
    .requiredOption('--out <file>', 'the file to write')
    .addOption(textureLimitOption())
    .option('--tune', 'tune the lights under the format’s rules first; only this needs an adapter')
    .addOption(sizeOption('640x360, for --tune'))
    .option('--against <file>', 'for markdown: the file to compare with (default: this one, without the flags)')
    .action(exportFile);
}

async function exportFile(file: string, flags: ExportFlags): Promise<void> {
  const { to, out, against, textureLimit } = flags;
  const format: Format | undefined = to === 'markdown' ? undefined : FORMATS[to];
  const ending = format?.ending ?? 'md';
  if (isMisnamed(out, ending)) throw new InputError(`Give the ${to} export a name that ends in .${ending}.`);
  if (format && against !== undefined) throw new InputError('--against is only for --to markdown.');
  await checkWritable(out);

  const opened = await loadFile(file, flags);
  const limits = { ...DEFAULT_LIMITS, ...wantedLimits(opened, textureLimit) };
  const own = opened.scene.settings.rules;
  const rules = format?.rules && !format.rules.includes(own) ? format.rules[0] : own;
  const size = flags.size ?? opened.report?.size;
  let scene = convertScene(opened.scene, rules, limits, { aspect: size && size.width / size.height });
  if (flags.tune) {
    // The exported code will meet other views, so maps cover the whole scene and none gets smaller.
    const options = { ...(flags.size ?? TUNING_SIZE), cover: 'scene', neverShrink: true } as const;
    ({ scene } = await withRenderer(opened, textureLimit, (renderer) => autoTune(renderer, scene, options)));
  } else if (rules !== own) {
    printMessage(
      'warning',
      `${file}: It was converted from the ${own} rules. --tune refines the result against the truth.`,
    );
  }

  const compare = async (path: string): Promise<Export> => {
    const other = await loadFile(path);
    const before = { scene: other.scene, limits: { ...DEFAULT_LIMITS, ...wantedLimits(other) }, label: basename(path) };
    return exportMarkdown(before, { scene, limits, label: basename(file) });
  };
  const { content, omitted } = await (format ? format.write(scene, limits) : compare(against ?? file));
  await writeOut(out, content);
  if (format) for (const sentence of omitted) printMessage('warning', `Left out: ${sentence}`);
}
