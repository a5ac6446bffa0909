import { createScene } from '../engine/index.ts';
import { autosaved, notices, savedScene, withoutGpu } from './support/files.ts';
import {
  expect,
  inspector,
  linkTo,
  numberField,
  outlinerRow,
  SMALL_SCENE,
  setNumber,
  sourceRow,
  test,
} from './support/index.ts';

test.beforeEach(({ context }) => withoutGpu(context));

const undoButton = (page) => page.getByRole('button', { name: /^Undo/ });
const LAMPS = {
  ...SMALL_SCENE,
  lights: [
    { id: 'a', name: 'A', type: 'spot', intensity: 190, cookie: 'builtin:window', color: [1, 0.2, 0.3] },
    { id: 'b', name: 'B', type: 'spot', intensity: 150, shadows: { resolution: 256 } },
    { id: 'c', name: 'C', type: 'spot', intensity: 15, enabled: false },
  ],
  entities: [
    ...SMALL_SCENE.entities,
    { id: 'lid', name: 'Lid', parent: 'crate', scale: [2, 1, 1], rotation: [0, 0, 30] },
  ],
};

test('several things show what differs as mixed, and take the value that one of them had', async ({ page }) => {
  await page.goto(linkTo(LAMPS));
  await outlinerRow(page, 'A').click();
  await outlinerRow(page, 'C').click({ modifiers: ['Shift'] });
  const enabled = inspector(page).getByLabel('Enabled');
  const resolution = inspector(page).getByLabel('Resolution');
  await expect(numberField(page, 'Intensity')).toHaveAttribute('placeholder', 'Mixed');
  await expect(numberField(page, 'Range')).toHaveValue('20');
  await expect(enabled).toBeChecked({ indeterminate: true });
  await expect(resolution.locator(':checked')).toHaveText('Mixed');

  await inspector(page).getByRole('button', { name: 'Cookie: Mixed' }).click();
  await page.getByRole('button', { name: 'None', exact: true }).click();
  await setNumber(page, 'Intensity', 15);
  await setNumber(page, 'Colour G', 1);
  await enabled.click();
  await resolution.selectOption('By quality');
  await page.keyboard.press('Control+z');
  await expect(resolution.locator(':checked')).toHaveText('Mixed');
  await resolution.selectOption('By quality');

  await setNumber(page, 'Intensity', '1,500');
  await expect(notices(page)).toContainText('“1,500” could mean 1500 or 1.5');
  await outlinerRow(page, 'Lid').dragTo(outlinerRow(page, 'Floor'));
  await expect(notices(page)).toContainText('Lid would lose its shape');

  await outlinerRow(page, 'Crate').click({ modifiers: ['Control'] });
  await setNumber(page, 'Scale X', 1);
  await inspector(page).getByRole('button', { name: 'Parent: Mixed' }).click();
  await page.getByRole('button', { name: 'None', exact: true }).click();

  const alike = { intensity: 15, cookie: null, enabled: true, shadows: { resolution: null } };
  const saved = createScene(await savedScene(page));
  expect(saved.lights).toMatchObject([{ ...alike, color: [1, 1, 0.3] }, { ...alike, color: [1, 1, 1] }, alike]);
  expect(saved.entities[2]).toMatchObject({ parent: null, scale: [1, 1, 1] });
});

test('the panels follow the selection across a long list, and unfinished typing stays behind', async ({ page }) => {
  const entities = Array.from({ length: 200 }, (_, i) => ({ id: `box-${i}`, mesh: 'box', position: [i, 0, 0] }));
  await page.goto(linkTo({ entities }));
  const sceneField = inspector(page).getByRole('checkbox', { name: 'Fog on' });
  await outlinerRow(page, 'box-1').click();
  await expect(sceneField).toBeHidden();
  await numberField(page, 'Position X').fill('77');
  // A click that leaves the focus where it is, as from a screen reader.
  await outlinerRow(page, 'box-2').dispatchEvent('click');
  await expect(numberField(page, 'Position X')).toHaveValue('2');

  await outlinerRow(page, 'box-3').click();
  await page.keyboard.press('Control+d');
  await expect(outlinerRow(page, 'box-3 copy')).toBeInViewport({ ratio: 0.9 });
  await expect(inspector(page).getByRole('textbox', { name: 'Name', exact: true })).toHaveValue('box-3 copy');
  await setNumber(page, 'Position Y', 5);
  await outlinerRow(page, 'box-199').click();
  await expect(numberField(page, 'Position Y')).toHaveValue('0');
  await page.mouse.wheel(0, -10_000);
  await outlinerRow(page, 'Scene').click();
  await expect(sceneField).toBeVisible();

  const saved = createScene(await savedScene(page)).entities;
  expect([2, 3, 200].map((index) => saved[index].position)).toEqual([
    [2, 0, 0],
    [3, 0, 0],
    [3, 5, 0],
  ]);
});

test('Escape cancels a drag or typing, typed text is autosaved, and a double click is one cure', async ({ page }) => {
  await page.goto(linkTo({ ...LAMPS, lights: LAMPS.lights.map((light) => ({ ...light, enabled: true })) }));

  await test.step('a double click', async () => {
    // After C's cure, B has the same button in the same place.
    await sourceRow(page, 'C').getByRole('button', { name: 'Raise its priority to 1' }).dblclick({ delay: 50 });
    await undoButton(page).click();
    await expect(undoButton(page)).toHaveAccessibleName('Undo open link');
  });

  await test.step('a number drag, with Shift held', async () => {
    await outlinerRow(page, 'A').click();
    const field = numberField(page, 'Intensity');
    await field.hover();
    const { x, y } = await field.boundingBox();
    await page.mouse.down();
    await page.keyboard.down('Shift');
    await page.mouse.move(x + 120, y + 8, { steps: 3 });
    await expect(field).not.toHaveValue('190');
    await page.keyboard.press('Escape');
    await page.keyboard.up('Shift');
    await page.mouse.move(x + 140, y + 8, { steps: 3 });
    await page.mouse.up();
    await expect(field).toHaveValue('190');
    await expect(undoButton(page)).toHaveAccessibleName('Undo open link');
  });

  await test.step('a name', async () => {
    const name = inspector(page).getByRole('textbox', { name: 'Name', exact: true });
    for (const takeBack of ['Escape', 'Control+z']) {
      await name.press('Home');
      await page.keyboard.type('Old ');
      await expect(outlinerRow(page, 'Old A')).toBeVisible();
      await page.keyboard.press(takeBack);
      await expect(name).toHaveValue('A');
      await expect(undoButton(page)).toHaveAccessibleName('Undo open link');
    }
    await outlinerRow(page, 'A').click();
    await page.keyboard.press('F2');
    await page.keyboard.type('New');
    await expect(name).toHaveValue('New');
    await page.keyboard.press('Escape');
    await expect(name).toHaveValue('A');
  });

  await test.step('notes, with the focus still in them', async () => {
    await inspector(page).getByRole('button', { name: 'Scene settings' }).click();
    await inspector(page).getByLabel('Notes').pressSequentially('Look\nhere');
    await autosaved(page);
    await page.reload();
    await expect(inspector(page).getByLabel('Notes')).toHaveValue('Look\nhere');
  });
});
