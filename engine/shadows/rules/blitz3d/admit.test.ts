import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { forAll } from '../../../testing/random.ts';
import { planShadows } from '../../planner.ts';
import { anyScene, limitsOf, sceneWith } from '../../testing/scenes.ts';

const MIB = 1048576;
const column = (field, ...scene) => planShadows(sceneWith(...scene)).lights.map((light) => light[field]);
const priority = (value, light = {}) => ({ ...light, shadows: { priority: value } });

describe('sizes', () => {
  test.each([
    ['low', [2, 512], [1, 512], [0, 0]],
    ['medium', [3, 1024], [1, 1024], [0, 0]],
    ['high', [4, 2048], [1, 2048], [6, 1024]],
    ['ultra', [4, 4096], [1, 4096], [6, 2048]],
  ])('at %s', (quality, ...sizes) => {
    const { lights } = planShadows(sceneWith(['directional', 'spot', 'point'], { quality, shadowLightLimit: 3 }));
    expect(lights.map(({ layers, resolution }) => [layers, resolution])).toEqual(sizes);
  });

  test('a light’s own resolution holds for every type, and its cascades only for a directional one', () => {
    const shadows = { resolution: 4096, cascades: 2 };
    const lights = ['directional', 'spot', 'point'].map((type) => ({ type, shadows }));
    expect(lights.map((light) => column('bytes', [light])[0] / MIB)).toEqual([128, 64, 384]);
  });

  test('the adapter’s largest texture reduces a map', () => {
    const scene = sceneWith([{ shadows: { resolution: 8192 } }]);
    expect(planShadows(scene, limitsOf(48, 3000)).lights[0]).toMatchObject({ status: 'reduced', resolution: 2048 });
  });

  test('the budget is rounded down to whole bytes, and may be filled exactly', () => {
    expect(planShadows(sceneWith([], { budgetMiB: 0.1 })).budgetBytes).toBe(104857);
    expect(column('resolution', ['spot'], { budgetMiB: 16 })).toEqual([2048]);
    expect(column('resolution', ['spot'], { budgetMiB: 16 - 0.5 / MIB })).toEqual([1024]);
  });

  test('six faces come together or not at all, and an omitted light leaves its place to the next', () => {
    expect(planShadows(sceneWith(['point', 'spot'], { budgetMiB: 1.25 })).lights).toMatchObject([
      { status: 'omitted', reason: 'over-budget', rank: 1, resolution: 0, layers: 0, bytes: 0, illuminates: true },
      { status: 'reduced', reason: null, rank: 2, resolution: 512 },
    ]);
  });
});

describe('reasons', () => {
  test('each gives way to the next as it is lifted', () => {
    const light = { type: 'point', enabled: false, shadows: { enabled: false } };
    const settings = { mode: 'original', quality: 'medium', budgetMiB: 1 };
    const camera = { shadows: false };
    const before = Array(8).fill('spot');
    const steps = [
      ['disabled', () => Object.assign(light, { enabled: true })],
      ['beyond-first-eight', () => before.pop()],
      ['original-mode', () => Object.assign(settings, { mode: 'extended' })],
      ['camera-gate', () => Object.assign(camera, { shadows: true })],
      ['shadows-off', () => Object.assign(light.shadows, { enabled: true })],
      ['needs-high-quality', () => Object.assign(settings, { quality: 'high' })],
      ['over-limit', () => Object.assign(settings, { shadowLightLimit: 4 })],
      ['over-budget', () => {}],
    ];
    for (const [reason, lift] of steps) {
      const verdict = planShadows(sceneWith([...before, light], settings, { camera })).lights.at(-1);
      const rank = reason.startsWith('over-') ? 8 : null;
      expect(verdict).toMatchObject({ reason, rank, status: 'omitted', illuminates: reason !== 'disabled' });
      lift();
    }
  });

  test('quality off comes before a point light’s need for High', () => {
    expect(column('reason', ['point'], { quality: 'off' })).toEqual(['shadows-off']);
  });

  test('the eight places go to enabled lights, casting or not, and only under the submitted policy', () => {
    const eight = Array(8).fill({ shadows: { enabled: false } });
    expect(column('reason', [...eight, priority(9)]).at(-1)).toBe('beyond-first-eight');
    expect(column('reason', [{ enabled: false }, ...eight.slice(1), 'spot']).at(-1)).toBeNull();
    expect(column('reason', [...eight, 'spot'], { lightPolicy: 'nearest-per-entity' }).at(-1)).toBeNull();
  });
});

describe('ranks', () => {
  const camera = { position: [10, 0, 0] };
  const lights = [
    { position: [0, 0, 0] },
    { type: 'point', position: [10, 0, 0] },
    { type: 'directional', position: [900, 0, 0] },
    { position: [20, 0, 0] },
    priority(0.5, { position: [-500, 0, 0] }),
    priority(-1, { type: 'directional' }),
  ];

  test('submitted: priority, then directional, then scene order', () => {
    expect(column('rank', lights, {}, { camera })).toEqual([3, 4, 2, 5, 1, 6]);
  });

  test.each(['nearest-camera-first', 'nearest-per-entity'])(
    '%s: priority, then distance, then order',
    (lightPolicy) => {
      expect(column('rank', lights, { lightPolicy }, { camera })).toEqual([4, 3, 2, 5, 1, 6]);
    },
  );
});

describe('for any scene', () => {
  const inputs = { scene: anyScene, texels: fc.constantFrom(8192, 2048) };
  const candidatesOf = (plan) => plan.lights.filter(({ rank }) => rank !== null).sort((a, b) => a.rank - b.rank);

  test('each candidate, in turn, gets the largest halving that fits, until the limit', () => {
    const seen = new Set();
    forAll(inputs, ({ scene, texels }) => {
      const plan = planShadows(scene, limitsOf(48, texels));
      const admitted = [];
      let left = Math.floor(scene.settings.budgetMiB * MIB);
      for (const verdict of candidatesOf(plan)) {
        const { resolution: asked, layers } = verdict.request;
        const fits = (side) => side <= asked && side <= texels && side * side * layers * 4 <= left;
        const side = [8192, 4096, 2048, 1024, 512, 256].find(fits);
        const bytes = side * side * layers * 4;
        seen.add(verdict.reason ?? verdict.status);
        if (admitted.length === scene.settings.shadowLightLimit) expect(verdict.reason).toBe('over-limit');
        else if (!side) expect(verdict.reason).toBe('over-budget');
        else {
          const status = side === asked ? 'admitted' : 'reduced';
          expect(verdict).toMatchObject({ status, reason: null, resolution: side, layers, bytes });
          admitted.push(verdict);
          left -= bytes;
        }
      }
      expect(plan.sources).toEqual(admitted);
      expect(plan.lights.reduce((sum, { bytes }) => sum + bytes, 0)).toBe(plan.allocatedBytes);
      expect(plan.budgetBytes - plan.allocatedBytes).toBe(left);
    });
    expect([...seen].sort()).toEqual(['admitted', 'over-budget', 'over-limit', 'reduced']);
  });

  test('ranks count from 1, and no light comes before one with a better claim', () => {
    forAll(inputs, ({ scene }) => {
      const claims = candidatesOf(planShadows(scene)).map(({ id, rank }, place) => {
        expect(rank).toBe(place + 1);
        const index = scene.lights.findIndex((light) => light.id === id);
        const { type, position, shadows } = scene.lights[index];
        const squared = position.reduce((sum, value, axis) => sum + (value - scene.camera.position[axis]) ** 2, 0);
        const byDistance = type !== 'directional' && scene.settings.lightPolicy !== 'submitted';
        return [5 - shadows.priority, type === 'directional' ? 0 : 1, byDistance ? squared : 0, index]
          .map((value) => String(value).padStart(2, '0'))
          .join(' ');
      });
      expect(claims).toEqual(claims.toSorted());
    });
  });

  test('the plan has no history, and leaves the scene as it was', () => {
    const check = ({ scene, other }) => {
      const copy = structuredClone(scene);
      const first = structuredClone(planShadows(scene));
      planShadows(other);
      expect(planShadows(scene)).toEqual(first);
      expect(scene).toEqual(copy);
    };
    forAll({ scene: anyScene, other: anyScene }, check, 20);
  });
});

test('a limit that is left out takes its default', () => {
  const plan = planShadows(sceneWith(['directional']), { maxSampledTexturesPerShaderStage: 16 });
  expect(plan.lights).toMatchObject([{ status: 'admitted', resolution: 2048 }]);
});
