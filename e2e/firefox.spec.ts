import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createScene, HLSL_EXAMPLES, SAMPLES, SHADER_EXAMPLES, serializeScene } from '../engine/index.ts';
import { withPost } from '../engine/testing/rigs.ts';
import { autosaved, dialog, openFiles, textFile } from './support/files.ts';
import { test } from './support/firefox.ts';
import {
  brightnessAt,
  budgetMeter,
  chooseFromMenu,
  dragMouse,
  expect,
  linkTo,
  onScreen,
  openTab,
  outlinerRow,
  readNumber,
  SMALL_SCENE,
  setQuality,
  settled,
  sourceRow,
} from './support/index.ts';

// A software adapter's time goes by the pixel.
test.use({ viewport: { width: 1000, height: 540 } });

const WALL = textFile('wall.obj', 'o Wall\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n');
const maps = (page) => page.getByRole('region', { name: 'Shadow maps' });
const failure = (page) => page.getByRole('region', { name: 'Viewport' }).getByRole('alert');

/** With real keys, because React does not hear the value that `fill` sets over BiDi. */
async function typePriority(page, name: string, priority: number) {
  await page.getByRole('spinbutton', { name: `Priority of ${name}`, exact: true }).click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type(String(priority));
  await page.keyboard.press('Enter');
}

test('the sample is drawn, and a drag, a priority and the quality show in the picture and the tools', async ({
  page,
}) => {
  const at = (...point) => onScreen(page, SMALL_SCENE.camera, point);
  const floorAt = async (x: number, z: number) => brightnessAt(page, await at(x, 0, z));
  const darkening = async (x: number) => (await floorAt(x, 1)) - (await floorAt(x, 0));

  await test.step('the sample', async () => {
    await page.goto('./');
    await settled(page);
    await expect(maps(page).getByRole('group')).toHaveText([/^Sun/, /^Window lamp/, /^Glass lamp/]);
    await expect(sourceRow(page, 'Lantern')).toContainText('No shadow: the limit is 3');
  });

  await test.step('a dragged crate takes its shadow along', async () => {
    await page.goto(linkTo({ ...SMALL_SCENE, name: 'Yard' }));
    await expect(page).toHaveTitle(/Yard/);
    await settled(page);
    await dragMouse(page, await at(0, 1, 0), await at(-3, 1, 0));
    await expect(outlinerRow(page, 'Crate')).toHaveAttribute('aria-selected', 'true');
    await expect.poll(() => readNumber(page, 'Position X')).toBeCloseTo(-3, 1);
    await page.keyboard.press('Escape');
    await settled(page);
    // The sun is at 45°, so the shadow runs a metre past the crate's side.
    await expect.poll(() => darkening(-2)).toBeGreaterThan(20);
  });

  await test.step('Probe and Truth', async () => {
    const probe = await openTab(page, 'Probe');
    await page.keyboard.press('p');
    const { x, y } = await at(-2, 0, 0);
    await page.mouse.click(x, y);
    await expect(probe.getByRole('status')).toHaveText('Sun. In the shadow of Crate.');
    const truth = await openTab(page, 'Truth');
    await truth.getByRole('button', { name: 'Trace' }).click();
    await expect(page.getByRole('img', { name: 'Wrong pixels' })).toBeVisible();
    await expect(truth).toContainText(/(?<![\d.])0(\.\d+)?% wrong of [1-9]/);
    await page.getByRole('button', { name: 'Stop tracing' }).click();
  });

  await test.step('a priority and the quality, and their undo', async () => {
    await openTab(page, 'Maps');
    await typePriority(page, 'Lamp', 1);
    await expect(sourceRow(page, 'Sun')).toContainText('Lamp outranks it');
    await setQuality(page, 'Medium');
    await expect(maps(page).getByRole('group')).toHaveText([/^Lamp.*1024²/]);
    await expect(budgetMeter(page)).toHaveAttribute('aria-valuenow', String(1024 ** 2 * 4));
    await page.keyboard.press('ControlOrMeta+z');
    await page.keyboard.press('ControlOrMeta+z');
    await expect(maps(page).getByRole('group')).toHaveText([/^Sun2 × 512²/]);
    await settled(page);
  });

  await test.step('the profile is changed while a picture is on its way to the screen', async () => {
    await page.getByRole('combobox', { name: 'Adapter profile' }).evaluate((profile: HTMLSelectElement) => {
      const { getCurrentTexture } = GPUCanvasContext.prototype;
      GPUCanvasContext.prototype.getCurrentTexture = function () {
        GPUCanvasContext.prototype.getCurrentTexture = getCurrentTexture;
        setTimeout(() => Object.assign(profile, { value: '16' }).dispatchEvent(new Event('change', { bubbles: true })));
        return getCurrentTexture.call(this);
      };
    });
    await page.keyboard.press('ControlOrMeta+z');
    await expect.poll(() => page.evaluate(() => gpuDevices.at(-1).limits.maxSampledTexturesPerShaderStage)).toBe(16);
    await settled(page);
    await expect.poll(() => darkening(1)).toBeGreaterThan(20);
  });
});

/** Runs in the page: lists the pipelines that compile, and draws nothing, which is where a software adapter's time goes. */
function compileOnly() {
  if (!globalThis.GPUDevice) return;
  const { submit } = GPUQueue.prototype;
  GPUQueue.prototype.submit = function () {
    submit.call(this, []);
  };
  globalThis.pipelines = [];
  for (const method of ['createRenderPipelineAsync', 'createComputePipelineAsync']) {
    const create = GPUDevice.prototype[method];
    GPUDevice.prototype[method] = function (descriptor) {
      const made = create.call(this, descriptor);
      made.then(
        () => pipelines.push(descriptor.label),
        ({ message }) => console.error(`${descriptor.label}: ${message}`),
      );
      return made;
    };
  }
}

test('Firefox compiles the shaders of each set of rules, each feature and each example', async ({ page }) => {
  const sample = (name: string) => SAMPLES.find(({ id }) => id === name).create();
  const under = (rules: string) => ({ ...SMALL_SCENE, settings: { rules, three: { type: 'vsm' } } });
  const drawnWith = (shaders) => ({
    ...SMALL_SCENE,
    shaders,
    entities: shaders.map(({ id }) => ({ id, mesh: 'box', material: { type: 'custom', shader: id } })),
  });
  const compiled = (part: string) =>
    page.evaluate((text) => pipelines.filter((label) => label?.includes(text)).length, part);
  const compiles = (name: string, scene, part: string, count = 1) =>
    test.step(name, async () => {
      await page.evaluate(() => globalThis.pipelines?.splice(0));
      await page.goto(linkTo({ ...scene, name }));
      await expect.poll(() => compiled(part)).toBeGreaterThanOrEqual(count);
      await settled(page);
    });

  await page.addInitScript(compileOnly);
  for (const rules of ['three', 'babylon', 'playcanvas']) await compiles(rules, under(rules), `color (${rules}`);
  await compiles('fog', sample('fog'), 'marchMain');
  await compiles('per-vertex lighting', sample('original'), 'perVertex');
  await compiles('cut-outs', sample('layers'), 'cutOut');
  await compiles('particles and mirrors', sample('mirror'), 'draw particles');
  await compiles('WGSL examples', drawnWith(SHADER_EXAMPLES), 'color (custom)', SHADER_EXAMPLES.length);
  await compiles('HLSL examples', drawnWith(HLSL_EXAMPLES), 'color (custom)', HLSL_EXAMPLES.length);
  await page.getByRole('combobox', { name: 'View', exact: true }).selectOption('layers');
  await expect.poll(() => compiled('debug (')).toBeGreaterThan(0);
  await settled(page);
});

test('Firefox compiles the shaders for skins and audits, and those that only a GPU is given', async ({ page }) => {
  await page.addInitScript(compileOnly);
  await page.addInitScript(() => {
    if (globalThis.GPUAdapterInfo)
      Object.defineProperty(GPUAdapterInfo.prototype, 'isFallbackAdapter', { value: false });
  });
  const scene = { ...SMALL_SCENE, settings: { quality: 'low' }, lights: SMALL_SCENE.lights.slice(0, 1) };
  await page.goto(linkTo({ ...scene, entities: [] }));
  await settled(page);
  const balls = Array.from({ length: 30 }, (_, i) => ({ id: `ball ${i}`, mesh: 'sphere', position: [0, i / 30, 0] }));
  await openFiles(
    page,
    textFile('post.json', serializeScene(withPost(createScene({ ...scene, entities: balls }), 'post'))),
  );
  await (await openTab(page, 'Audit')).getByRole('button', { name: 'Audit', exact: true }).click();
  for (const part of [
    'skinning',
    'cull triangles',
    'merged casters',
    'by source',
    'visibility buffer',
    'deferred',
    'finish (true',
    'undecided',
    'tally',
  ])
    await expect.poll(() => page.evaluate(() => pipelines.join())).toContain(part);
});

test.describe('with no WebGPU, as Firefox comes on Linux', () => {
  test.use({ prefs: { 'dom.webgpu.enabled': false } });

  test('it names the setting, and a model is opened, saved, kept and shared', async ({ page, context, downloads }) => {
    await page.goto(linkTo({ ...SMALL_SCENE, name: 'Yard' }));
    await expect(failure(page)).toContainText(/This browser has no WebGPU.*dom\.webgpu\.enabled/);
    await typePriority(page, 'Lamp', 1);
    await expect(sourceRow(page, 'Sun')).toContainText('Lamp outranks it');

    await chooseFromMenu(page, 'File', 'Share as a link');
    const link = await dialog(page).getByRole('textbox', { name: 'Link' }).inputValue();
    await page.keyboard.press('Escape');

    await openFiles(page, WALL);
    await expect(outlinerRow(page, 'Wall')).toBeVisible();
    await autosaved(page);
    await page.reload();
    await expect(outlinerRow(page, 'Wall')).toBeVisible();

    // Playwright hears of no download that is not a navigation, so the file itself is waited for.
    await chooseFromMenu(page, 'File', 'Save to a file');
    await expect(async () => {
      const saved = JSON.parse(await readFile(join(downloads, 'wall.shadowscope.json'), 'utf8'));
      expect(Object.values(saved.assets)).toMatchObject([{ type: 'mesh' }]);
    }).toPass({ timeout: 90_000 });

    const other = await context.newPage();
    await other.goto(link);
    await expect(sourceRow(other, 'Sun')).toContainText('Lamp outranks it');
  });
});
