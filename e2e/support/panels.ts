import type { Page } from '@playwright/test';

export const sourceRow = (page: Page, name: string) =>
  page.getByRole('table', { name: 'Sources' }).getByRole('row', { name, exact: true });

export async function setPriority(page: Page, name: string, priority: number | string) {
  const field = page.getByRole('spinbutton', { name: `Priority of ${name}`, exact: true });
  await field.fill(String(priority));
  await field.press('Enter');
}

export const budgetMeter = (page: Page) => page.getByRole('meter', { name: 'Shadow map bytes' });

/** Brings a dock's tab to the front, and returns its panel. */
export async function openTab(page: Page, name: string) {
  await page.getByRole('tab', { name, exact: true }).click();
  return page.getByRole('tabpanel', { name, exact: true });
}
