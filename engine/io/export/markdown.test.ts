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

test('the plan is for the picture’s own shape', () => {
  // The lamp is 72° aside. The view reaches 61° at 16:9, and 76° at 4:1.
  const camera = { position: [0, 0, 0], target: [0, 0, -1], fov: 90 };
  const aside = [{ id: 'lamp', type: 'point', position: [30, 0, -10], range: 1 }];
  const side = variant('A', createScene({ settings: { rules: 'playcanvas' }, camera, lights: aside }));
  const bytes = (options) => tablesIn(exportMarkdown(side, side, options).content)[0][0][2];
  expect([bytes({}), bytes({ aspect: 4 })]).toEqual(['0 MiB', '16 MiB']);
});
