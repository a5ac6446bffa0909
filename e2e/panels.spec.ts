import type { Page } from '@playwright/test';
import {
  brightnessAt,
  budgetMeter,
  COARSE_SCREEN,
  expect,
  expectAccessible,
  linkTo,
  onScreen,
  openScene,
  openTab,
  outlinerRow,
  SMALL_SCENE,
  setPriority,
  setProfile,
  setQuality,
  settled,
  sourceRow,
  test,
} from './support/index.ts';

test.use(COARSE_SCREEN);

const MIB = 2 ** 20;

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const choose = (page: Page, name: string, label: string) =>
  page.getByRole('combobox', { name, exact: true }).selectOption({ label });
const radio = (page: Page, name: string) => page.getByRole('radio', { name, exact: true });

// At Low the sun asks for 2 × 512² (2 MiB) and the lamp for 512² (1 MiB); at Medium, 3 × 1024² (12 MiB) and 1024² (4 MiB).
test('verdicts, cures, the ledger and the bindings follow the scene', async ({ page }) => {
  await openScene(page, { ...SMALL_SCENE, settings: { ...SMALL_SCENE.settings, budgetMiB: 16 } });
  const [sun, lamp] = [sourceRow(page, 'Sun'), sourceRow(page, 'Lamp')];

  await test.step('a cure names its loser, works from the keyboard, and is one undo step', async () => {
    await expect(sun.getByRole('cell')).toHaveText(['1', '', '2 × 512²', '2 MiB', /full size/]);
    await expect(lamp).toContainText('No shadow: the limit is 1 and Sun outranks it.');
    const cure = button(page, 'Raise its priority to 1');
    await expect(cure).toHaveAccessibleDescription('Sun loses its shadow.');
    await cure.press('Enter');
    await expect(sun).toContainText('Lamp outranks it');
    await expect(lamp.getByRole('button', { name: 'Lamp' })).toBeFocused();
    await page.keyboard.press('Control+Z');
    await button(page, 'Raise the limit to 2').click();
    await expect(lamp.getByRole('cell')).toHaveText(['2', '', '512²', '1 MiB', /full size/]);
    await settled(page);
    await expect(budgetMeter(page)).toHaveAttribute('aria-valuenow', String(3 * MIB));
  });

  await test.step('a priority that is no number is turned down', async () => {
    await setPriority(page, 'Lamp', 'high');
    await expect(page.getByText('Lamp keeps its priority of 0')).toBeVisible();
    await expect(lamp.getByRole('spinbutton')).toHaveValue('0');
  });

  await test.step('with retirement held, a higher quality waits for the old maps', async () => {
    const ledger = await openTab(page, 'Ledger');
    await choose(page, 'Hold retirement', '10 frames');
    await ledger.getByRole('button', { name: 'Pause' }).click();
    await setQuality(page, 'Medium');
    await button(page, 'Step').click();
    // The old 3 MiB and the sun's new 12 leave no room for the lamp's 4.
    await expect(page.getByRole('group', { name: 'Budget' })).toContainText(
      /15 MiB of 16 MiB.*Queued 12 MiB.*Live 0 MiB.*Retiring 3 MiB.*Waiting for retirement: Lamp/,
    );
    await expectAccessible(page);
    await openTab(page, 'Sources');
    await expect(lamp).toContainText('Waiting for retirement');

    await openTab(page, 'Ledger');
    await ledger.getByRole('button', { name: 'Resume' }).click();
    await settled(page);
    const timeline = page.getByRole('slider', { name: 'Ledger timeline' });
    await expect(timeline).toHaveAttribute('aria-valuetext', /^Since frame \d+: 16 MiB$/);
    await timeline.press('Home');
    await expect(ledger.getByRole('row')).toHaveText([/Sun.*queued.*2 MiB/]);
    await choose(page, 'Hold retirement', 'Off');
  });

  await test.step('a map that the device refuses is shown as refused', async () => {
    await page.evaluate(() => {
      const { createTexture } = GPUDevice.prototype;
      GPUDevice.prototype.createTexture = function (descriptor) {
        return createTexture.call(this, { ...descriptor, ...(descriptor.label?.endsWith('of lamp') && { usage: 0 }) });
      };
    });
    await setQuality(page, 'Low');
    await openTab(page, 'Sources');
    await expect(lamp.getByText('Refused by the device', { exact: true })).toBeVisible();
    await expect(lamp).toContainText('No shadow: the device refused the memory');
    await expect(lamp).not.toContainText('Casts shadows');
    await expect(budgetMeter(page)).toHaveAttribute('aria-valuenow', String(2 * MIB));
  });

  await test.step('the slots add up to the layout’s textures, and the constants to 7312 bytes', async () => {
    await outlinerRow(page, 'Crate').click();
    const adapter = await openTab(page, 'Adapter');
    await expect(adapter).toContainText('Nothing in this scene is dropped.');
    await radio(page, 'Bindings').click();
    await expect(adapter).toContainText('1 real + 16 neutral + 0 reserved = 17 of 48 textures');
    await expect(adapter.getByRole('row', { name: /^t0, space5/ })).toContainText(/real.*Sun, 2 × 512²/);
    await expectAccessible(page);
    await setProfile(page, 16);
    await expect(adapter).toContainText('= 16 of 16 textures');

    await radio(page, 'Constants').click();
    await expect(adapter).toContainText('16 + 8 × 912 = 7312 bytes');
    await adapter.getByText('Record 0').click();
    await expect(
      adapter
        .getByRole('row', { name: /layerCount/ })
        .getByRole('cell')
        .last(),
    ).toHaveText('2');
  });
});

test('light lists and ranks hold up with 256 lights', async ({ page }) => {
  // Seven lamps in a row beside the crate, of which the second, third and seventh outrank the rest. The others are far off.
  const lights = Array.from({ length: 256 }, (_, i) => ({
    id: `Lamp ${i + 1}`,
    type: 'spot' as const,
    position: [i < 7 ? i + 1 : 100 + i, 0.5, 0],
    shadows: { priority: [1, 2, 6].includes(i) ? 1 : 0, resolution: 256 },
  }));
  const settings = { lightPolicy: 'nearest-per-entity', lightsPerEntity: 4, shadowLightLimit: 3, antialias: false };
  await page.goto(linkTo({ settings, lights, entities: [SMALL_SCENE.entities[1]] }));

  await outlinerRow(page, 'Lights').click();
  await page.keyboard.press('ArrowLeft');
  await outlinerRow(page, 'Crate').click();
  const lists = await openTab(page, 'Light lists');
  const items = (name: string) => lists.getByRole('list', { name }).getByRole('listitem');
  await expect(lists).toContainText('LSSLLLS → SSLL');
  await expect(items('Sent')).toHaveText([/Lamp 2/, /Lamp 3/, /Lamp 1/, /Lamp 4/]);
  await expect(items('Nearby').filter({ hasText: 'cut' })).toHaveText([/Lamp 5/, /Lamp 6/, /Lamp 7/]);
  await expect(items('Shadow slots')).toHaveText([/Lamp 2/, /Lamp 3/, /Lamp 7 not sent/, 't3–t7 neutral']);
  await choose(page, 'Light policy', 'nearest-camera-first');
  await expect(lists).toContainText('LSSLLLS → SSSL');
  await expectAccessible(page);

  const sources = await openTab(page, 'Sources');
  await expect(sourceRow(page, 'Lamp 2')).toBeVisible();
  expect(await sources.getByRole('row').count()).toBeLessThan(32);
  await setPriority(page, 'Lamp 2', -1);
  const demoted = sourceRow(page, 'Lamp 2');
  await expect(demoted.getByRole('cell').first()).toHaveText('256');
  await expect(demoted.getByRole('spinbutton')).toBeFocused();
  await expect(demoted).toBeInViewport();

  await page.getByRole('searchbox', { name: 'Find a light' }).fill('lamp 200');
  await sources.getByRole('button', { name: 'Lamp 200' }).click();
  await button(page, 'Raise its priority to 1').click();
  await expect(sourceRow(page, 'Lamp 200').getByRole('cell').first()).toHaveText('3');
});

test('a shader is edited live, and its errors are at the user’s own lines', async ({ page }) => {
  await openScene(page, { ...SMALL_SCENE, lights: [] });
  const crate = await onScreen(page, SMALL_SCENE.camera, [0.3, 0.2, 0.5]);
  await outlinerRow(page, 'Crate').click();
  const panel = await openTab(page, 'Shader');
  await button(page, 'New shader').click();
  await page.getByRole('menuitem', { name: /^Raw/ }).click();
  await page.keyboard.press('Escape');

  const replace = async (name: string, text: string) => {
    await panel.getByRole('textbox', { name }).press('Control+A');
    await page.keyboard.insertText(text);
  };
  const flat = (value: string) => `// Flat\nfn shade(input: SurfaceInput) -> vec4f {\n  return vec4f(${value});\n}`;
  const errors = panel.getByRole('list', { name: 'Shader errors' }).getByRole('button');
  const isBright = async () => (await brightnessAt(page, crate)) > 200;

  expect(await isBright()).toBe(false);
  await replace('WGSL', flat('1.0'));
  await expect.poll(isBright).toBe(true);
  await expect(panel.getByRole('status')).toHaveText('Compiled.');

  await replace('WGSL', flat('missing'));
  await expect(errors).toHaveText([/^WGSL line 3: .*missing/]);
  await expect(panel.locator('.cm-lintRange-error')).toHaveText('missing');
  await settled(page);
  expect(await isBright()).toBe(true);
  await expectAccessible(page);

  await test.step('the last good version outlasts a change of profile, and undo a change of tab', async () => {
    await setProfile(page, 16);
    await settled(page);
    expect(await isBright()).toBe(true);
    await replace('WGSL', flat('absent'));
    await openTab(page, 'Probe');
    await openTab(page, 'Shader');
    await panel.getByRole('textbox', { name: 'WGSL' }).press('Control+Z');
    await expect(panel.getByRole('textbox', { name: 'WGSL' })).toContainText('missing');
  });

  await radio(page, 'Manifest').click();
  await replace('Manifest', 'blitz3d_shader 3\nlayout 3\nmode raw\nmulti-light-shadows 1');
  await expect(errors).toHaveText(['Manifest line 2: "multi-light-shadows 1" needs "layout 4".']);
  await radio(page, 'WGSL').click();
  await errors.click();
  await expect(panel.getByRole('textbox', { name: 'Manifest' })).toBeFocused();

  await radio(page, 'Manifest').click();
  await page.keyboard.press('Control+Z');
  await expect(panel.getByRole('textbox', { name: 'Manifest' })).toContainText('layout 4');
  await button(page, 'Delete this shader').click();
  await expect.poll(isBright).toBe(false);
});
