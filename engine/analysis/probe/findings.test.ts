import { expect, test } from 'vitest';
import { poseScene } from '../../scene/pose.ts';
import { createScene } from '../../scene/schema.ts';
import { explainUnreached } from './findings.ts';

test.each([
  [{ lightPolicy: 'nearest-per-entity', lightsPerEntity: 2 }, 2],
  [{ rules: 'babylon' }, 4],
])('a light that is not listed is told the cut of the rules in force: %j', (settings, cut) => {
  const lights = Array.from({ length: 5 }, (_, i) => ({ id: `${i}`, type: 'point' }));
  const scene = poseScene(createScene({ settings, lights }));
  const receiver = { position: [0, 0, 0], entity: { id: 'floor', name: 'Floor' } };
  const [, sentence] = explainUnreached(scene, receiver, scene.lights[4], { falloff: 1, facing: 1, listed: false });
  expect(sentence).toContain(`cut to ${cut}.`);
});
