import { expect, test } from 'vitest';
import { createScene } from '../../scene/schema.ts';
import { ASSETS } from '../testing/assets.ts';
import { fullScene } from '../testing/scenes.ts';
import { joinScene, splitScene } from './pieces.ts';

test('the pieces join to the same scene', () => {
  for (const scene of [fullScene(), createScene({ assets: ASSETS })]) {
    expect(joinScene(splitScene(scene), ASSETS)).toEqual({ scene, warnings: [] });
  }
});

test('moving one entity of many changes one piece', () => {
  const scene = createScene({ entities: Array.from({ length: 1000 }, (_, i) => ({ id: `e${i}` })) });
  const moved = { ...scene, entities: scene.entities.with(700, { ...scene.entities[700], position: [1, 2, 3] }) };
  const [before, after] = [scene, moved].map(splitScene);
  expect(after.filter((piece, index) => piece !== before[index])).toHaveLength(1);
  expect(joinScene(after, {}).scene).toEqual(moved);
});
