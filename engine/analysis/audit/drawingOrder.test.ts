import { expect, test } from 'vitest';
import { poseScene } from '../../scene/pose.ts';
import { createScene } from '../../scene/schema.ts';
import { DEFAULT_LIMITS } from '../../shadows/plan.ts';
import { drawingOrder } from './drawingOrder.ts';

test('draws together the views of a moment that share maps, and goes on to those that need the fewest new ones', async () => {
  const scene = createScene({
    settings: { shadowLightLimit: 2, lightPolicy: 'nearest-camera-first' },
    lights: [0, 10, 20, 30].map((x) => ({ id: `${x}`, type: 'spot', position: [x, 3, 0], range: 100 })),
  });
  const { camera } = poseScene(scene);
  const views = [{ time: 0 }, { time: 1 }].flatMap((moment) =>
    [4, 26, 6, 15, 24].map((x) => ({ camera: { ...camera, position: [x, 1, 9], target: [x, 1, 0] }, moment })),
  );
  const order = await drawingOrder(scene, views as never, DEFAULT_LIMITS, 1);
  expect(order.map((view) => view.camera.position[0])).toEqual([4, 6, 15, 26, 24, 4, 6, 15, 26, 24]);
  expect(order.map(({ moment }) => moment.time).join('')).toBe('0000011111');
});
