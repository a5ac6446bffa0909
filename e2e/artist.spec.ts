import { mkdirSync, writeFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { validateBytes } from 'gltf-validator';
import { data, gltf } from '../engine/io/import/testing/gltf.ts';
import {
  autosaved,
  dialog,
  downloadFrom,
  dropFiles,
  notices,
  openFiles,
  openFolder,
  pickFiles,
  savedScene,
  saveFile,
  textFile,
  withoutGpu,
} from './support/files.ts';
import {
  chooseFromMenu,
  expect,
  expectAccessible,
  linkTo,
  openScene,
  outlinerRow,
  readNumber,
  SMALL_SCENE,
  setNumber,
  setQuality,
  settled,
  test,
} from './support/index.ts';

/** A sail under a mast, with its vertices in a file beside it and a texture that was never sent. */
function modelFiles() {
  const corners = data('VEC3', [-1, 0, 0, 1, 0, 0, 0, 2, 0]);
  const model = gltf(
    {
      nodes: [
        { name: 'Mast', children: [1] },
        { name: 'Sail', mesh: 0 },
      ],
      buffers: [{ byteLength: corners.array.byteLength, uri: 'data/boat%20hull.bin' }],
      materials: [{ doubleSided: true, pbrMetallicRoughness: { metallicFactor: 0, baseColorTexture: { index: 0 } } }],
      textures: [{ source: 0 }],
      images: [{ uri: 'canvas.png' }],
    },
    [corners],
  );
  return { 'boat.gltf': Buffer.from(JSON.stringify(model)), 'data/boat hull.bin': Buffer.from(corners.array.buffer) };
}

function modelFolder() {
  const folder = test.info().outputPath('boat');
  mkdirSync(`${folder}/data`, { recursive: true });
  for (const [path, bytes] of Object.entries(modelFiles())) writeFileSync(`${folder}/${path}`, bytes);
  return folder;
}

async function exportAs(page, format) {
  await dialog(page).getByRole('radio', { name: format }).click();
  // Tuning under another engine's rules takes too long in software.
  if (format === 'three.js') await dialog(page).getByRole('checkbox', { name: 'Tune under these rules' }).uncheck();
  await expect(
    dialog(page).getByRole('list', { name: 'What it cannot carry' }).getByRole('listitem').first(),
  ).toBeVisible();
  return downloadFrom(page, () => dialog(page).getByRole('button', { name: 'Download' }).click());
}

test('an artist drops a model, tunes it, compares two takes and takes the result home', async ({ page }) => {
  await openScene(page);
  await dropFiles(page, modelFolder());
  await expect(notices(page)).toContainText('canvas.png');
  await notices(page).getByRole('button', { name: 'Dismiss' }).click();
  await setQuality(page, 'Low');
  await expect(outlinerRow(page, 'Mast')).toBeVisible();

  await page.getByRole('tab', { name: 'Compare' }).click();
  await page.getByRole('button', { name: 'Snapshots' }).click();
  await page.getByLabel('Snapshot name').fill('First take');
  await page.getByRole('button', { name: 'Take snapshot' }).click();
  await page.keyboard.press('Escape');
  await setQuality(page, 'Medium');
  await outlinerRow(page, 'Sun').click();
  await setNumber(page, 'Strength', 0.5);

  // Two cascades of 512² against three of 1024², at four bytes a texel.
  const differences = page.getByRole('region', { name: 'What differs' });
  await expect(differences).toContainText('A 2 MiB, B 12 MiB');
  await expect(differences.getByRole('table', { name: 'Setting' }).locator('tbody tr')).toHaveText([
    /quality.*low.*medium/,
    /Sun shadows.strength.*1.*0.5/,
  ]);
  await expect(differences).toContainText('% of pixels differ');
  await page.getByRole('slider', { name: 'Wipe' }).press('End');
  await expect(page.getByRole('img', { name: 'Picture A' })).toHaveCSS('clip-path', 'inset(0px 0% 0px 0px)');
  await page.getByRole('radio', { name: 'Difference' }).click();
  await expect(page.getByRole('img', { name: 'The difference' })).toBeVisible();

  await chooseFromMenu(page, 'File', 'Export');
  expect(`${(await exportAs(page, 'Markdown')).buffer}`).toMatch(/First take[\s\S]*shadows\.strength.*1.*0\.5/);
  await expectAccessible(page);
  expect(`${(await exportAs(page, 'three.js')).buffer}`).toContain('shadow.intensity = 0.5');
  expect(`${(await exportAs(page, 'Blitz3D')).buffer}`).toContain('ShadowLightLimit');
  const glb = await exportAs(page, 'glTF');
  const { issues, info } = await validateBytes(new Uint8Array(glb.buffer));
  expect([glb.name, issues.numErrors]).toEqual(['boat.glb', 0]);
  expect(info.extensionsUsed).toContain('KHR_lights_punctual');
  await page.keyboard.press('Escape');

  await page.getByRole('combobox', { name: 'A', exact: true }).selectOption('Adapter: 16 textures');
  await expect(differences.getByRole('table', { name: 'Plan' })).toContainText('standard-fallback');

  const saved = await savedScene(page);
  const [mast, sail] = ['Mast', 'Sail'].map((name) => saved.entities.find((entity) => entity.name === name));
  expect([sail.parent, saved.assets[sail.mesh].type]).toEqual([mast.id, 'mesh']);
  await autosaved(page);
  await page.reload();
  expect(await savedScene(page)).toEqual(saved);
  await page.getByRole('tab', { name: 'Compare' }).click();
  await page.getByRole('button', { name: 'Snapshots' }).click();
  await page.getByRole('button', { name: 'Restore First take' }).click();
  await expect(page.getByRole('radio', { name: 'Low' })).toBeChecked();
  await settled(page);
});

test('models open from a folder or a zip; a bad or cancelled file leaves the scene alone', async ({
  page,
  context,
}) => {
  await withoutGpu(context);
  await page.goto(linkTo(SMALL_SCENE));
  await openFiles(page, textFile('broken.glb', 'not a model'));
  await expect(notices(page)).toContainText('"broken.glb" does not start as a .glb file does.');

  // With its code held back, the import is still running when Cancel is pressed.
  await context.route('**/importObj-*.js', () => {});
  await pickFiles(page, textFile('slow.obj', 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n'));
  const progress = page.getByRole('region', { name: 'Opening' });
  await expect(progress).toContainText('Reading slow.obj');
  await outlinerRow(page, 'Crate').click();
  await setNumber(page, 'Position X', 2);
  await progress.getByRole('button', { name: 'Cancel' }).click();
  await expect(progress).toBeHidden();
  await expect.poll(() => page.workers()).toEqual([]);
  expect(await readNumber(page, 'Position X')).toBe(2);

  await openFolder(page, modelFolder());
  const fromFolder = await saveFile(page);
  expect(fromFolder.name).toBe('boat.shadowscope.json');
  const zip = { name: 'BOAT.ZIP', mimeType: 'application/zip', buffer: Buffer.from(zipSync(modelFiles())) };
  for (const file of [zip, fromFolder]) {
    await chooseFromMenu(page, 'File', 'New scene');
    await openFiles(page, file);
    expect(await savedScene(page)).toEqual(JSON.parse(`${fromFolder.buffer}`));
  }
});
