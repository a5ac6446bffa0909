import { pixelOf } from '../engine/testing/pixels.ts';
import { savedScene } from './support/files.ts';
import {
  COARSE_SCREEN,
  dragMouse,
  expect,
  openScene,
  outlinerRow,
  picture,
  readNumber,
  readVector,
  SMALL_SCENE,
  test,
} from './support/index.ts';

test.use(COARSE_SCREEN);

const near = (values) => values.map((value) => expect.closeTo(value, 1));
const camera = {
  position: [4, 6, 8],
  target: [0, 0, 0],
  roll: 20,
  projection: 'orthographic',
  height: 8,
  near: 0.1,
  far: 500,
};
const SCENE = {
  ...SMALL_SCENE,
  camera,
  lights: [{ id: 'lamp', name: 'Lamp', type: 'spot', position: [2, 3, 0], direction: [-2, -3, 0], intensity: 40 }],
  entities: [
    { id: 'floor', name: 'Floor', mesh: 'plane', scale: [10, 1, 10] },
    { id: 'crate', name: 'Crate', mesh: 'box', position: [0, 0.5, 0] },
  ],
};

test('an orthographic, rolled camera drags and zooms, and lights and cameras take a parent', async ({ page }) => {
  await openScene(page, SCENE);
  const box = await picture(page).boundingBox();
  const at = (...point) => {
    const { x, y } = pixelOf(camera, box, point);
    return { x: box.x + x, y: box.y + y };
  };

  await test.step('a light dropped on an entity stays in place, and then moves with it', async () => {
    await outlinerRow(page, 'Lamp').dragTo(outlinerRow(page, 'Crate'));
    await expect(outlinerRow(page, 'Lamp')).toContainText('on Crate');
    await expect.poll(() => readVector(page, 'Position')).toEqual([2, 2.5, 0]);
    await dragMouse(page, at(0, 1, 0), at(-2, 1, 1));
    await expect.poll(() => readVector(page, 'Position')).toEqual(near([-2, 0.5, 1]));
    await page.mouse.click(at(0, 3, 1).x, at(0, 3, 1).y);
    await expect(outlinerRow(page, 'Lamp')).toHaveAttribute('aria-selected', 'true');
  });

  await test.step('dragging the camera’s own parent does not run away', async () => {
    await outlinerRow(page, 'Camera').dragTo(outlinerRow(page, 'Crate'));
    await dragMouse(page, at(-2, 1, 1), at(-1, 1, 1));
    await expect.poll(() => readVector(page, 'Position')).toEqual(near([-1, 0.5, 1]));
  });

  await test.step('the wheel changes the height, and orbiting keeps the roll and the parent', async () => {
    await outlinerRow(page, 'Camera').click();
    const middle = { x: box.x + box.width * 0.7, y: box.y + box.height * 0.7 };
    await page.mouse.move(middle.x, middle.y);
    await page.mouse.wheel(0, -300);
    await expect.poll(() => readNumber(page, 'View height')).toBeLessThan(7.5);
    const before = await readVector(page, 'Position');
    await dragMouse(page, middle, { x: middle.x - 40, y: middle.y });
    await expect.poll(() => readVector(page, 'Position')).not.toEqual(before);
    expect((await savedScene(page)).camera).toMatchObject({ parent: 'crate', roll: expect.closeTo(20, 6) });
  });
});
