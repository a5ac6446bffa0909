import { Command } from 'commander';
import type { Admission } from '../../engine/index.ts';
import {
  admitShadows,
  countSources,
  describeMaps,
  describeRules,
  engineTextures,
  formatTextureSize,
} from '../../engine/index.ts';
import { displayName, type Scene } from '../../engine/scene/index.ts';
import { DEFAULT_LIMITS, explainVerdict, summarizePlan } from '../../engine/shadows/index.ts';
import { formatBytes } from '../../engine/text/format.ts';
import { reportFailure } from '../exitStatus.ts';
import { loadFile, wantedLimits } from '../load.ts';
import type { SceneFlags } from '../options.ts';
import { FILE_KINDS, jsonOption, rulesOption, textureLimitOption } from '../options.ts';
import { print, printJson, table } from '../output.ts';

export function planCommand(): Command {
  return new Command('plan')
    .description('show which lights get shadows, why, and at what cost; needs no GPU')
    .argument('<files...>', `each ${FILE_KINDS}`)
    .addOption(rulesOption())
    .addOption(textureLimitOption())
    .addOption(jsonOption())
    .action(planFiles);
}

async function planFiles(
  files: string[],
  { rules, textureLimit, json }: SceneFlags & { textureLimit?: number; json?: boolean },
): Promise<void> {
  for (const [index, file] of files.entries()) {
    // One bad file sets the exit status, and the others are still planned.
    const opened = await loadFile(file, { rules }).catch(reportFailure);
    if (!opened) continue;
    const size = opened.report?.size;
    const limits = { ...DEFAULT_LIMITS, ...wantedLimits(opened, textureLimit) };
    const plan = admitShadows(opened.scene, limits, size && size.width / size.height);
    if (json) printJson({ file, ...summarizePlan(opened.scene, plan) });
    else print(...(index > 0 ? [''] : []), file, ...describePlan(opened.scene, plan));
  }
}

function describePlan(scene: Scene, plan: Admission): string[] {
  const rows = plan.lights.map((verdict, index) => {
    const light = scene.lights[index];
    const maps = describeMaps(plan, verdict);
    const cost = maps ? [maps, formatBytes(verdict.bytes)] : ['-', '-'];
    return [String(verdict.rank ?? '-'), displayName(light), light.type, ...cost, explainVerdict(scene, plan, verdict)];
  });
  return [
    `${describeRules(scene)}; ${plan.tier.textureLimit} sampled textures`,
    '',
    ...(rows.length > 0
      ? table([['Rank', 'Light', 'Type', 'Maps', 'Bytes', 'Verdict'], ...rows], [0, 3, 4])
      : ['No lights.']),
    '',
    ...plan.textures
      .flatMap(engineTextures)
      .filter(({ lightIds }) => lightIds.length > 1)
      .map(
        (atlas) =>
          `Atlas of ${atlas.lightIds.length} lights: ${formatTextureSize(atlas)}, ${formatBytes(atlas.bytes)}.`,
      ),
    `Sources: ${countSources(scene, plan.sources.length)}. Budget: ${formatBytes(plan.allocatedBytes)} of ${formatBytes(plan.budgetBytes)}.`,
    ...plan.diagnostics.map(({ code, message }) => `${code}: ${message}`),
  ];
}
