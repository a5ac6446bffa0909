import type { Command } from 'commander';
import * as z from 'zod';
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
import { describeWorse, judgeBytes, readBaseline } from '../baseline.ts';
import { failThreshold, reportFailure } from '../exitStatus.ts';
import { loadFile, wantedLimits } from '../load.ts';
import type { SceneFlags, Size } from '../options.ts';
import {
  baselineOption,
  FILE_KINDS,
  jsonOption,
  maxBytesOption,
  sceneCommand,
  sizeOption,
  textureLimitOption,
} from '../options.ts';
import { print, printJson, table } from '../output.ts';

interface PlanFlags extends SceneFlags {
  textureLimit?: number;
  size?: Size;
  maxBytes?: number;
  baseline?: string;
  json?: boolean;
}

const planResultSchema = z.object({
  allocatedBytes: z.number(),
  lights: z.array(z.object({ id: z.string(), resolution: z.number() })),
});

export function planCommand(): Command {
  return sceneCommand('plan')
    .description('show which lights get shadows, why, and at what cost; needs no GPU')
    .argument('<files...>', `each ${FILE_KINDS}`)
    .addOption(textureLimitOption())
    .addOption(sizeOption('a bundle’s own, or 16:9; its shape decides which lights PlayCanvas sees'))
    .addOption(maxBytesOption())
    .addOption(baselineOption())
    .addOption(jsonOption())
    .action(planFiles);
}

async function planFiles(files: string[], flags: PlanFlags): Promise<void> {
  const { textureLimit, maxBytes, json } = flags;
  const baseline = await readBaseline(flags.baseline, 'plan', planResultSchema, files);
  for (const [index, file] of files.entries()) {
    // One bad file sets the exit status, and the others are still planned.
    const opened = await loadFile(file, flags).catch(reportFailure);
    if (!opened) continue;
    const { scene } = opened;
    const size = flags.size ?? opened.report?.size;
    const limits = { ...DEFAULT_LIMITS, ...wantedLimits(opened, textureLimit) };
    const plan = admitShadows(scene, limits, size && size.width / size.height);
    const before = baseline(file);
    const bytes =
      maxBytes === undefined ? undefined : judgeBytes(plan.allocatedBytes, maxBytes, before?.allocatedBytes);
    const worse = before && shrunkMaps(scene, plan, before);
    const passed = (bytes?.passed ?? true) && !worse?.length;
    if (!passed) failThreshold();
    if (json) printJson({ file, ...summarizePlan(scene, plan), ...((bytes || worse) && { passed, maxBytes, worse }) });
    else {
      print(...(index > 0 ? [''] : []), file, ...describePlan(scene, plan));
      print(...(bytes ? [bytes.sentence] : []), ...(worse ? describeWorse(worse) : []));
    }
  }
}

/** The lights that should cast, and have lost their maps or got smaller ones than they ask for, as sentences. */
function shrunkMaps({ lights }: Scene, plan: Admission, before: z.output<typeof planResultSchema>): string[] {
  return plan.lights.flatMap(({ id, status, reason, resolution }, index) => {
    const was = before.lights.find((light) => light.id === id)?.resolution ?? 0;
    const light = lights[index];
    if (!light.enabled || !light.shadows.enabled || status === 'admitted' || resolution >= was) return [];
    const loss = reason ? `has lost its shadow map (${reason})` : `has dropped from ${was}² to ${resolution}²`;
    return [`${displayName(light)} ${loss}.`];
  });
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
