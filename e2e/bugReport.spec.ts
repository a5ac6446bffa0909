import { strFromU8, unzipSync, zipSync } from 'fflate';
import { marked } from 'marked';
import sharp from 'sharp';
import { dialog, downloadFrom, openFiles, savedScene, textFile, withoutGpu } from './support/files.ts';
import {
  chooseFromMenu,
  expect,
  expectAccessible,
  linkTo,
  onScreen,
  openScene,
  outlinerRow,
  SMALL_SCENE,
  setProfile,
  setQuality,
  settled,
  test,
  watchContext,
} from './support/index.ts';

/** The sun shines down at 45° toward +X, so the crate's shadow covers the floor from x = 0.5 to 1.5. */
const IN_SHADOW = [1.1, 0, 0];
const SCENE = {
  ...SMALL_SCENE,
  name: 'Yard',
  lights: [SMALL_SCENE.lights[0], { ...SMALL_SCENE.lights[1], cookie: 'builtin:window' }],
  entities: [...SMALL_SCENE.entities, { id: 'secret', name: 'Secret', mesh: 'sphere', position: [-3, 0.5, -3] }],
};

async function downloadReport(page) {
  const file = await downloadFrom(page, () => dialog(page).getByRole('button', { name: 'Download zip' }).click());
  const files = unzipSync(file.buffer);
  const text = (name) => strFromU8(files[name]);
  return { file, files, text, report: JSON.parse(text('shadowscope-report.json')) };
}

const pixelsOf = (png) => sharp(png).removeAlpha().raw().toBuffer();

test('a report opened in a fresh profile gives the same plan and picture', async ({ page, browser, problems }) => {
  await openScene(page, SCENE);
  await setProfile(page, 16);
  await settled(page);
  await page.getByRole('tab', { name: 'Probe' }).click();
  await page.keyboard.press('P');
  const { x, y } = await onScreen(page, SCENE.camera, IN_SHADOW);
  await page.mouse.click(x, y);
  await page.getByRole('button', { name: 'Bug report' }).click();
  await dialog(page).getByLabel('Your note').fill('The lamp has lost its cookie.');
  await expect(dialog(page).getByLabel('Summary')).toHaveValue(/lost its cookie[\s\S]*Pixel[\s\S]*Crate/);
  await expectAccessible(page);

  const whole = await downloadReport(page);
  expect(whole.file.name).toBe('Yard.shadowscope-report.zip');
  expect(whole.report).toMatchObject({
    limits: { maxSampledTexturesPerShaderStage: 16 },
    adapterLimits: { maxSampledTexturesPerShaderStage: 48 },
    adapter: { architecture: 'swiftshader' },
    plan: { allocatedBytes: 2 * 512 ** 2 * 4, diagnostics: [{ code: 'cookies-omitted' }] },
    probes: [{ result: { surface: { entity: { id: 'floor' } } } }],
  });
  expect(whole.report.ledger.at(-1).maps).toMatchObject([{ lightId: 'sun', state: 'live' }]);

  await dialog(page).getByLabel('identity').uncheck();
  await dialog(page).getByLabel('Entities that do not affect').uncheck();
  const reduced = await downloadReport(page);
  expect(JSON.parse(reduced.text('scene.shadowscope.json')).entities.map(({ id }) => id)).toEqual(['floor', 'crate']);
  expect(reduced.report.probes[0].result.shown).toEqual(whole.report.probes[0].result.shown);
  for (const name of ['summary.md', 'shadowscope-report.json', 'scene.shadowscope.json']) {
    expect(reduced.text(name)).not.toMatch(/secret|swiftshader|chrome/i);
  }
  await page.close();

  const profile = await browser.newContext();
  await watchContext(profile, problems);
  const fresh = await profile.newPage();
  await fresh.goto(linkTo({}));
  await openFiles(fresh, whole.file);
  await expect(dialog(fresh)).toContainText('The lamp has lost its cookie.');
  await expect(dialog(fresh)).toContainText('The plan is the same.');
  await expect(dialog(fresh)).toContainText('The pictures are identical.');
  await dialog(fresh).getByRole('button', { name: 'Go to the scene' }).click();
  await expect(fresh.getByRole('combobox', { name: 'Adapter profile' })).toHaveValue('16');

  // The viewport there shows the reporter's pixels too, as a second report proves.
  await settled(fresh);
  await fresh.getByRole('button', { name: 'Bug report' }).click();
  await expect(dialog(fresh).getByLabel('Summary')).toHaveValue(/Pixel/);
  const again = await downloadReport(fresh);
  expect([again.report.plan, again.report.probes]).toEqual([whole.report.plan, whole.report.probes]);
  const [theirs, ours] = await Promise.all([whole, again].map(({ files }) => pixelsOf(files['screenshot.png'])));
  expect(new Set(theirs).size).toBeGreaterThan(20);
  expect(ours.equals(theirs)).toBe(true);
  await fresh.keyboard.press('Escape');

  // In a window of another shape, the probe is on the same point of the floor, to within a few pixels.
  await fresh.setViewportSize({ width: 1700, height: 560 });
  await openFiles(fresh, whole.file);
  await dialog(fresh).getByRole('button', { name: 'Go to the scene' }).click();
  await settled(fresh);
  await fresh.getByRole('button', { name: 'Bug report' }).click();
  await expect(dialog(fresh).getByLabel('Summary')).toHaveValue(/Pixel[\s\S]*Crate/);
  const { position } = (await downloadReport(fresh)).report.probes[0].result.surface;
  expect(Math.hypot(...position.map((value, axis) => value - IN_SHADOW[axis]))).toBeLessThan(0.15);
  await fresh.keyboard.press('Escape');
  await fresh.setViewportSize({ width: 1280, height: 720 });
  await setQuality(fresh, 'Off');
  expect((await savedScene(fresh)).settings.quality).toBe('off');

  await openFiles(fresh, fromAnotherMachine(whole, reduced.files['screenshot.png']));
  await expect(dialog(fresh).getByRole('table', { name: 'Plan' })).toContainText(/Sun.*over-budget.*2 × 512²/);
  await expect(dialog(fresh)).toContainText('% of pixels differ');
  await fresh.keyboard.press('Escape');
  await chooseFromMenu(fresh, 'File', 'New scene');
  await expect(fresh.getByRole('combobox', { name: 'Adapter profile' })).toHaveValue('0');
  await profile.close();
});

/** As from a machine on which the sun got no map, and the picture was another. */
function fromAnotherMachine({ file, files, report }, screenshot) {
  const lights = report.plan.lights.with(0, { ...report.plan.lights[0], status: 'omitted', reason: 'over-budget' });
  const changed = Buffer.from(JSON.stringify({ ...report, plan: { ...report.plan, lights } }));
  return {
    ...file,
    buffer: Buffer.from(zipSync({ ...files, 'shadowscope-report.json': changed, 'screenshot.png': screenshot })),
  };
}

test('names and notes stay text in the page and the summary, and a report needs no GPU', async ({ page, context }) => {
  const markup = '<img class="planted" src="planted.png"> ``` [x](planted.png) | <b class="planted">';
  const scene = {
    format: 'shadowscope-scene',
    version: 1,
    name: markup,
    notes: markup,
    [markup]: 'an unknown field, which a warning names',
    lights: [{ id: markup, type: 'spot' }],
    entities: [{ id: 'crate', name: `${markup} crate`, mesh: 'box' }],
  };
  const expectText = async (part) => {
    await expect(part).toContainText(markup);
    await expect(page.locator('.planted')).toHaveCount(0);
  };
  await withoutGpu(context);
  await page.goto('./');
  await openFiles(page, textFile('<b class=planted>.json', JSON.stringify(scene)));
  await expectText(outlinerRow(page, `${markup} crate`));
  await expect(page).toHaveTitle(`${markup} · Shadowscope`);
  await setQuality(page, 'Low');
  await page.getByRole('tab', { name: 'Compare' }).click();
  await expectText(page.getByRole('region', { name: 'What differs' }));
  await chooseFromMenu(page, 'File', 'Recent scenes');
  await expectText(dialog(page));
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Bug report' }).click();
  await dialog(page).getByLabel('Your note').fill(markup);
  const { file, files, text } = await downloadReport(page);
  expect(file.name).toMatch(/^[\w-]+\.shadowscope-report\.zip$/);
  expect(Object.keys(files)).not.toContain('screenshot.png');
  expect(marked.parse(text('summary.md'))).not.toMatch(/<(img|b|a) /);
  expect(text('summary.md')).toMatch(/Adapter:.*none found\n.*Browser:.*Chrome.*\n.*Limits:.*unknown/);
  await dialog(page).getByLabel('identity').uncheck();
  expect((await downloadReport(page)).text('shadowscope-report.json')).not.toContain('Chrome');
  await page.keyboard.press('Escape');
  await openFiles(page, file);
  await expect(dialog(page)).toContainText('The reporter had no WebGPU adapter');
  await expectText(dialog(page).getByRole('blockquote'));
  await expectAccessible(page);
});
