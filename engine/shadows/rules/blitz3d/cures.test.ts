import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { courtyard } from '../../../samples/courtyard.ts';
import { createScene, LIGHT_TYPES, sceneSchema } from '../../../scene/schema.ts';
import { DEFAULT_LIMITS } from '../../plan.ts';
import { planShadows } from '../../planner.ts';
import { findCures } from '../../remedies.ts';
import { LIGHT_POLICIES, MAP_RESOLUTIONS, QUALITIES } from './settings.ts';

const spot = (id, shadows = {}, rest = {}) => ({ id, type: 'spot', shadows, ...rest });
const sun = (shadows = {}) => ({ id: 'Sun', type: 'directional', shadows });
const offers = (input, id, limits = DEFAULT_LIMITS) =>
  findCures(createScene(input), limits, id).map(({ label, effect }) => `${label}: ${effect}`);

// At High, a spot's map is 2048² × 4 bytes = 16 MiB, and a sun's four cascades are 64 MiB.
describe('findCures', () => {
  test('offers nothing for an admitted light, or one that does not exist', () => {
    expect(offers({ lights: [spot('A')] }, 'A')).toEqual([]);
    expect(offers({ lights: [spot('A')] }, 'B')).toEqual([]);
  });

  test('over the limit: the harmless cure comes first, and the other names its loser', () => {
    expect(offers({ lights: [sun(), spot('A')] }, 'A')).toEqual([
      'Raise the limit to 2: No light loses; it takes 16 MiB more.',
      'Raise its priority to 1: Sun loses its shadow.',
    ]);
  });

  test('raises the limit past the lights that stand between', () => {
    expect(offers({ lights: [spot('A'), spot('B'), spot('C')] }, 'C')[0]).toMatch(/^Raise the limit to 3:/);
  });

  test('at the highest limit, only priority is left, and it passes only the lowest source', () => {
    const lights = [9, 7, 5, 2.5, 0].map((priority, i) => spot('ABCDE'[i], { priority }));
    expect(offers({ settings: { shadowLightLimit: 4 }, lights }, 'E')).toEqual([
      'Raise its priority to 3: D loses its shadow.',
    ]);
  });

  test('a tie is enough for a directional light', () => {
    expect(offers({ lights: [spot('A', { priority: 5 }), sun()] }, 'Sun')[1]).toMatch(/^Raise its priority to 5:/);
  });

  test('a reduced light can have more budget, a rival’s bytes or a higher rank', () => {
    expect(offers({ settings: { shadowLightLimit: 2, budgetMiB: 70 }, lights: [sun(), spot('A')] }, 'A')).toEqual([
      'Raise the budget to 80 MiB: No light loses; it takes 12 MiB more.',
      'Lower Sun to 1024²: Sun drops to 4 × 1024².',
      'Raise its priority to 1: Sun drops to 4 × 1024².',
    ]);
  });

  test('the budget allows for a reduced source above, which takes the new bytes first', () => {
    const settings = { shadowLightLimit: 2, budgetMiB: 20 };
    const [cure] = offers({ settings, lights: [sun(), spot('A', { resolution: 4096 })] }, 'A');
    expect(cure).toMatch(/^Raise the budget to 128 MiB:/);
  });

  test('a raised budget covers the whole request, and the sources that it lets in ahead of it', () => {
    const scene = courtyard();
    scene.settings.budgetMiB = 80;
    // The sun's 64 MiB, two spots of 16, and the Lantern's 6 × 1024² × 4 bytes = 24.
    const cures = findCures(scene, DEFAULT_LIMITS, 'lantern').filter(({ label }) => label.includes('budget'));
    expect(cures.map(({ label }) => label)).toEqual(['Raise the limit to 4 and raise the budget to 120 MiB']);
  });

  test('a raised budget pays for no more than the adapter allows', () => {
    const limits = { ...DEFAULT_LIMITS, maxTextureDimension2D: 1024 };
    expect(offers({ settings: { budgetMiB: 0.1 }, lights: [spot('A')] }, 'A', limits)[0]).toMatch(
      /^Raise the budget to 4 MiB:/,
    );
  });

  test('says when the cured light is still reduced', () => {
    expect(offers({ settings: { budgetMiB: 70 }, lights: [sun(), spot('A')] }, 'A')[0]).toBe(
      'Raise the limit to 2: No light loses; it takes 4 MiB more. This light gets 1024².',
    );
  });

  test.each([
    ['Switch it on', { lights: [spot('A', {}, { enabled: false })] }],
    ['Switch to Extended mode', { settings: { mode: 'original' }, lights: [spot('A')] }],
    ['Turn on the camera’s shadows', { camera: { shadows: false }, lights: [spot('A')] }],
    ['Turn on its shadows', { lights: [spot('A', { enabled: false })] }],
    ['Set the quality to Low', { settings: { quality: 'off' }, lights: [spot('A')] }],
    ['Set the quality to High', { settings: { quality: 'off' }, lights: [{ id: 'A', type: 'point' }] }],
    ['Set the quality to High', { settings: { quality: 'medium' }, lights: [{ id: 'A', type: 'point' }] }],
  ])('%s', (label, input) => {
    expect(offers(input, 'A').map((offer) => offer.split(':')[0])).toEqual([label]);
  });

  test('a ninth light needs two changes, and displaces the eighth', () => {
    const scene = createScene({ lights: [...'ABCDEFGHI'].map((id) => spot(id)) });
    const [cure] = findCures(scene, DEFAULT_LIMITS, 'I');
    expect(cure).toMatchObject({ label: 'Move it up to eighth place and raise its priority to 1', losers: ['A'] });
    expect(cure.apply(scene).lights.map(({ id }) => id)).toEqual([...'ABCDEFGIH']);
  });

  test('a request that no change can meet is lowered to what fits', () => {
    const limits = { ...DEFAULT_LIMITS, maxTextureDimension2D: 1024 };
    expect(offers({ lights: [spot('A')] }, 'A', limits)).toEqual(['Ask for only 1024²: No light loses.']);
    // Four cascades of 8192² are 1024 MiB.
    expect(offers({ lights: [sun({ resolution: 8192 })] }, 'Sun')).toEqual(['Ask for only 4096²: No light loses.']);
  });
});

describe('in any scene', () => {
  const mostly = fc.nat(9).map((n) => n > 0);
  const light = fc.record({
    type: fc.constantFrom(...LIGHT_TYPES),
    enabled: mostly,
    position: fc.nat(20).map((x) => [x, 5, 0]),
    shadows: fc.record({
      enabled: mostly,
      priority: fc.integer({ min: -4, max: 4 }).map((halves) => halves / 2),
      resolution: fc.constantFrom(null, null, null, ...MAP_RESOLUTIONS),
    }),
  });
  const settings = fc.record({
    mode: mostly.map((extended) => (extended ? 'extended' : 'original')),
    quality: fc.constantFrom(...QUALITIES, 'high', 'ultra'),
    lightPolicy: fc.constantFrom(...LIGHT_POLICIES),
    shadowLightLimit: fc.integer({ min: 1, max: 4 }),
    budgetMiB: fc.constantFrom(0.1, 1, 17.3, 64, 100, 300, 512),
  });
  const cases = fc
    .record({ settings, gate: mostly, lights: fc.array(light, { minLength: 1, maxLength: 12, size: 'max' }) })
    .map(({ settings, gate, lights }) =>
      createScene({ settings, camera: { shadows: gate }, lights: lights.map((each, i) => ({ ...each, id: `l${i}` })) }),
    );
  const limitChoices = fc.constantFrom(DEFAULT_LIMITS, { ...DEFAULT_LIMITS, maxTextureDimension2D: 2048 });

  /** Calls `check` for each light that is omitted or reduced. `isCured` plans another scene from scratch. */
  function forEachPatient(check) {
    const property = fc.property(cases, limitChoices, (scene, limits) => {
      const plan = planShadows(scene, limits);
      for (const { id, status } of plan.lights.filter((verdict) => verdict.status !== 'admitted')) {
        const isCured = (changed) => {
          const after = planShadows(changed, limits).lights.find((verdict) => verdict.id === id);
          return after.status === 'admitted' || (status === 'omitted' && after.status === 'reduced');
        };
        check({ scene, limits, plan, id, isCured, cures: findCures(scene, limits, id) });
      }
    });
    fc.assert(property, { seed: 4, numRuns: 200 });
  }

  test('there is a cure, each one admits the light, and each leaves a valid scene', () => {
    forEachPatient(({ scene, cures, isCured }) => {
      expect(cures.length).toBeGreaterThan(0);
      for (const { apply } of cures) {
        expect(isCured(apply(scene))).toBe(true);
        expect(sceneSchema.safeParse(apply(scene)).success).toBe(true);
      }
    });
  });

  test('after a cure that raises the budget, the largest budget would give the light no more', () => {
    forEachPatient(({ scene, limits, id, cures }) => {
      const bytesIn = (changed) => planShadows(changed, limits).lights.find((verdict) => verdict.id === id).bytes;
      for (const { apply } of cures.filter(({ label }) => label.includes('the budget'))) {
        const cured = apply(scene);
        const richest = { ...cured, settings: { ...cured.settings, budgetMiB: 512 } };
        expect(bytesIn(cured)).toBeGreaterThanOrEqual(bytesIn(richest));
      }
    });
  });

  test('the losers are exactly the lights left with fewer bytes', () => {
    forEachPatient(({ scene, limits, plan, cures }) => {
      for (const { apply, losers, effect } of cures) {
        const bytes = new Map(planShadows(apply(scene), limits).lights.map((verdict) => [verdict.id, verdict.bytes]));
        const poorer = plan.lights.filter((verdict) => bytes.get(verdict.id) < verdict.bytes).map(({ id }) => id);
        expect(losers.toSorted()).toEqual(poorer.toSorted());
        expect(effect.match(/l\d+/g) ?? []).toEqual(losers);
      }
    });
  });

  test('where one raised limit or priority cures, one less does not', () => {
    forEachPatient(({ scene, id, cures, isCured }) => {
      for (const { label } of cures) {
        const [, what, value] = /^Raise (the limit|its priority) to (-?\d+)$/.exec(label) ?? [];
        const lesser = structuredClone(scene);
        if (what === 'the limit') lesser.settings.shadowLightLimit = value - 1;
        if (what === 'its priority') lesser.lights.find((each) => each.id === id).shadows.priority = value - 1;
        expect(isCured(lesser)).toBe(false);
      }
    });
  });
});
