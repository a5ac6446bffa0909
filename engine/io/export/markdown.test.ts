import { expect, test } from 'vitest';
import { createScene } from '../../scene/schema.ts';
import { DEFAULT_LIMITS } from '../../shadows/plan.ts';
import { elementsIn, tablesIn } from '../testing/markdown.ts';
import { HOSTILE, hostileScene } from '../testing/scenes.ts';
import { exportMarkdown } from './markdown.ts';

const variant = (label, scene) => ({ label, scene, limits: DEFAULT_LIMITS });
const lights = [{ id: 'lamp', name: 'Lamp', type: 'spot' }];

test('it lists the bytes, the settings and the effect on the plan', () => {
  const { content, omitted } = exportMarkdown(
    variant('Before', createScene({ lights })),
    variant('After', createScene({ lights, settings: { quality: 'ultra' } })),
  );
  expect(tablesIn(content)).toEqual([
    [
      ['A', 'Before', '16 MiB'],
      ['B', 'After', '64 MiB'],
    ],
    [['Settings', 'quality', 'high', 'ultra']],
    [
      ['Plan', 'allocated', '16 MiB', '64 MiB'],
      ['Light Lamp', 'maps', 'rank 1, 2048², 16 MiB', 'rank 1, 4096², 64 MiB'],
    ],
  ]);
  expect(content).toContain(omitted[0]);
});

test('names stay text', () => {
  const { content } = exportMarkdown(variant(HOSTILE, createScene()), variant('`', hostileScene()));
  expect(new Set(elementsIn(content))).toEqual(
    new Set(['h2', 'h3', 'table', 'thead', 'tbody', 'tr', 'th', 'td', 'code', 'ul', 'li']),
  );
  const [sides, settings] = tablesIn(content);
  expect(sides.map((row) => row[2])).toEqual(['0 MiB', '16 MiB']);
  expect(settings[0]).toEqual([expect.stringMatching(/^Light <\/script><img.*End # h$/), '', 'absent', 'present']);
});
