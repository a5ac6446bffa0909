import { expect, test } from 'vitest';
import { createScene } from '../../engine/index.ts';
import { frameSelection } from './cameras.ts';
import { getScene, startDocument } from './document.ts';
import { useNotices } from './notices.ts';
import { setView, useView } from './view.ts';

test('framing while looking through a light leaves the camera, and offers to go back to it and frame', () => {
  const scene = createScene({
    lights: [{ id: 'lamp', type: 'spot' }],
    entities: [{ id: 'crate', mesh: 'box', position: [4, 0, 0] }],
  });
  startDocument(scene);
  setView({ lookThrough: { lightId: 'lamp', layer: 0 } });
  frameSelection();
  expect(getScene()).toBe(scene);
  useNotices.getState().notices[0].action.run();
  expect(useView.getState().lookThrough).toBeUndefined();
  expect(getScene().camera.target).toEqual([4, 0, 0]);
});
