import type { Page, Route } from '@playwright/test';
import sharp from 'sharp';
import { downloadFrom } from './support/files.ts';
import {
  dragMouse,
  expect,
  expectAccessible,
  loseDevice,
  onScreen,
  openScene,
  picture,
  SMALL_SCENE,
  setQuality,
  settled,
  test,
} from './support/index.ts';

const { camera } = SMALL_SCENE;
const maps = (page: Page) => page.getByRole('region', { name: 'Shadow maps' });
const probe = (page: Page) => page.getByRole('region', { name: 'Pixel probe' });
const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const fact = (page: Page, label: string) =>
  page.getByRole('region', { name: 'Tools' }).locator(`dt:text-is("${label}") + dd`).first();

async function mapsShown(page: Page) {
  await settled(page);
  await expect(maps(page)).toHaveAttribute('aria-busy', 'false');
}

/** Counts what the page gives the GPU, and how much of it is for the Maps panel's canvases. */
async function countWork(page: Page) {
  await page.evaluate(() => {
    globalThis.work = { submits: 0, tiles: 0 };
    const { submit } = GPUQueue.prototype;
    const { getCurrentTexture } = GPUCanvasContext.prototype;
    GPUQueue.prototype.submit = function (buffers) {
      globalThis.work.submits++;
      submit.call(this, buffers);
    };
    GPUCanvasContext.prototype.getCurrentTexture = function () {
      if (this.canvas.closest('[aria-label="Shadow maps"]')) globalThis.work.tiles++;
      return getCurrentTexture.call(this);
    };
  });
  return () => page.evaluate(() => globalThis.work);
}

test('the maps follow a drag, rest when idle, and open down to single texels', async ({ page }) => {
  // Straight above the crate, whose top is 4 m below it.
  const lamp = { id: 'lamp', name: 'Lamp', type: 'spot', position: [0, 5, 0], intensity: 30 } as const;
  const settings = { ...SMALL_SCENE.settings, shadowLightLimit: 2 };
  await openScene(page, { ...SMALL_SCENE, settings, lights: [SMALL_SCENE.lights[0], lamp] });
  await mapsShown(page);
  await expect(maps(page).getByRole('group', { name: 'Sun' })).toHaveText('Sun2 × 512²Cascade 1Cascade 2');
  const work = await countWork(page);
  const tile = button(page, 'Lamp, Spot');

  await test.step('the viewer reads texels by mouse and keyboard', async () => {
    await tile.press('Enter');
    await expect(fact(page, 'Caster')).toHaveText('Crate');
    await expect(fact(page, 'Distance')).toHaveText(/^(4\.000|3\.999)\d m$/);
    await expect(fact(page, 'Used')).toHaveText('100% of the texels');
    await expect(page.getByRole('spinbutton', { name: 'Far end, in metres' })).toHaveValue('5');
    for (const key of ['ArrowRight', 'ArrowRight', 'ArrowUp', '+', '+']) await page.keyboard.press(key);
    await expect(fact(page, 'Texel')).toHaveText('258, 255');
    await page.keyboard.press('0');
    const stage = await page.getByRole('application', { name: /^Map/ }).boundingBox();
    await page.mouse.move(stage.x + stage.width / 2, stage.y + stage.height * 0.85);
    await expect(fact(page, 'Caster')).toHaveText('Floor');
    const texel = await fact(page, 'Texel').textContent();
    await page.mouse.wheel(0, -4000);
    await expect(maps(page).getByText('12800%')).toBeVisible();
    await expect(fact(page, 'Texel')).toHaveText(texel);
    await expectAccessible(page);
  });

  await test.step('a manual range goes into the PNG', async () => {
    await page.getByRole('spinbutton', { name: 'Near end, in metres' }).fill('3');
    await page.keyboard.press('Enter');
    await expect(button(page, 'Automatic range')).toHaveAttribute('aria-pressed', 'false');
    const { name, buffer } = await downloadFrom(page, () => button(page, 'Export PNG').click());
    expect(name).toMatch(/Lamp-1\.png$/);
    const middle = await sharp(buffer).extract({ left: 256, top: 256, width: 1, height: 1 }).raw().toBuffer();
    expect(Math.abs(middle[0] - 127.5)).toBeLessThan(2);
    await button(page, 'All maps').click();
    await mapsShown(page);
  });

  await test.step('a tile changes while the button is still down', async () => {
    const before = await tile.screenshot();
    const [from, to] = await Promise.all([0, 1.5].map((x) => onScreen(page, camera, [x, 0.8, 0.5])));
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 2 });
    await expect.poll(async () => before.equals(await tile.screenshot())).toBe(false);
    await page.mouse.up();
    await mapsShown(page);
    await tile.click();
    await expect(fact(page, 'Redrawn')).toHaveText(/^Frame \d+: Crate changed$/);
    await button(page, 'All maps').click();
    await mapsShown(page);
  });

  await test.step('nothing is drawn while idle or hidden', async () => {
    const before = await work();
    await tile.hover();
    await tile.screenshot();
    expect(await work()).toEqual(before);
    await page.getByRole('tab', { name: 'Probe' }).click();
    await page.keyboard.press('ControlOrMeta+z');
    await expect.poll(async () => (await work()).submits).toBeGreaterThan(before.submits);
    await settled(page);
    expect((await work()).tiles).toBe(before.tiles);
    await page.getByRole('tab', { name: 'Maps' }).click();
  });

  await test.step('the viewer outlives its map and its device', async () => {
    await tile.click();
    await setQuality(page, 'Medium');
    await expect(fact(page, 'Texel')).toHaveText('512, 512');
    await loseDevice(page);
    await mapsShown(page);
    await expect(fact(page, 'Caster')).toHaveText('Crate');
    await setQuality(page, 'Off');
    await expect(maps(page)).toContainText('No shadow maps');
  });
});

test('the probe leads from a missing shadow to its cure, and the views explain themselves', async ({ page }) => {
  const [floor, crate] = SMALL_SCENE.entities;
  await openScene(page, { ...SMALL_SCENE, entities: [floor, { ...crate, castShadows: false }] });
  const finding = probe(page).getByRole('status');

  await test.step('three clicks', async () => {
    let hold = (route: Route) => void route;
    const heldCode = new Promise<Route>((resolve) => (hold = resolve));
    await page.route('**/readProbe-*.js', hold);
    await button(page, 'Probe a pixel').click();
    const { x, y } = await onScreen(page, camera, [1, 0, 0.1]);
    await page.mouse.click(x, y);
    await expect(probe(page)).toContainText('Probing');
    const row = probe(page).getByRole('spinbutton', { name: 'Y' });
    const column = probe(page).getByRole('spinbutton', { name: 'X' });
    const whileProbing = [await column.inputValue(), await row.inputValue()];
    await (await heldCode).continue();
    await expect(finding).toBeVisible();
    expect([await column.inputValue(), await row.inputValue()]).toEqual(whileProbing);
    await expect(finding).toHaveText(/^Sun\. No shadow: Crate is in the way, .* but is set not to cast shadows\.$/);
    await button(page, 'Let Crate cast shadows').click();
    await expect(finding).toHaveText('Sun. In the shadow of Crate.');
    await expect(fact(page, 'Stored')).toHaveText(/Crate$/);
    await probe(page).getByText('Each tap').click();
    await expectAccessible(page);
  });

  await test.step('a light with no map offers the plan’s cures', async () => {
    await probe(page).getByRole('button', { name: /^Lamp/ }).click();
    await expect(finding).toContainText('the limit is 1 and Sun outranks it');
    await probe(page).getByRole('button', { name: 'Raise the limit to 2' }).click();
    await expect(finding).toHaveText('Lamp. Nothing is in the way.');
  });

  await test.step('the probe stays on its point as the camera moves, and its texel opens in the viewer', async () => {
    await probe(page).getByRole('button', { name: /^Sun/ }).click();
    const column = probe(page).getByRole('spinbutton', { name: 'X' });
    const before = await column.inputValue();
    const box = await picture(page).boundingBox();
    const from = { x: box.x + box.width / 2, y: box.y + 60 };
    await dragMouse(page, from, { ...from, x: from.x - 40 });
    await expect(column).not.toHaveValue(before);
    await expect(finding).toHaveText('Sun. In the shadow of Crate.');
    await settled(page);
    await expect(probe(page)).toHaveAttribute('aria-busy', 'false');
    const texel = (await fact(page, 'Texel').textContent()).match(/\d+(?=\.\d\d[, ])/g).slice(0, 2);
    await button(page, 'Show the texel').first().click();
    await expect(fact(page, 'Texel')).toHaveText(texel.join(', '));
    await expect(fact(page, 'Caster')).toHaveText('Crate');
    await expect(page.locator('rect.probe-texel')).toBeInViewport();
    await dragMouse(page, from, { ...from, x: from.x + 40 });
    await expect(fact(page, 'Texel')).not.toHaveText(texel.join(', '));
    await expect(page.locator('rect.probe-texel')).toBeInViewport();
  });

  await test.step('a typed pixel', async () => {
    await page.getByRole('tab', { name: 'Probe' }).click();
    await probe(page).getByRole('spinbutton', { name: 'Y' }).fill('0');
    await expect(probe(page)).toContainText('This pixel shows the background');
    await button(page, 'Clear the probe').click();
    await expect(probe(page)).toContainText('Why is this pixel lit, or dark?');
  });

  await test.step('views', async () => {
    await page.getByRole('combobox', { name: 'View', exact: true }).selectOption('layers');
    const legend = page.getByRole('region', { name: 'Legend' });
    await expect(legend).toContainText('Cascade 1Cascade 2');
    await page.getByRole('combobox', { name: 'Light in view' }).selectOption('lamp');
    await expect(legend).toContainText('Spot');
    await settled(page);
    await expectAccessible(page);
    const plain = await picture(page).screenshot();
    await button(page, 'Shadow frusta').click();
    await expect.poll(async () => plain.equals(await picture(page).screenshot())).toBe(false);
    await button(page, 'Look through a light').click();
    await page.getByRole('menuitem', { name: 'Lamp' }).click();
    await expect(page.getByText('Looking through Lamp.')).toBeVisible();
    await settled(page);
  });
});
