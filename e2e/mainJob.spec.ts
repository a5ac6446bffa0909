import { SAMPLES } from '../engine/index.ts';
import { hasModels, MODELS, NO_MODELS } from '../engine/io/import/testing/sharedModels.ts';
import { openFiles } from './support/files.ts';
import {
  COARSE_SCREEN,
  chooseFromMenu,
  expect,
  inspector,
  linkTo,
  onScreen,
  outlinerRow,
  picture,
  readNumber,
  setNumber,
  setProfile,
  setQuality,
  settled,
  test,
} from './support/index.ts';
import { budgetMeter, openTab, sourceRow } from './support/panels.ts';

// A software adapter's time goes by the pixel.
test.use({ ...COARSE_SCREEN, viewport: { width: 1000, height: 540 } });

const maps = (page) => page.getByRole('region', { name: 'Shadow maps' });
const pixels = (canvas) => canvas.evaluate((element) => element.toDataURL());
const adapterTextures = () => Number.parseInt(test.info().project.name, 10);

/** `sources` gives each light's layers and resolution, in rank order. A depth texel has four bytes. */
async function expectMaps(page, sources: Record<string, [layers: number, resolution: number]>) {
  await settled(page);
  const groups = maps(page).getByRole('group');
  await expect(groups).toHaveCount(Object.keys(sources).length);
  let bytes = 0;
  for (const [rank, [name, [layers, resolution]]] of Object.entries(sources).entries()) {
    await expect(groups.nth(rank)).toHaveAccessibleName(name);
    await expect(groups.nth(rank)).toContainText(`${resolution}²`);
    await expect(groups.nth(rank).locator('canvas')).toHaveCount(layers);
    bytes += layers * resolution ** 2 * 4;
  }
  await expect(budgetMeter(page)).toHaveAttribute('aria-valuenow', String(bytes));
  await expect(page.getByRole('region', { name: 'Render stats' })).toContainText(`${bytes / 2 ** 20} MiB`);
}

/** The map must change while the button is still down. */
async function dragCaster(page, from, light) {
  await expect(maps(page)).toHaveAttribute('aria-busy', 'false');
  const tiles = maps(page).getByRole('group', { name: light }).locator('canvas');
  const look = async () => (await Promise.all((await tiles.all()).map(pixels))).join();
  const before = await look();
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + 20, from.y + 5, { steps: 2 });
  await expect.poll(async () => (await look()) !== before).toBe(true);
  await page.mouse.up();
}

/** Gives the selected light a cookie, which shows only where the adapter has textures enough. */
async function tryCookie(page, light) {
  const before = await pixels(picture(page));
  await inspector(page)
    .getByRole('button', { name: /^Cookie:/ })
    .click();
  await page.getByRole('button', { name: 'Blinds' }).click();
  await settled(page);
  expect((await pixels(picture(page))) !== before).toBe(adapterTextures() === 48);

  const adapter = await openTab(page, 'Adapter');
  const dropped = [new RegExp(`Cookies are omitted on [^.]*${light}`), 'Standard is drawn as Classic'];
  const expectDropped = async (textures) => {
    if (textures > 16) await expect(adapter).toContainText('Nothing in this scene is dropped');
    else for (const text of dropped) await expect(adapter).toContainText(text);
  };
  await expectDropped(adapterTextures());
  return expectDropped;
}

test('on the sample, a drag, the quality, a priority and a cookie change the maps, bytes and fallbacks', async ({
  page,
}) => {
  const { camera, entities } = SAMPLES[0].create();
  const crate = entities.find(({ name }) => name === 'Crate').position;
  await page.goto('./');
  await expectMaps(page, { Sun: [4, 2048], 'Window lamp': [1, 2048], 'Glass lamp': [1, 2048] });
  await expect(sourceRow(page, 'Lantern')).toContainText('No shadow: the limit is 3');

  await page.getByRole('button', { name: 'Dismiss the notes' }).click();
  await dragCaster(page, await onScreen(page, camera, crate), 'Window lamp');
  await expect.poll(() => readNumber(page, 'Position X')).toBeGreaterThan(crate[0] + 0.3);
  expect(await readNumber(page, 'Position Y')).toBe(crate[1]);

  await page.getByRole('radio', { name: 'Ultra' }).hover();
  await expect(page.getByRole('tooltip')).toContainText('384 MiB of 512 MiB (+288 MiB)');
  await setQuality(page, 'Ultra');
  await expectMaps(page, { Sun: [4, 4096], 'Window lamp': [1, 4096], 'Glass lamp': [1, 4096] });

  await outlinerRow(page, 'Lantern').click();
  await setNumber(page, 'Priority', 1);
  await expectMaps(page, { Lantern: [6, 2048], Sun: [4, 4096], 'Window lamp': [1, 4096] });
  await expect(sourceRow(page, 'Glass lamp')).toContainText('No shadow: the limit is 3');
  await tryCookie(page, 'Lantern');
});

test('on a real model, they do the same, and so does the adapter profile', async ({ page }) => {
  test.skip(!hasModels, NO_MODELS);
  await page.goto(linkTo({}));
  await openFiles(page, `${MODELS}fox-skinned/Fox.glb`);
  await expectMaps(page, { Sun: [4, 2048] });

  const { x, y, width, height } = await picture(page).boundingBox();
  await dragCaster(page, { x: x + width / 2, y: y + height / 2 }, 'Sun');
  await expect(outlinerRow(page, 'fox')).toHaveAttribute('aria-selected', 'true');
  await setQuality(page, 'Ultra');
  await expectMaps(page, { Sun: [4, 4096] });

  await chooseFromMenu(page, 'Add', 'Spot light');
  await setNumber(page, 'Priority', 1);
  await expectMaps(page, { 'Spot light': [1, 4096] });
  const expectDropped = await tryCookie(page, 'Spot light');

  const other = adapterTextures() === 48 ? 16 : 30;
  await setProfile(page, other);
  await expectDropped(other);
  await expectMaps(page, { 'Spot light': [1, 4096] });
  const heldTo = await page.evaluate(() => gpuDevices.at(-1).limits.maxSampledTexturesPerShaderStage);
  expect(heldTo).toBe(16);
  await expect(page.getByText('30 textures is planned but not drawn')).toBeVisible({ visible: other === 30 });

  // Going back takes the first device again.
  const devices = await page.evaluate(() => gpuDevices.length);
  await setProfile(page, null);
  await expectDropped(adapterTextures());
  await expectMaps(page, { 'Spot light': [1, 4096] });
  expect(await page.evaluate(() => gpuDevices.length)).toBe(devices);
});
