import {
  COARSE_SCREEN,
  expect,
  expectAccessible,
  inspector,
  openScene,
  outlinerRow,
  settled,
  test,
} from './support/index.ts';

test.use(COARSE_SCREEN);

test('every panel, menu and picker passes axe, and the keyboard reaches them', async ({ page }) => {
  await openScene(page);
  await expect(inspector(page).getByText('Fog on')).toBeAttached();
  await expectAccessible(page);

  await page.getByRole('tree').focus();
  await page.keyboard.press('End');
  await expect(outlinerRow(page, 'Crate')).toHaveAttribute('aria-selected', 'true');
  await expectAccessible(page, inspector(page));

  for (const dock of ['Plan', 'Tools']) {
    const pane = page.getByRole('region', { name: dock, exact: true });
    const tabs = await pane.getByRole('tablist').first().getByRole('tab').all();
    expect(tabs.length).toBeGreaterThan(3);
    await tabs[0].focus();
    for (const tab of tabs.slice(1)) {
      await page.keyboard.press('ArrowRight');
      await expect(tab).toHaveAttribute('aria-selected', 'true');
      await expect(pane.getByRole('tabpanel').first()).not.toBeEmpty();
      await expectAccessible(page, pane);
    }
    await tabs[0].click();
  }

  await outlinerRow(page, 'Lamp').click({ button: 'right' });
  await expectAccessible(page, page.getByRole('menu'));
  await page.keyboard.press('Escape');
  await inspector(page).getByRole('button', { name: 'Cookie: None' }).press('Enter');
  await settled(page);
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard and mouse' })).toContainText('Frame the selection');
  await expectAccessible(page, page.getByRole('dialog'));
});
