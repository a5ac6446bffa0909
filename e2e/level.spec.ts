import { writeFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { FbxFile } from '../engine/io/import/testing/fbx.ts';
import { house } from '../src/editor/testing/house.ts';
import { dialog, dropFiles, notices, openFiles, savedScene, withoutGpu } from './support/files.ts';
import {
  axesOf,
  brightnessAt,
  chooseFromMenu,
  dragMouse,
  onScreen,
  openScene,
  outlinerRow,
  readNumbers,
  readVector,
  settled,
  test,
} from './support/index.ts';

const camera = { position: [0, 1400, 1200], target: [0, 0, 0], near: 5, far: 10_000 };
const HOUSE = { ...house(0.01), camera };
const DARK = { ...HOUSE, settings: { ...HOUSE.settings, quality: 'off', antialias: false, ambient: [0, 0, 0] } };

test('an artist gets into a closed, dark level in centimetres, and lights it', async ({ page }) => {
  await openScene(page, DARK);
  await expect(page.getByRole('button', { name: 'Unit: cm' })).toBeVisible();
  await outlinerRow(page, 'Camera').click();
  const eye = () => readVector(page, 'Position');
  const floor = await onScreen(page, camera, [0, 0, -100]);

  await test.step('the headlight shows it, and through a cutaway a double click goes to its floor', async () => {
    expect(await brightnessAt(page, floor)).toBeLessThan(5);
    for (const key of ['h', 'x']) await page.keyboard.press(key);
    await settled(page);
    expect(await brightnessAt(page, floor)).toBeGreaterThan(80);
    await page.mouse.dblclick(floor.x, floor.y);
    await expect.poll(async () => Math.round((await readVector(page, 'Target'))[1])).toBe(0);
    await expect.poll(async () => Math.round((await eye())[1])).toBeLessThan(300);
    await page.keyboard.press('x');
  });

  await test.step('a walker stands at eye height, and stops at the wall; W and S leave the tools alone', async () => {
    await page.keyboard.press('r');
    await page.keyboard.press('Shift+G');
    await expect.poll(async () => (await eye())[1]).toBeCloseTo(165, 0);
    await page.keyboard.down('w');
    await expect.poll(async () => (await eye())[2]).toBeLessThan(-450);
    await page.keyboard.up('w');
    await page.keyboard.press('s');
    await settled(page);
    expect((await eye())[2]).toBeGreaterThan(-480);
    await expect(page.getByRole('button', { name: 'Scale', exact: true }).first()).toHaveAttribute(
      'aria-pressed',
      'true',
    );
    await expect(page.getByRole('button', { name: 'Snap', exact: true })).toHaveAttribute('aria-pressed', 'false');
  });

  await test.step('a drag looks around without moving, and Escape gives the keys back', async () => {
    const before = await eye();
    await dragMouse(page, floor, { x: floor.x + 200, y: floor.y });
    await expect.poll(async () => (await readNumbers(page, ...axesOf('Target')))[0]).toBeGreaterThan(before[0] + 5);
    expect(await eye()).toEqual(before);
    for (const key of ['Escape', 'w']) await page.keyboard.press(key);
    await expect(page.getByRole('button', { name: 'Move', exact: true })).toHaveAttribute('aria-pressed', 'true');
  });

  await test.step('the right button with E flies up, and the wheel goes in through the wall', async () => {
    await page.mouse.down({ button: 'right' });
    await page.keyboard.down('e');
    await expect.poll(async () => (await eye())[1]).toBeGreaterThan(170);
    await page.keyboard.up('e');
    await page.mouse.up({ button: 'right' });
    await page.keyboard.press('f');
    await settled(page);
    const middle = await onScreen(page, camera, [0, 0, 0]);
    await page.mouse.move(middle.x, middle.y);
    await expect(async () => {
      await page.mouse.wheel(0, -300);
      expect(Math.max(...(await eye()).map(Math.abs))).toBeLessThan(490);
    }).toPass({ intervals: [0] });
  });

  await chooseFromMenu(page, 'Add', 'Point light');
  await expect(outlinerRow(page, 'Point light')).toBeVisible();
  const [x, y, z] = await readVector(page, 'Position');
  expect(Math.max(Math.abs(x), Math.abs(z), (Math.abs(y - 150) * 10) / 3)).toBeLessThan(500);
});

test('a dropped model is added to a level, and a changed level keeps its lights', async ({ page, context }, info) => {
  const write = async (name, things) => {
    const file = new FbxFile();
    for (const thing of things) file.geometry(file.node(thing));
    await writeFile(info.outputPath(name), file.binary());
    return info.outputPath(name);
  };
  await withoutGpu(context);
  await page.goto('./');
  await openFiles(page, await write('level.fbx', ['Wall']));
  await chooseFromMenu(page, 'Add', 'Spot light');
  await expect(outlinerRow(page, 'Spot light')).toBeVisible();

  await openFiles(page, await write('level.fbx', ['Wall', 'Door']));
  await expect(notices(page)).toContainText('Imported level.fbx again');
  await dropFiles(page, await write('hero.fbx', ['Body']));
  await dialog(page).getByRole('button', { name: 'Add it to this scene' }).click();
  const { entities, lights } = await savedScene(page);
  expect(entities.map(({ name }) => name)).toEqual(['Wall', 'Floor', 'Door', 'hero', 'Body']);
  expect(lights.map(({ name }) => name)).toEqual(['Sun', 'Spot light']);
});
