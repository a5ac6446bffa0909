import { type Command, Option } from 'commander';
import {
  type Diagnosis,
  diagnosePage,
  judgePage,
  type PageVerdict,
  shareOf,
} from '../../engine/analysis/page/index.ts';
import { formatPercent } from '../../engine/analysis/truth/marks.ts';
import { writeBundle } from '../../engine/io/bundle/write.ts';
import { extensionOf } from '../../engine/io/folder.ts';
import { counted } from '../../engine/io/json/wording.ts';
import { serializeScene } from '../../engine/io/scene/serialize.ts';
import type { Scene } from '../../engine/scene/schema.ts';
import { DEFAULT_LIMITS } from '../../engine/shadows/plan.ts';
import { admitShadows } from '../../engine/shadows/planner.ts';
import { jsonOption, parseSize, type Size, wholeNumber } from '../options.ts';
import { checkWritable, outPath, writeOut } from '../outFile.ts';
import { print, printJson, printMessage } from '../output.ts';
import { version } from '../packageInfo.ts';
import { withBrowser } from '../page/browser.ts';
import { type Capture, capturePage } from '../page/capturePage.ts';
import { OpenPage } from '../page/openPage.ts';
import { type PageFlags, pageCommand, parseSeconds } from '../page/options.ts';
import { withRenderer } from '../renderer.ts';

interface CaptureFlags extends PageFlags {
  out: string;
  size: Size;
  wait?: number;
  scene?: number;
  agreement?: boolean;
  json?: boolean;
}

export function captureCommand(): Command {
  return pageCommand('capture')
    .description('read a running page’s scene, with no change to the page')
    .requiredOption(
      '--out <file>',
      'a scene file if it ends in .json, and otherwise a report bundle with the page’s picture',
      outPath('A capture is a scene file or a bundle', 'json', 'zip'),
    )
    .addOption(
      new Option('--size <WxH>', 'the browser window’s size')
        .argParser(parseSize)
        .default({ width: 1280, height: 720 }, '1280x720'),
    )
    .option('--wait <seconds>', 'let the scene run on for this long once it has loaded', parseSeconds)
    .option('--scene <n>', 'which of the page’s scenes, from 1 (default: the largest with shadows)', wholeNumber(1))
    .option('--agreement', 'also measure the page’s own pixels, against our picture and against the truth')
    .addOption(jsonOption())
    .action(capture);
}

function bundleOf(scene: Scene, { picture }: Capture): Uint8Array {
  const [width, height] = scene.page?.size ?? [1, 1];
  return writeBundle(scene, {
    ...{ productVersion: version, createdAt: new Date().toISOString(), adapterFound: false, limits: DEFAULT_LIMITS },
    ...{ size: { width, height }, plan: admitShadows(scene, DEFAULT_LIMITS, width / height) },
    ...{ screenshot: null, pagePicture: picture },
  });
}

async function capture(url: string, flags: CaptureFlags): Promise<void> {
  const { out, size, browserFlag = [], agreement } = flags;
  await checkWritable(out);
  const captured = await withBrowser(size, browserFlag, async (context) =>
    capturePage(await OpenPage.open(context, url, flags), { ...flags, measure: agreement }),
  );
  const { scene, page } = captured.mirror;
  await writeOut(out, extensionOf(out) === 'json' ? serializeScene(scene) : bundleOf(scene, captured));

  if (!captured.settled)
    printMessage('warning', 'The page was still loading or adding things. For a later moment, give a --wait.');
  if (page && page.stages.length > 1 && !flags.scene) {
    const names = page.stages.map(
      ({ id, name, size }, i) =>
        `${i + 1}${name && ` "${name}"`} (${size.join(' × ')}${id === page.stage ? ', captured' : ''})`,
    );
    printMessage('warning', `The page draws several scenes. Choose with --scene: ${names.join(', ')}.`);
  }
  for (const sentence of scene.page?.omitted ?? []) printMessage('warning', `Not carried: ${sentence}`);
  const verdict = agreement
    ? await withRenderer({ report: null }, undefined, (renderer) => judgePage(renderer, scene, captured.visibility))
    : undefined;
  report(scene, diagnosePage(scene, DEFAULT_LIMITS, verdict), verdict, flags);
}

function report(
  scene: Scene,
  findings: Diagnosis[],
  verdict: PageVerdict | undefined,
  { out, json }: CaptureFlags,
): void {
  const { engine, version: release, omitted } = scene.page ?? {};
  const [lights, meshes] = [scene.lights.length, scene.entities.filter(({ mesh }) => mesh).length];
  const figures = verdict && {
    ...{ comparedPixels: verdict.compared, differingPercent: shareOf(verdict.differs, verdict.compared) },
    ...{ shadowedPercent: shareOf(verdict.shadowed, verdict.compared) },
    ...{ testedPixels: verdict.tested, wrongPercent: shareOf(verdict.wrong, verdict.tested) },
  };
  if (json) {
    const listed = findings.map(({ remedies, ...finding }) => ({ ...finding, cure: remedies[0]?.label ?? null }));
    printJson({
      engine,
      version: release,
      rules: scene.settings.rules,
      lights,
      meshes,
      omitted,
      findings: listed,
      ...figures,
    });
    return;
  }
  print(
    `Captured ${counted(meshes, 'mesh', 'meshes')} and ${counted(lights, 'light')} from ${engine} ${release} in ${out}.`,
    ...findings.map(
      ({ title, percent, explanation, remedies: [cure] }) =>
        `${title}${percent ? ` (${formatPercent(percent)})` : ''}: ${explanation}${cure ? ` Cure: ${cure.label}.` : ''}`,
    ),
    ...(figures
      ? [
          figures.comparedPixels > 0
            ? `Our picture differs from the page’s at ${formatPercent(figures.differingPercent)} of ${figures.comparedPixels} lit pixels.`
            : 'No pixel of the page could be compared with our picture.',
          figures.testedPixels > 0
            ? `In the page itself, ${formatPercent(figures.wrongPercent)} of ${figures.testedPixels} tested pixels are wrong.`
            : 'No pixel of the page could be tested, so its shadows have no score.',
        ]
      : [`To compare its shadows with the truth, run: shadowscope check ${out}`]),
  );
}
