import { dialog, downloadFrom } from './support/files.ts';
import {
  budgetMeter,
  COARSE_SCREEN,
  chooseFromMenu,
  dragMouse,
  expect,
  inspector,
  onScreen,
  openScene,
  openTab,
  outlinerRow,
  readNumber,
  SMALL_SCENE,
  settled,
  sourceRow,
  test,
} from './support/index.ts';

test.use(COARSE_SCREEN);

// The sun travels along +X and down, so its box's right is the world's +Z, and its axis meets the floor at x = 0.
const SUN = { ...SMALL_SCENE.lights[0], position: [-4, 4, 0] };
const CAMERA = { position: [-7, 9, 9], target: [0, 0, 0] };

test('under the three.js rules, a sun’s box is dragged, compared and exported', async ({ page }) => {
  await openScene(page, { ...SMALL_SCENE, camera: CAMERA, lights: [SUN] });
  await page.getByRole('combobox', { name: 'Shadow rules' }).selectOption('three');
  await expect(page.getByRole('radiogroup', { name: 'Quality' })).toBeHidden();
  // three.js's defaults: 512² texels of eight bytes, over a box 10 m wide.
  await expect(sourceRow(page, 'Sun')).toContainText(/512².*2 MiB/);
  await expect(budgetMeter(page)).toHaveAttribute('aria-valuenow', String(512 * 512 * 8));
  await outlinerRow(page, 'Sun').click();
  await expect(inspector(page)).toContainText('1.95 cm a texel');
  await expect(inspector(page)).not.toContainText('Priority');

  await expect(page.getByRole('img', { name: 'Shadow box, right 5 m' })).toBeVisible();
  await dragMouse(page, await onScreen(page, CAMERA, [0, 0, 5]), await onScreen(page, CAMERA, [0, 0, 2]));
  await expect.poll(() => readNumber(page, 'camera.right, m')).toBeCloseTo(2, 0);
  await page.keyboard.press('ControlOrMeta+Z');
  await expect.poll(() => readNumber(page, 'camera.right, m')).toBe(5);
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  await expect.poll(() => readNumber(page, 'camera.right, m')).toBeCloseTo(2, 0);
  const right = await readNumber(page, 'camera.right, m');
  await settled(page);

  // The scene was opened under Blitz3D's rules, with two cascades of 512² texels of four bytes.
  const scores = (await openTab(page, 'Compare')).getByRole('list', { name: 'Wrong pixels and bytes' });
  await expect(scores).toContainText(/Blitz3D.*% wrong 2 MiB.*three\.js.*% wrong 2 MiB/);
  await openTab(page, 'Maps');

  await chooseFromMenu(page, 'File', 'Export');
  await dialog(page).getByRole('radio', { name: 'three.js' }).click();
  const code = await downloadFrom(page, () => dialog(page).getByRole('button', { name: 'Download' }).click());
  expect(`${code.buffer}`).toContain(`right: ${right}`);
});
