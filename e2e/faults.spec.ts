import { SHADER_EXAMPLES } from '../engine/index.ts';
import { openFiles } from './support/files.ts';
import {
  brightnessAt,
  COARSE_SCREEN,
  dragMouse,
  expect,
  expectAccessible,
  launchOptions,
  linkTo,
  loseDevice,
  onScreen,
  openScene,
  outlinerRow,
  readNumber,
  SITE,
  SMALL_SCENE,
  setNumber,
  settled,
  test,
  watchContext,
} from './support/index.ts';

test.use(COARSE_SCREEN);

const at = (page, ...point) => onScreen(page, SMALL_SCENE.camera, point);
const deviceCount = (page) => page.evaluate(() => gpuDevices.length);

async function expectFailure(page, title) {
  await page.goto(linkTo(SMALL_SCENE));
  await expect(page.getByRole('region', { name: 'Viewport' }).getByRole('alert')).toContainText(title);
  await outlinerRow(page, 'Lamp').click();
  await setNumber(page, 'Priority', 1);
  await expect(page.getByRole('row', { name: 'Sun', exact: true })).toContainText('Lamp outranks it');
}

/** Waits for the picture from the device that replaces the one that `lose` takes away. */
async function recovering(page, lose) {
  const before = await deviceCount(page);
  await lose();
  await expect.poll(() => deviceCount(page)).toBeGreaterThan(before);
  await settled(page);
}

test('with no WebGPU it says so, and the scene can still be edited and planned', async ({ page }) => {
  await page.addInitScript(() => delete Navigator.prototype.gpu);
  await expectFailure(page, 'This browser has no WebGPU');
  await expectAccessible(page);
});

test('with no adapter it says so, and the scene can still be edited and planned', async ({ playwright, problems }) => {
  const browser = await playwright.chromium.launch({ ...launchOptions(48), args: ['--disable-gpu'] });
  const context = await browser.newContext({ baseURL: SITE.url, serviceWorkers: 'block' });
  await watchContext(context, problems);
  await expectFailure(await context.newPage(), 'WebGPU found no graphics adapter');
  await browser.close();
});

test('with no WebGL it says so, and a crate can still be dragged', async ({ page }) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (type, attributes) {
      return type.startsWith('webgl') ? null : getContext.call(this, type, attributes);
    };
  });
  await page.goto(linkTo(SMALL_SCENE));
  await expect(page.getByRole('region', { name: 'Notices' })).toContainText('They need WebGL 2');
  await settled(page);
  await dragMouse(page, await at(page, 0, 1, 0), await at(page, -3, 1, 0));
  await expect.poll(() => readNumber(page, 'Position X')).toBeCloseTo(-3, 1);
});

test('a device lost in a drag, a readback or an import is replaced, with scene and history whole', async ({ page }) => {
  await openScene(page);

  await test.step('in a drag', async () => {
    const [from, half, to] = [await at(page, 0, 1, 0), await at(page, -1, 1, 0), await at(page, -3, 1, 0)];
    await recovering(page, async () => {
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(half.x, half.y);
      await loseDevice(page);
      await page.mouse.move(to.x, to.y);
      await page.mouse.up();
    });
    await expect.poll(() => readNumber(page, 'Position X')).toBeCloseTo(-3, 1);
    await page.keyboard.press('Escape');
    const [shadow, open] = [await at(page, -2, 0, 0), await at(page, -2, 0, 1)];
    expect(await brightnessAt(page, shadow)).toBeLessThan((await brightnessAt(page, open)) - 20);
  });

  await test.step('in a readback', async () => {
    await page.getByRole('tab', { name: 'Probe' }).click();
    await page.keyboard.press('p');
    await page.evaluate(() => {
      const { mapAsync } = GPUBuffer.prototype;
      GPUBuffer.prototype.mapAsync = function (...range) {
        GPUBuffer.prototype.mapAsync = mapAsync;
        const mapped = mapAsync.apply(this, range);
        gpuDevices.at(-1).destroy();
        return mapped;
      };
    });
    const { x, y } = await at(page, -2, 0, 0);
    await recovering(page, () => page.mouse.click(x, y));
    await expect(page.getByRole('tabpanel', { name: 'Probe' })).toContainText('Crate');
  });

  await test.step('in an import', async () => {
    await page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (...message) {
        Worker.prototype.postMessage = postMessage;
        postMessage.apply(this, message);
        gpuDevices.at(-1).destroy();
      };
    });
    const buffer = Buffer.from('o Sail\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n');
    await recovering(page, () => openFiles(page, { name: 'sail.obj', mimeType: 'text/plain', buffer }));
    await expect(outlinerRow(page, 'Sail')).toBeVisible();
  });

  await test.step('the fourth loss in a row waits to be asked, and every step can still be undone', async () => {
    await loseDevice(page);
    await expect(page.getByRole('alert')).toContainText('The GPU device keeps being lost');
    await page.keyboard.press('Control+z');
    await page.keyboard.press('Control+z');
    await outlinerRow(page, 'Crate').click();
    await expect.poll(() => readNumber(page, 'Position X')).toBe(0);
    await recovering(page, () => page.getByRole('button', { name: 'Try again' }).click());
  });
});

test('a shader that keeps losing the device is switched off, and is off when its scene is opened again', async ({
  page,
}) => {
  const scene = {
    ...SMALL_SCENE,
    entities: [{ id: 'crate', mesh: 'box', material: { type: 'custom' as const, shader: 'heavy' } }],
    shaders: [{ ...SHADER_EXAMPLES[0], id: 'heavy', name: 'Heavy' }],
  };
  const switchedOff = page.getByText('Switched off the shader Heavy');
  await openScene(page, scene);
  await recovering(page, () => loseDevice(page));
  await expect(switchedOff).toBeHidden();
  await loseDevice(page);
  await expect(switchedOff).toBeVisible();

  await page.goto('about:blank');
  await page.goto(linkTo(scene));
  await expect(switchedOff).toBeVisible();
  await outlinerRow(page, 'crate').click();
  await expect(page.getByText('Drawn as Classic: it has no shader, or its shader is switched off')).toBeVisible();
  await settled(page);
});
