import { randomRig } from '../engine/io/import/testing/animatedGltf.ts';
import { autosaved, openFiles, savedScene } from './support/files.ts';
import {
  expect,
  expectAccessible,
  inspector,
  openScene,
  outlinerRow,
  readNumber,
  readVector,
  SMALL_SCENE,
  setNumber,
  settled,
  test,
} from './support/index.ts';

test.use({ viewport: { width: 1000, height: 560 } });

const slide = (id, to) => ({
  id,
  active: id === 'Slide',
  tracks: [{ target: 'crate', property: 'position' as const, times: [0, 2], values: [0, 0.5, 0, ...to] }],
});

test('clips are picked, scrubbed and played, the sun is swept, and a reload keeps the moment', async ({ page }) => {
  await openScene(page, {
    ...SMALL_SCENE,
    animation: { clips: [slide('Slide', [4, 0.5, 0]), slide('Rise', [0, 2.5, 0])] },
  });
  const timeline = page.getByRole('region', { name: 'Timeline', exact: true });
  const time = timeline.getByRole('textbox', { name: 'Time, in seconds' });
  const clip = timeline.getByRole('combobox', { name: 'Clip' });
  await outlinerRow(page, 'Crate').click();

  await test.step('a drag on the ruler moves the crate, and is no undo step', async () => {
    const { x, y, width } = await timeline.getByRole('slider', { name: 'Time in the clip' }).boundingBox();
    await page.mouse.move(x + 10, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + width / 2, y + 10, { steps: 2 });
    await page.mouse.up();
    await expect.poll(() => readNumber(page, 'Position X')).toBeCloseTo(2, 1);
    await expect(page.getByRole('button', { name: 'Undo open link' })).toBeVisible();
    await expect(inspector(page)).toContainText('Clips animate its position');
  });

  await test.step('an edit shifts the motion, which then plays to its end', async () => {
    await setNumber(page, 'Position Z', 1);
    await clip.selectOption({ label: 'Rise (2 s)' });
    await timeline.getByRole('button', { name: 'Loop' }).click();
    await timeline.getByRole('button', { name: 'Play the clip' }).click();
    await expect(time).toHaveValue('2.000');
    await expect(timeline.getByRole('button', { name: 'Play the clip' })).toBeVisible();
    await expect.poll(() => readVector(page, 'Position')).toEqual([0, 2.5, 1]);
  });

  await test.step('the sun is swept, and the moment comes back after a reload', async () => {
    await page.getByRole('button', { name: 'Sweep the sun through a day' }).click();
    await timeline.getByRole('textbox', { name: 'Hour' }).fill('12:00');
    await page.keyboard.press('Enter');
    await expect(timeline).toContainText('Sun 45° high');
    await expectAccessible(page, timeline);
    await settled(page);
    await autosaved(page);
    await page.reload();
    await expect(time).toHaveValue('2.000');
    await expect(timeline).toContainText('Sun 45° high');
    const { entities, animation } = await savedScene(page);
    expect([entities[1].position, animation.time, animation.day.hour]).toEqual([[0, 0.5, 1], 2, 12]);
  });

  await test.step('an imported rig opens at rest, with its clip', async () => {
    await openFiles(page, {
      name: 'rig.glb',
      mimeType: 'model/gltf-binary',
      buffer: Buffer.from(await randomRig('LINEAR')),
    });
    await expect(clip.getByRole('option')).toHaveText(['Rest pose', 'Act (2 s)']);
    await expect(time).toHaveValue('');
  });
});
