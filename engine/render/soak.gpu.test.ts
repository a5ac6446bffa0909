import { expect, test } from 'vitest';
import { takeCensus } from '../testing/census.ts';
import { chooser, ENTITY_EDITS, editSetting, importModel, LIGHTING_EDITS, yard } from '../testing/edits.ts';
import { ownTestGpu } from '../testing/gpu.ts';

const MIB = 2 ** 20;
const SIZE = { width: 16, height: 12 };
const EDITS = Object.values({
  ...ENTITY_EDITS,
  ...LIGHTING_EDITS,
  quality: editSetting('quality', ['off', 'low', 'medium', 'high', 'ultra']),
  // Small budgets keep the maps quick to draw, and are nearly always full.
  budget: editSetting('budgetMiB', [0.25, 1, 2, 3.5]),
});

/** One device a profile, as in the editor. */
const profiles = [];
for (const limit of [16, 17, 30]) {
  const gpu = await ownTestGpu(limit);
  gpu.renderer.destroy();
  profiles.push({ ...gpu, census: takeCensus(gpu.context.device) });
}

test('2,000 random edits never pass the budget, and leave the resources of a fresh load', async () => {
  const choose = chooser(31);
  const history = [yard({ budgetMiB: 2 }, null)];
  const overruns = [];
  let allocations = 0;

  for (const { census, newRenderer } of [...profiles, profiles[1]]) {
    census.onCreate = ({ label }) => {
      if (!label.startsWith('shadow map')) return;
      allocations++;
      if (census.mapBytes() > history.at(-1).settings.budgetMiB * MIB) overruns.push(history.length);
    };
    const renderer = newRenderer();
    for (let step = 0; step < 500; step++) {
      const roll = choose.between(0, 1);
      if (roll < 0.15 && history.length > 1) history.pop();
      else history.push((roll > 0.98 ? importModel : choose.pick(EDITS))(history.at(-1), choose));
      // Most edits land while the GPU is still busy with earlier ones.
      if (step % 10 === 0) await renderer.settle(history.at(-1), SIZE);
      else renderer.render(history.at(-1), SIZE);
    }
    const { plan } = await renderer.settle(history.at(-1), SIZE);
    expect(census.mapBytes()).toBe(plan.allocatedBytes);
    const held = census.labels();
    renderer.destroy();

    const fresh = newRenderer();
    await fresh.settle(history.at(-1), SIZE);
    expect(held).toEqual(census.labels());
    fresh.destroy();
    await fresh.finished();
    expect(census.labels()).toEqual([]);
  }
  expect(overruns).toEqual([]);
  expect(allocations).toBeGreaterThan(100);
});
