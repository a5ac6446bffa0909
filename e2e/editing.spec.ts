import sharp from 'sharp';
import { savedScene } from './support/files.ts';
import {
  axesOf,
  brightnessAt,
  chooseFromMenu,
  dragMouse,
  expect,
  inspector,
  numberField,
  onScreen,
  openScene,
  outlinerRow,
  picture,
  readNumber,
  readNumbers,
  readVector,
  SMALL_SCENE,
  setNumber,
  settled,
  test,
} from './support/index.ts';

const undoButton = (page) => page.getByRole('button', { name: /^Undo/ });
const rowNames = (page) => page.getByRole('treeitem').evaluateAll((rows) => rows.map((row) => row.ariaLabel));

async function expectVector(page, name, expected) {
  await expect.poll(() => readVector(page, name)).toEqual(expected.map((value) => expect.closeTo(value, 1)));
}

test('the viewport selects, drags and orbits, and a gesture is one undo step', async ({ page }) => {
  await openScene(page);
  const at = (...point) => onScreen(page, SMALL_SCENE.camera, point);

  await test.step('a dragged crate stays under the pointer, and takes its shadow along', async () => {
    // The sun shines down at 45° along +X, so the shadow lies in the metre beyond the crate.
    const [oldShadow, newShadow] = [await at(1, 0, 0), await at(3, 0, 2)];
    const before = [await brightnessAt(page, oldShadow), await brightnessAt(page, newShadow)];
    await dragMouse(page, await at(0, 1, 0), await at(2, 1, 2));
    await expectVector(page, 'Position', [2, 0.5, 2]);
    await settled(page);
    expect(await brightnessAt(page, oldShadow)).toBeGreaterThan(before[0] + 20);
    expect(await brightnessAt(page, newShadow)).toBeLessThan(before[1] - 20);
    await page.keyboard.press('Control+z');
    await expectVector(page, 'Position', [0, 0.5, 0]);
    await expect(undoButton(page)).toHaveAccessibleName('Undo open link');
  });

  await test.step('the picture is a draft during a drag, and Escape cancels it', async () => {
    const width = () => picture(page).evaluate((canvas) => canvas.width);
    await settled(page);
    const full = await width();
    const from = await at(-0.4, 1, 0.4);
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(from.x - 60, from.y);
    await expect.poll(width).toBeLessThan(full);
    await page.keyboard.press('Escape');
    await page.mouse.up();
    await expectVector(page, 'Position', [0, 0.5, 0]);
    await expect.poll(width).toBe(full);
  });

  await test.step('the gizmos move along one axis, turn and scale, with snapping', async () => {
    await page.keyboard.press('s');
    await dragMouse(page, await at(1, 0.52, 0), await at(2.06, 0.9, 0));
    await expect.poll(() => readVector(page, 'Position')).toEqual([1, 0.5, 0]);
    await page.keyboard.press('Control+z');
    await page.keyboard.press('r');
    await dragMouse(page, await at(1, 0.52, 0), await at(2, 0.52, 0));
    await expect.poll(() => readVector(page, 'Scale')).toEqual([2, 1, 1]);
    await page.keyboard.press('e');
    await dragMouse(page, await at(0.9, 0.5, 0.9), await at(1.6, 0.5, 0.9));
    await expect.poll(() => readNumber(page, 'Rotation Y')).toBeGreaterThan(0);
    const [x, y, z] = await readVector(page, 'Rotation');
    expect([x, y % 15, z]).toEqual([0, 0, 0]);
    for (const key of ['Control+z', 'Control+z', 'r', 's']) await page.keyboard.press(key);
    await expectVector(page, 'Scale', [1, 1, 1]);
    const centre = await at(0, 0.5, 0);
    await dragMouse(page, centre, { x: centre.x - 100, y: centre.y });
    await expectVector(page, 'Scale', [0.5, 0.5, 0.5]);
    for (const key of ['Control+z', 'w']) await page.keyboard.press(key);
  });

  await test.step('a light is dragged by its icon, and moves with the rest of a selection', async () => {
    const hasIcon = async (...point) =>
      page.locator('canvas:has([data-symbol])').evaluate(
        (canvas, { x, y }) => {
          const { left, top } = canvas.getBoundingClientRect();
          const [across, down] = [x - left, y - top].map((length) => length * devicePixelRatio);
          return canvas.getContext('2d').getImageData(across, down, 1, 1).data[3] > 0;
        },
        await at(...point),
      );
    expect([await hasIcon(2, 3, 0), await hasIcon(3, 3, 1)]).toEqual([true, false]);
    await dragMouse(page, await at(2, 3, 0), await at(3, 3, 1));
    await expect.poll(() => hasIcon(3, 3, 1)).toBe(true);
    await expectVector(page, 'Position', [3, 3, 1]);
    await outlinerRow(page, 'Crate').click({ modifiers: ['Control'] });
    await dragMouse(page, await at(-0.4, 1, 0.4), await at(-1.4, 1, 0.4));
    await expectVector(page, 'Position', [-1, 0.5, 0]);
    await outlinerRow(page, 'Lamp').click();
    await expectVector(page, 'Position', [2, 3, 1]);
  });

  await test.step('orbiting, zooming, panning and framing move the camera, and are no undo steps', async () => {
    const floor = await at(-3, 0, 2);
    const offset = async () => {
      const pose = await readNumbers(page, ...axesOf('Position'), ...axesOf('Target'));
      return [0, 1, 2].map((axis) => pose[axis] - pose[axis + 3]);
    };
    await outlinerRow(page, 'Camera').click();
    await dragMouse(page, floor, { x: floor.x + 60, y: floor.y });
    await expect.poll(() => readNumber(page, 'Position X')).toBeLessThan(-1);
    expect(Math.hypot(...(await offset()))).toBeCloseTo(Math.hypot(4.5, 8));
    await page.mouse.wheel(0, -300);
    await expect.poll(async () => Math.hypot(...(await offset()))).toBeLessThan(8.5);
    const [before, height] = [await offset(), await readNumber(page, 'Target Y')];
    await dragMouse(page, floor, { x: floor.x, y: floor.y + 60 }, 'right');
    await expect.poll(() => readNumber(page, 'Target Y')).toBeGreaterThan(height + 0.5);
    expect(await offset()).toEqual(before.map((value) => expect.closeTo(value)));
    await outlinerRow(page, 'Crate').click();
    await page.keyboard.press('f');
    await outlinerRow(page, 'Camera').click();
    await expectVector(page, 'Target', [-1, 0.5, 0]);
    await expect(undoButton(page)).toHaveAccessibleName('Undo move');
  });
});

test('the outliner and the inspector edit the scene', async ({ page }) => {
  await openScene(page);
  await page.getByRole('tab', { name: 'Ledger' }).click();
  await page.getByRole('button', { name: 'Pause' }).click();

  await test.step('add, rename, duplicate, search and delete', async () => {
    await chooseFromMenu(page, 'Add', 'Sphere');
    await page.keyboard.press('F2');
    await page.keyboard.type('<b>Kugel</b> 球');
    await page.keyboard.press('Enter');
    await page.keyboard.press('Control+d');
    await page.keyboard.press('/');
    await page.keyboard.type('kugel');
    await expect.poll(() => rowNames(page)).toEqual(['Entities', '<b>Kugel</b> 球', '<b>Kugel</b> 球 copy']);
    await outlinerRow(page, '<b>Kugel</b> 球').click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Rename' }).click();
    await page.getByRole('textbox', { name: 'New name' }).fill('Ball');
    await page.keyboard.press('Enter');
    await page.keyboard.press('Shift+ArrowDown');
    await expect(inspector(page).getByRole('heading')).toHaveText('2 entities');
    await page.keyboard.press('Delete');
    await expect.poll(async () => (await rowNames(page)).slice(-3)).toEqual(['Entities', 'Floor', 'Crate']);
  });

  await test.step('dragging rows reorders lights and changes parents', async () => {
    await outlinerRow(page, 'Lamp').dragTo(outlinerRow(page, 'Sun'), { targetPosition: { x: 60, y: 3 } });
    await expect.poll(async () => (await rowNames(page)).slice(4, 6)).toEqual(['Lamp', 'Sun']);
    await page.keyboard.press('Alt+ArrowDown');
    await expect.poll(async () => (await rowNames(page)).slice(4, 6)).toEqual(['Sun', 'Lamp']);
    await outlinerRow(page, 'Crate').dragTo(outlinerRow(page, 'Floor'));
    await expect(inspector(page).getByRole('button', { name: 'Parent: Floor' })).toBeVisible();
    await page.keyboard.press('Control+z');
  });

  await test.step('a scrub is one step, and a wrong value is refused with its reason', async () => {
    await outlinerRow(page, 'Lamp').click();
    const { x, y } = await numberField(page, 'Strength').boundingBox();
    await dragMouse(page, { x: x + 100, y: y + 8 }, { x: x + 40, y: y + 8 });
    await expect.poll(() => readNumber(page, 'Strength')).toBeLessThan(0.8);
    await page.keyboard.press('Control+z');
    await expect(numberField(page, 'Strength')).toHaveValue('1');
    await setNumber(page, 'Strength', 2);
    await expect(page.getByText('Strength must be at most 1')).toBeVisible();
    await expect(numberField(page, 'Strength')).toHaveValue('1');
    await setNumber(page, 'Depth bias', '0,0012');
    await expect(numberField(page, 'Depth bias')).toHaveValue('0.0012');
  });

  await test.step('a cookie comes from a PNG, a JPEG or a WebP of any size', async () => {
    const input = inspector(page).locator('input[type=file]');
    for (const format of ['png', 'jpeg', 'webp'] as const) {
      const image = sharp({ create: { width: 301, height: 77, channels: 3, background: '#f00' } });
      const name = `red.${format}`;
      await input.setInputFiles({ name, mimeType: `image/${format}`, buffer: await image[format]().toBuffer() });
      const thumbnail = inspector(page)
        .getByRole('button', { name: `Cookie: ${name}` })
        .locator('canvas');
      const red = () => thumbnail.evaluate((canvas) => canvas.getContext('2d').getImageData(9, 9, 1, 1).data[0]);
      await expect.poll(red).toBeGreaterThan(250);
    }
    await input.setInputFiles({ name: 'notes.png', mimeType: 'image/png', buffer: Buffer.from('not an image') });
    await expect(page.getByRole('alert')).toContainText('notes.png');
    await page.getByRole('alert').getByRole('button', { name: 'Dismiss' }).click();
    await setNumber(page, 'Rotation', 30);
    await setNumber(page, 'Scale X', 2);
    await setNumber(page, 'Offset Y', 0.25);
  });

  await test.step('it says why a mirror, particles and a closed gate have no shadows', async () => {
    await chooseFromMenu(page, 'Add', 'Mirror');
    await expect(inspector(page)).toContainText('The view in a mirror has no shadows');
    await inspector(page).getByRole('button', { name: 'Add layer' }).click();
    await inspector(page).getByRole('combobox', { name: 'Blend' }).selectOption('Add');
    await chooseFromMenu(page, 'Add', 'Particles');
    await expect(inspector(page)).toContainText('Particles cast no shadows');
    await chooseFromMenu(page, 'Add', 'Camera');
    await inspector(page).getByText('Shadow gate').click();
    await inspector(page).getByRole('button', { name: 'Make active' }).click();
    await expect(inspector(page)).toContainText('this camera’s gate is off, so no light gets a map');
    await page.keyboard.press('Escape');
    await inspector(page).getByText('Fog on').click();
  });

  expect(await savedScene(page)).toMatchObject({
    fog: { enabled: true },
    camera: { name: 'Camera 2', shadows: false },
    lights: [
      { id: 'sun' },
      {
        cookie: expect.stringMatching(/^asset:/),
        cookieTransform: { rotation: 30, scale: [2, 1], offset: [0, 0.25] },
        shadows: { depthBias: 0.0012 },
      },
    ],
    entities: [{ id: 'floor' }, { id: 'crate' }, { material: { layers: [{ blend: 'add' }] } }, { id: 'particles' }],
  });
});

test('a key that comes before the picture of a duplicate finds the copy in the list', async ({ page }) => {
  await openScene(page);
  await outlinerRow(page, 'Floor').click();
  await settled(page);
  // Both keys are pressed in one task, so that no frame comes between them.
  await page.getByRole('tree').evaluate((tree) => {
    for (const key of [
      { key: 'd', code: 'KeyD', ctrlKey: true },
      { key: 'ArrowUp', code: 'ArrowUp' },
    ])
      tree.dispatchEvent(new KeyboardEvent('keydown', { ...key, bubbles: true, cancelable: true }));
  });
  await expect(outlinerRow(page, 'Floor copy')).toBeVisible();
  await expect(outlinerRow(page, 'Crate')).toHaveAttribute('aria-selected', 'true');
});
