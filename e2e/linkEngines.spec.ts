import { serveApp } from './support/apps.ts';
import { expect, outlinerRow, readNumber, test } from './support/index.ts';
import { APP_CAMERA, appBrightness, cureFirst, findings, linkApp, showSection } from './support/link.ts';

// In both apps the sun travels down and along +Z at 45°, so a crate 2 m up shades the ground 2 m nearer the camera.
// Each draws a single frame, so whatever changes in it was drawn by the link.

test('Babylon.js: a ground that receives no shadows is named, cured in the page, and undone', async ({ page }) => {
  const app = await serveApp('babylon', { linked: true });
  const editor = await linkApp(page, app.url);
  // The scene is left-handed, so its +X is our −X.
  const shaded = () => appBrightness(page, APP_CAMERA, [-5, 0, 2.5]);
  await expect(findings(editor).first()).toContainText('Nothing receives shadows');
  await expect.poll(shaded).toBeGreaterThan(180);
  await outlinerRow(editor, 'Crate').click();
  expect(await readNumber(editor, 'Position X')).toBe(-5);

  await cureFirst(editor);
  await expect.poll(shaded).toBeLessThan(100);
  await expect(editor.getByRole('status', { name: 'Wrong in the page' })).toContainText('agrees');
  await showSection(editor, 'Changes');
  await expect(editor.getByRole('textbox', { name: 'Code' })).toHaveValue(
    /const ground = scene.getNodeByName\("Ground"\);\nground.receiveShadows = true;/,
  );
  await editor.keyboard.press('ControlOrMeta+Z');
  await expect.poll(shaded).toBeGreaterThan(180);
  app.close();
});

test('PlayCanvas: a shadow past shadowDistance is named, cured in the page, and undone', async ({ page }) => {
  const app = await serveApp('playcanvas', { linked: true });
  const editor = await linkApp(page, app.url);
  const far = () => appBrightness(page, APP_CAMERA, [5, 0, -3.5]);
  await expect(findings(editor).first()).toContainText('Out of range, Sun');
  await expect.poll(far).toBeGreaterThan(180);
  expect(await appBrightness(page, APP_CAMERA, [-5, 0, 5.5])).toBeLessThan(100);

  await cureFirst(editor);
  await expect.poll(far).toBeLessThan(100);
  await expect(editor.getByRole('status', { name: 'Wrong in the page' })).toContainText(/before.*now.*agrees/);
  await showSection(editor, 'Changes');
  await expect(editor.getByRole('textbox', { name: 'Code' })).toHaveValue(
    /^const sun = app.root.findByName\("Sun"\);\nsun.light.shadowDistance = [23]\d[.\d]*;$/,
  );
  await editor.keyboard.press('ControlOrMeta+Z');
  await expect.poll(far).toBeGreaterThan(180);
  app.close();
});
