import { expect, test } from 'vitest';
import { createScene } from '../../scene/schema.ts';
import { TRUTH_CAUSES } from '../../shadows/problems.ts';
import { testGpu } from '../../testing/gpu.ts';
import { Inspection } from '../inspection.ts';
import { prepareJudge } from '../truth/judge.ts';
import { depthOf, FIRST_CAUSE, WORD } from '../truth/marks.ts';
import { Tiling } from './patches.ts';
import { prepareTallier } from './tally.ts';
import { ground } from './testing/levels.ts';

const { renderer } = await testGpu();
/** Tiles are two pixels wide, and the last of each row and column is cut short. */
const SIZE = { width: 83, height: 31 };

/** The same reduction on the CPU. `seen` holds the pixels of the lights before. */
function tallyOf(words, seen) {
  const tiling = new Tiling(SIZE);
  const before = { tested: seen.tested.size, wrong: seen.wrong.size };
  const tiles = TRUTH_CAUSES.map((cause) => ({ cause, pairs: new Uint32Array(tiling.columns * tiling.rows * 2) }));
  for (const [pixel, word] of words.entries()) {
    if (word & WORD.mark) seen.tested.add(pixel);
    const pairs = tiles[(word & WORD.mark) - FIRST_CAUSE]?.pairs;
    if (!pairs) continue;
    seen.wrong.add(pixel);
    const at = tiling.tileOf(pixel) * 2;
    pairs.set([(word & WORD.depth) | ((pairs[at] & ~WORD.depth) + 1), pixel], at);
  }
  return {
    tested: seen.tested.size - before.tested,
    wrong: seen.wrong.size - before.wrong,
    furthest: depthOf(Math.max(...words.filter((word) => word & WORD.blocked))),
    tiles: tiles.filter(({ pairs }) => pairs.some(Boolean)),
  };
}

test('adds up what the lights’ pictures hold, in one batch or in several', async () => {
  const lamp = (id, x) => ({ id, type: 'spot', position: [x, 3, 0], outerAngle: 55, shadows: { depthBias: 2 } });
  const scene = createScene({
    settings: { shadowLightLimit: 1, antialias: false },
    entities: [ground(8, 6), { id: 'crate', mesh: 'box', position: [0, 1, 0], scale: [1.5, 0.2, 1.5] }],
    lights: [lamp('biased', -0.5), lamp('unmapped', 0.5)],
    camera: { position: [0, 2, 4], target: [0, 0, 0] },
  });
  await renderer.settle(scene, { ...SIZE, mapsOnly: true });
  await Inspection.of(renderer, {}, async (inspection) => {
    const judge = await prepareJudge(inspection);
    const lightIds = scene.lights.map(({ id }) => id);
    const seen = { tested: new Set(), wrong: new Set() };
    const expected = [];
    for (const lightId of lightIds) expected.push(tallyOf(await judge.picture({ lightId }), seen));
    expect(expected.every(({ wrong, tested }) => wrong > 0 && tested > 0)).toBe(true);

    for (const batchSize of [1, 2]) {
      const { tallies } = await prepareTallier(inspection, { ...judge, batchSize })(lightIds);
      expect(await tallies).toEqual(expected);
    }
  });
});
