import { ground, isInRoom, litRoom } from '../engine/analysis/audit/testing/levels.ts';
import { downloadFrom, savedScene } from './support/files.ts';
import { expect, expectAccessible, openScene, openTab, test } from './support/index.ts';

const { entities, lamp } = litRoom('cellar', 0);

test('an audit finds a fault in a closed room, goes there, tunes it away and saves a page', async ({ page }) => {
  await openScene(page, {
    settings: { antialias: false },
    entities: [ground(4.4), ...entities],
    lights: [{ ...lamp, name: 'Cellar lamp', shadows: { resolution: 512, depthBias: 0.9 } }],
  } as never);
  const panel = await openTab(page, 'Audit');
  const button = (name) => panel.getByRole('button', { name, exact: typeof name === 'string' });
  await panel.getByRole('combobox', { name: 'Most views' }).selectOption('12');
  await button('Audit').click();
  await button('Cancel').click();
  await button('Audit').click();
  await expect(panel.getByRole('status')).toContainText('1 finding in');

  await button(/^Detached contact\s*Cellar lamp, on ground/).click();
  await expect(button('Tune the biases')).toBeVisible();
  await expect(panel.getByRole('img', { name: /wrong pixels marked/ })).toBeVisible();
  await expect(async () => {
    const { camera } = await savedScene(page);
    expect([isInRoom(camera.position, [0, 0, 0]), isInRoom(camera.target, [0.7, 0, 0.5], 1.2)]).toEqual([true, true]);
  }).toPass();
  await expect(panel).not.toContainText('Out of date');
  await expectAccessible(page, panel);

  const saved = await downloadFrom(page, () => button('Save as a web page').click());
  expect(saved.buffer.toString()).toContain('1. Detached contact: Cellar lamp');

  await button('Tune all views').click();
  await button('Apply').click();
  await expect(button('Applied')).toBeVisible();
  await expect(panel.getByRole('status')).toContainText('Out of date');
  expect((await savedScene(page)).lights[0].shadows.depthBias ?? 0).toBeLessThan(0.1);
});
