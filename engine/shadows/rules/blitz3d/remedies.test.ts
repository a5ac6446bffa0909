import { expect, test } from 'vitest';
import { createScene } from '../../../scene/schema.ts';
import { DEFAULT_LIMITS } from '../../plan.ts';
import { findRemedies } from '../../remedies.ts';

function remedy(cause, type, settings = {}, furthestShadow = 80) {
  const scene = createScene({ settings, lights: [{ id: 'a', type }] });
  const evidence = { points: [], furthest: furthestShadow, furthestShadow };
  const [found] = findRemedies(scene, DEFAULT_LIMITS, { lightId: 'a', cause, evidence });
  return found?.apply?.(scene) ?? found?.tool ?? null;
}

test('biases are swept only once the switches that cause the same artefact are ruled out', () => {
  expect(remedy('acne', 'spot')).toBe('tune');
  expect(remedy('acne', 'spot', { receiverPlaneBias: false }).settings.receiverPlaneBias).toBe(true);
  expect(remedy('leak', 'spot', { seamMargin: false })).toBe('tune');
  expect(remedy('leak', 'point', { seamMargin: false }).settings.seamMargin).toBe(true);
  expect(remedy('leak', 'point', { casterSide: 'front' }).settings.casterSide).toBe('both');
});

test('coarse texels get a shorter reach where most of it is wasted, and otherwise a map that fits', () => {
  expect(remedy('texels', 'directional', {}, 16).settings.shadowDistance).toBe(20);
  expect(remedy('texels', 'directional').lights[0].shadows.resolution).toBe(4096);
  // 4 × 4096² takes 256 MiB.
  expect(remedy('texels', 'directional', { budgetMiB: 255 })).toBeNull();
});

test('only cascades can be made to reach further, and no further than the camera sees', () => {
  expect(remedy('range', 'directional', { shadowDistance: 10 }).settings.shadowDistance).toBe(100);
  expect(remedy('range', 'directional', {}, 480).settings.shadowDistance).toBe(500);
  expect(remedy('range', 'spot', { shadowDistance: 10 })).toBeNull();
});
