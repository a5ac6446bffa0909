import type { Page } from '@playwright/test';
import { withoutGpu } from './support/files.ts';
import { expect, linkTo, outlinerRow, test } from './support/index.ts';

const boxes = Array.from({ length: 80 }, (_, i) => ({ id: `box${i}`, name: `Box ${i}`, mesh: 'box' }));
const entities = [{ id: 'shelf', name: 'Shelf' }, { id: 'jar', name: 'Jar', parent: 'shelf' }, ...boxes];

const tree = (page: Page) => page.getByRole('tree');

async function wheelToTop(page: Page) {
  await tree(page).hover();
  await page.mouse.wheel(0, -5000);
  await expect(outlinerRow(page, 'Cameras')).toBeInViewport();
}

test.beforeEach(async ({ context, page }) => {
  await withoutGpu(context);
  await page.goto(linkTo({ entities }));
  await outlinerRow(page, 'Box 0').click();
  await page.keyboard.press('End');
  await expect(outlinerRow(page, 'Box 79')).toBeInViewport();
});

test('a long list stays where it was scrolled, until a key or a search asks for a row', async ({ page }) => {
  await test.step('folding a group does not jump to the selection', async () => {
    await wheelToTop(page);
    await outlinerRow(page, 'Shelf').getByRole('button', { name: 'Collapse' }).click();
    await expect(outlinerRow(page, 'Jar')).toBeHidden();
    await expect(outlinerRow(page, 'Shelf')).toBeInViewport();
  });

  await test.step('F2 brings the row back, and its name keeps the keys when it is scrolled away', async () => {
    const name = page.getByRole('textbox', { name: 'New name' });
    await page.keyboard.press('F2');
    await expect(name).toBeInViewport();
    await page.keyboard.type('Lid');
    await wheelToTop(page);
    await expect(name).toBeFocused();
    await page.keyboard.press('Escape');
    await page.keyboard.press('ArrowUp');
    await expect(outlinerRow(page, 'Box 78')).toHaveAttribute('aria-selected', 'true');
    await expect(outlinerRow(page, 'Box 79')).toBeVisible();
  });

  await test.step('a search that leaves out the selection starts at its first result', async () => {
    await page.getByRole('searchbox').fill('1');
    await expect(outlinerRow(page, 'Entities')).toBeInViewport();
  });
});

test('the arrow keys go on from where a deleted row was', async ({ page }) => {
  for (const key of ['ArrowUp', 'Shift+ArrowUp', 'Delete', 'ArrowUp']) await page.keyboard.press(key);
  await expect(outlinerRow(page, 'Box 76')).toHaveAttribute('aria-selected', 'true');
  for (const key of ['Delete', 'ArrowDown']) await page.keyboard.press(key);
  await expect(outlinerRow(page, 'Box 79')).toHaveAttribute('aria-selected', 'true');
});

test('undoing a move into a group brings the row into view', async ({ page }) => {
  await outlinerRow(page, 'Box 79').dragTo(outlinerRow(page, 'Box 77'));
  await expect(outlinerRow(page, 'Box 79')).toHaveAttribute('aria-level', '3');
  await wheelToTop(page);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(outlinerRow(page, 'Box 79')).toBeInViewport();
  await expect(outlinerRow(page, 'Box 79')).toHaveAttribute('aria-level', '2');
});
