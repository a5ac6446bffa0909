import {
  chooseFromMenu,
  expect,
  expectAccessible,
  openScene,
  openTab,
  outlinerRow,
  readNumber,
  readNumbers,
  SMALL_SCENE,
  setNumber,
  settled,
  test,
} from './support/index.ts';

// Every pixel costs a ray on the software adapter.
test.use({ viewport: { width: 1000, height: 560 } });

test('a fault from the gallery is traced, tuned and cured, and shimmer is scored', async ({ page }) => {
  await openScene(page, { ...SMALL_SCENE, lights: [], entities: [] });
  const openFault = async (name) => {
    await chooseFromMenu(page, 'Samples', 'Gallery of faults');
    await page.getByRole('menuitem', { name }).click();
    await settled(page);
  };
  const marks = page.getByRole('img', { name: 'Wrong pixels' });
  const truth = page.getByRole('tabpanel', { name: 'Truth' });
  const tune = page.getByRole('tabpanel', { name: 'Tune' });

  await test.step('Truth marks the acne', async () => {
    await openFault(/^Acne/);
    await truth.getByRole('button', { name: 'Trace' }).click();
    await truth.getByRole('button', { name: 'Cancel' }).click();
    await truth.getByRole('button', { name: 'Trace' }).press('Enter');
    await expect(marks).toBeVisible();
    await expect(truth.getByRole('row').nth(1)).toHaveText(/^Acne\d\d\.\d%/);
    const painted = await marks.evaluate((canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((value, i) => i % 4 === 0 && value > 200).length / (data.length / 4);
    });
    expect(painted).toBeGreaterThan(0.2);
    await expectAccessible(page, truth);
  });

  await test.step('its cure sweeps the biases, and applies the best as one undo step', async () => {
    await truth.getByRole('button', { name: 'Tune the biases' }).first().press('Enter');
    await expect(tune.getByRole('img', { name: /^Acne against detachment/ })).toBeVisible();
    await expectAccessible(page, tune);
    await tune.getByRole('button', { name: 'Apply' }).click();
    await expect(tune.getByRole('button', { name: 'Applied' })).toBeVisible();
    await openTab(page, 'Truth');
    // At 512², a thin dark line is left at the dome's foot, which no bias removes.
    await expect(truth.getByRole('row', { name: /^Acne/ })).toHaveText(/^Acne(0|<?0\.0\d)%/);
    await page.getByRole('button', { name: 'Stop tracing' }).click();
    await expect(marks).toBeHidden();

    await outlinerRow(page, 'Sun').click();
    expect(await readNumber(page, 'Normal bias')).toBeGreaterThan(0);
    await chooseFromMenu(page, 'Edit', /Undo tune Sun/);
    await expect.poll(() => readNumbers(page, 'Normal bias', 'Depth bias')).toEqual([0, 0]);
    await openTab(page, 'Tune');
    await expect(tune.getByRole('button', { name: 'Apply' })).toBeVisible();
    await setNumber(page, 'Normal bias', 0.7);
    await expect(tune).toContainText('The sweep is out of date');
  });

  await test.step('snapping is scored, and the camera comes back', async () => {
    await openFault(/^Shimmer/);
    await outlinerRow(page, 'Camera').click();
    await tune.getByRole('button', { name: 'Measure shimmer' }).click();
    await expect(tune.getByRole('status', { name: 'Shimmer' })).toHaveText(/^Shimmer [3-9]\d\.\d%/);
    await expect.poll(() => readNumber(page, 'Position X')).toBe(2.5);
    await tune.getByRole('checkbox', { name: 'Snapping' }).check();
    await expect(tune.getByRole('status', { name: 'Shimmer' })).toHaveText(/^The scene or the view has changed/);
    await expectAccessible(page, tune);
  });
});
