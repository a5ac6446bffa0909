import { DEFAULT_ASPECT } from '../../shadows/plan.ts';
import { admitShadows } from '../../shadows/planner.ts';
import { formatBytes } from '../../text/format.ts';
import { diffPlans } from '../compare/plans.ts';
import { type Difference, diffSettings, type Variant } from '../compare/settings.ts';
import type { Export } from './features.ts';
import { blocks, code, table } from './markdownText.ts';

type Labelled = Variant & { label: string };

/**
 * The settings that differ between two variants, and what that does to the shadow maps, as Markdown.
 * With `sameCamera`, it says that both have been moved to one viewpoint, which the caller does with `seenFrom`.
 * `aspect` is the picture's width over its height.
 */
export function exportMarkdown(a: Labelled, b: Labelled, { sameCamera = false, aspect = DEFAULT_ASPECT } = {}): Export {
  const [planA, planB] = [a, b].map(({ scene, limits }) => admitShadows(scene, limits, aspect));
  const section = (title: string, differences: Difference[], none: string): string => {
    const rows = differences.map((row) => [row.subject, row.field, row.a, row.b].map(code));
    return `### ${title}\n\n${rows.length > 0 ? table(['Of', 'Field', 'A', 'B'], rows) : none}`;
  };
  const omitted = [
    'The pictures, meshes and images, and all but the start of a shader’s text.',
    'The settings that are the same on both sides.',
    ...(sameCamera ? ['Each side’s own camera position and target: both are seen from the current ones.'] : []),
  ];
  const content = blocks(
    '## Shadow settings compared',
    table(
      ['', 'Scene', 'Shadow maps'],
      [
        ['A', code(a.label), formatBytes(planA.allocatedBytes)],
        ['B', code(b.label), formatBytes(planB.allocatedBytes)],
      ],
    ),
    section('Settings that differ', diffSettings(a, b), 'None.'),
    section('Effect on the plan', diffPlans(planA, planB, [...a.scene.lights, ...b.scene.lights]), 'None.'),
    `### Not in this list\n\n${omitted.map((sentence) => `- ${sentence}`).join('\n')}`,
  );
  return { content, omitted };
}
