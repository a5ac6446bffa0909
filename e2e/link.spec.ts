import { serveApp } from './support/apps.ts';
import { expect, outlinerRow, readNumber, test } from './support/index.ts';
import { APP_CAMERA, appBrightness, cureFirst, findings, linkApp, pagePanel, showSection } from './support/link.ts';

test('three.js: a shadow that its box cuts off is named, cured in the page, undone, and applied again after a reload', async ({
  page,
}) => {
  const app = await serveApp('three', { linked: true });
  const editor = await linkApp(page, app.url);
  // The sun travels down and along +Z at 45°, so a crate 2 m up shades the ground 2 m nearer the camera.
  const [near, far] = [0, 8].map((x) => () => appBrightness(page, APP_CAMERA, [x, 0, 2.5]));
  expect(await near()).toBeLessThan(100);
  expect(await far()).toBeGreaterThan(180);
  await expect(pagePanel(editor)).toContainText(new URL(app.url).origin);
  await expect(outlinerRow(editor, 'Far crate')).toBeVisible();
  await expect(findings(editor).first()).toContainText('Out of range, Sun');

  await cureFirst(editor);
  await expect.poll(far).toBeLessThan(100);
  await expect(editor.getByRole('status', { name: 'Wrong in the page' })).toContainText(
    /1\.\d+% before, (0%|<?0\.0\d%) now.*agrees/,
  );
  await showSection(editor, 'Pixels');
  await showSection(editor, 'Changes');
  // Seen from the sun, the world's +X is to the left, and the crate's far side is at 9 m.
  await expect(editor.getByRole('textbox', { name: 'Code' })).toHaveValue(
    /^const sun = scene.getObjectByName\("Sun"\);\nsun.shadow.camera.left = -9\.\d+;\nsun.shadow.camera.updateProjectionMatrix\(\);$/,
  );
  await editor.keyboard.press('ControlOrMeta+Z');
  await expect.poll(far).toBeGreaterThan(180);
  await editor.keyboard.press('ControlOrMeta+Shift+Z');
  await expect.poll(far).toBeLessThan(100);

  await page.reload();
  await expect(editor.getByRole('table', { name: 'Changes' })).toContainText('Not in the page');
  expect(await far()).toBeGreaterThan(180);
  await pagePanel(editor).getByRole('button', { name: 'Apply again' }).click();
  await expect.poll(far).toBeLessThan(100);

  await page.close();
  await expect(pagePanel(editor).getByRole('alert')).toContainText('The page was closed');
  await expect(editor.getByRole('textbox', { name: 'Code' })).toHaveValue(/camera.left/);
  app.close();
});

test('Fiber: shadows that are off are named and cured, and the editor follows and pauses', async ({ page }) => {
  const app = await serveApp('fiber', { linked: true });
  const editor = await linkApp(page, app.url);
  const shaded = () => appBrightness(page, APP_CAMERA, [0, 0, 2.5]);
  expect(await shaded()).toBeGreaterThan(180);
  await expect(findings(editor).first()).toContainText('Shadows are off');
  await outlinerRow(editor, 'Crate').click();
  const x = await readNumber(editor, 'Position X');
  await expect.poll(() => readNumber(editor, 'Position X')).not.toBe(x);
  await editor.getByRole('button', { name: 'Pause on this frame' }).click();
  await expect(pagePanel(editor)).toContainText('Paused');
  await expect(editor.getByRole('progressbar', { name: 'Measuring the page' })).toBeHidden();
  const held = await readNumber(editor, 'Position X');

  await cureFirst(editor);
  await expect.poll(shaded).toBeLessThan(100);
  await showSection(editor, 'Changes');
  await expect(editor.getByRole('textbox', { name: 'Code' })).toHaveValue('<Canvas shadows />');
  expect(await readNumber(editor, 'Position X')).toBe(held);
  await editor.keyboard.press('ControlOrMeta+Z');
  await expect.poll(shaded).toBeGreaterThan(180);
  app.close();
});
