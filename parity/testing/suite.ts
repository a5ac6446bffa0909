import { afterAll, expect, test } from 'vitest';
import { testGpu } from '../../engine/testing/gpu.ts';
import { differingPercent, MAX_DIFFERING_PERCENT } from '../agreement.ts';
import { EnginePage } from '../browser.ts';
import { compare, SIZE } from '../compare.ts';

/** A test for each of an engine's fixed scenes. Call it at the top of a file: `await testAgreement(engine)`. */
export async function testAgreement(engine) {
  const { renderer } = await testGpu();
  const page = await EnginePage.of(engine);
  afterAll(() => page.close());

  for (const { name, create, shadowless } of engine.scenes) {
    test(`${engine.rules} agrees with the real engine: ${name}`, async ({ skip }) => {
      const scene = await create();
      if (!scene) skip('../shared/models is absent');
      const result = await compare(engine, page, renderer, scene);
      expect(result.lit).toBeGreaterThan((SIZE.width * SIZE.height) / 20);
      expect(result.litByOne).toBeLessThan(result.lit / 50);
      expect(result.shadowed > 100).toBe(!shadowless);
      expect(differingPercent(result)).toBeLessThanOrEqual(MAX_DIFFERING_PERCENT);
    });
  }
}
