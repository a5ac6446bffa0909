import { withoutGpu } from './support/files.ts';
import {
  expect,
  linkTo,
  openScene,
  openTab,
  outlinerRow,
  picture,
  SMALL_SCENE,
  setProfile,
  setQuality,
  sourceRow,
  test,
} from './support/index.ts';
import { layoutFaults } from './support/textFit.ts';

const PHONE = { width: 390, height: 844 };
const WINDOWS = [{ width: 1280, height: 720 }, { width: 1140, height: 720 }, { width: 800, height: 600 }, PHONE];

test.use({ viewport: PHONE });

test('a phone shows the picture and the verdicts, and no window cuts off or overlaps text', async ({ page }) => {
  const [sun, lamp] = SMALL_SCENE.lights;
  await openScene(page, {
    ...SMALL_SCENE,
    notes: 'The lamp by the window waits for the sun’s old maps to retire. '.repeat(3),
    settings: { ...SMALL_SCENE.settings, shadowLightLimit: 2, budgetMiB: 16 },
    lights: [
      { ...sun, shadows: { normalBias: 0, depthBias: 0 } },
      { ...lamp, name: 'Lamp by the window' },
    ],
  });
  await expect(picture(page)).toBeInViewport({ ratio: 1 });
  expect((await picture(page).boundingBox()).width).toBeGreaterThan(370);
  await expect(sourceRow(page, 'Lamp by the window')).toBeInViewport({ ratio: 1 });

  await page.getByRole('button', { name: 'Notes' }).click();
  await openTab(page, 'Outliner');
  await outlinerRow(page, 'Crate').click();
  await (await openTab(page, 'Probe')).getByRole('spinbutton', { name: 'X' }).press('Enter');
  await expect(page.getByRole('list', { name: 'Shares of the colour' })).toBeVisible();
  await (await openTab(page, 'Truth')).getByRole('button', { name: 'Trace' }).click();
  await expect(page.getByRole('table', { name: 'Causes' })).toBeVisible();
  // Pausing keeps the results, and spares a frame at each size.
  const ledger = await openTab(page, 'Ledger');
  await ledger.getByRole('combobox', { name: 'Hold retirement' }).selectOption('10');
  await ledger.getByRole('button', { name: 'Pause' }).click();

  const expectFit = async (where) =>
    expect
      .configure({ soft: true })
      .poll(() => layoutFaults(page), { message: where, timeout: 15_000 })
      .toEqual([]);
  for (const size of WINDOWS) {
    await page.setViewportSize(size);
    await expect(page.getByRole('tab')).toHaveCount(size === PHONE ? 14 : 12);
    for (const name of await page.getByRole('tab').allTextContents()) {
      await expect(await openTab(page, name)).not.toBeEmpty();
      await expectFit(`${name} at ${size.width}`);
    }
  }

  await setQuality(page, 'Medium');
  await expect(await openTab(page, 'Truth')).toContainText('Out of date');
  await (await openTab(page, 'Ledger')).getByRole('button', { name: 'Step' }).click();
  await expect(page.getByRole('group', { name: 'Budget' })).toContainText('Waiting for retirement');
  for (const size of WINDOWS) {
    await page.setViewportSize(size);
    await expectFit(`a waiting light at ${size.width}`);
  }
});

test('with no GPU, each tool that needs one says what is missing', async ({ page, context }) => {
  const missing = 'This browser has no WebGPU.';
  await withoutGpu(context);
  await page.goto(
    linkTo({ ...SMALL_SCENE, entities: [{ id: 'ball', mesh: 'sphere', material: { type: 'standard' } }] }),
  );
  for (const name of ['Ledger', 'Maps', 'Probe', 'Truth', 'Tune']) {
    await expect(await openTab(page, name)).toContainText(missing);
  }
  await page.getByRole('radio', { name: 'Remedies' }).click();
  await expect(page.getByRole('status', { name: 'Shimmer' })).toContainText(missing);
  await page.getByRole('button', { name: 'Look through a light' }).click();
  await expect(page.getByRole('menu')).toContainText(missing);
  await page.keyboard.press('Escape');

  await setProfile(page, 17);
  const adapter = await openTab(page, 'Adapter');
  await expect(adapter).toContainText('from the profile; there is no adapter');
  await expect(adapter).toContainText('it needs 30 sampled textures a shader stage, and the limit is 17');
  await page.getByRole('radio', { name: 'Bindings' }).click();
  await expect(adapter).toContainText(missing);
});
