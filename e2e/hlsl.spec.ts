import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import sirv from 'sirv';
import {
  brightnessAt,
  expect,
  expectAccessible,
  linkTo,
  onScreen,
  openTab,
  outlinerRow,
  SITE,
  SMALL_SCENE,
  settled,
  test,
} from './support/index.ts';

test.use({ serviceWorkers: 'allow' });

const flat = (value: string) => `// Flat\nfloat4 shade(SurfaceInput input) {\n  return ${value};\n}`;

/** A host that sends the page's policy with every file, so that it binds the workers too. It holds the compiler back until told. */
async function strictHost() {
  const [, policy] = /Content-Security-Policy" content="(.*?)"/.exec(readFileSync(`${SITE.folder}/index.html`, 'utf8'));
  const site = sirv(SITE.folder);
  const host = { downloads: 0, holding: true, url: '', stop: () => server.close().closeAllConnections() };
  const server = createServer((request, response) => {
    response.setHeader('Content-Security-Policy', policy).setHeader('Cache-Control', 'no-store');
    const isCompiler = /slang-wasm.*\.wasm/.test(request.url);
    if (isCompiler) host.downloads++;
    if (isCompiler && host.holding) response.write(Buffer.alloc(4_000_000));
    else site(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  host.url = `http://127.0.0.1:${server.address().port}/`;
  return host;
}

test('HLSL loads when it is needed, can be stopped, is edited live, and then works offline', async ({ page }) => {
  const host = await strictHost();
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const card = page.getByRole('region', { name: 'HLSL compiler' });
  const isBright = async () =>
    (await brightnessAt(page, await onScreen(page, SMALL_SCENE.camera, [0.3, 0.2, 0.5]))) > 200;
  try {
    await page.goto(new URL(linkTo({ ...SMALL_SCENE, lights: [] }), host.url).href);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await settled(page);
    await outlinerRow(page, 'Crate').click();
    const panel = await openTab(page, 'Shader');
    await button('New shader').click();
    expect(host.downloads).toBe(0);
    await page.getByRole('menuitem', { name: /^HLSL raw/ }).click();

    await expect.poll(() => card.getByRole('progressbar').evaluate(({ value }) => value)).toBeGreaterThan(0.2);
    await button('Stop').click();
    await expect(card).toContainText('Compiling was stopped.');
    host.holding = false;
    await button('Try again').click();
    await expect(panel.getByRole('status')).toHaveText('Compiled.');

    await panel.getByRole('combobox', { name: 'Beside it' }).selectOption('wgsl');
    await expect(panel.getByRole('textbox', { name: 'Generated WGSL' })).toContainText('vec3<f32>');
    await panel.getByRole('combobox', { name: 'Beside it' }).selectOption('metal');
    await expect(panel.getByRole('textbox', { name: 'Generated Metal' })).toContainText('metal_stdlib');
    await expectAccessible(page, panel);

    const adapter = await openTab(page, 'Adapter');
    await adapter.getByRole('radio', { name: 'Bindings' }).click();
    await adapter.getByRole('radio', { name: 'Direct3D 12' }).click();
    await expect(adapter).toContainText('It is not run on Direct3D 12.');
    const rows = adapter.getByRole('table', { name: 'Root signature' }).getByRole('row');
    await expect(rows.last()).toContainText('t0–t7, space5 · b0, space5');
    const withOptIn = await rows.allTextContents();
    await adapter.getByRole('checkbox', { name: 'Show with the opt-in' }).click();
    await expect(rows).toHaveText(withOptIn.slice(0, -1));
    await adapter.getByRole('radio', { name: 'Metal' }).click();
    await expect(adapter.getByRole('row', { name: /^s8/ })).toContainText('sampler(1)');
    await expectAccessible(page, adapter);

    const replace = async (text: string) => {
      await panel.getByRole('textbox', { name: 'HLSL' }).press('Control+A');
      await page.keyboard.insertText(text);
    };
    expect(await isBright()).toBe(false);
    await replace(flat('1'));
    await expect.poll(isBright).toBe(true);
    await replace(flat('missing'));
    await expect(panel.getByRole('list', { name: 'Shader errors' })).toHaveText(/^HLSL line 3: .*missing/);
    await expect(panel.locator('.cm-lintRange-error')).toHaveText('missing');
    expect(await isBright()).toBe(true);
  } finally {
    host.stop();
  }

  const material = { type: 'custom', shader: 'own' };
  const entities = SMALL_SCENE.entities.map((entity) => ({ ...entity, material }));
  const shaders = [{ id: 'own', language: 'hlsl', manifest: 'blitz3d_shader 2\nmode raw', source: flat('1') }];
  await page.goto('about:blank');
  await page.goto(new URL(linkTo({ ...SMALL_SCENE, lights: [], entities, shaders }), host.url).href);
  await settled(page);
  expect(await isBright()).toBe(true);
});
