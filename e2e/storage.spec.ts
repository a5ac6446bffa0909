import { autosaved, dialog, notices, openFiles, savedScene, textFile, withoutGpu } from './support/files.ts';
import {
  chooseFromMenu,
  expect,
  expectAccessible,
  inspector,
  linkTo,
  outlinerRow,
  SMALL_SCENE,
  setQuality,
  test,
} from './support/index.ts';

test.beforeEach(({ context }) => withoutGpu(context));

const YARD = linkTo({ ...SMALL_SCENE, name: 'Yard' });
const WALL = textFile('wall.obj', 'o Wall\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n');
const hasQuality = (page, name) => expect(page.getByRole('radio', { name, exact: true })).toBeChecked();

test('neither a reload straight after an edit nor a crash loses the edit or its assets', async ({ page, context }) => {
  await page.goto(YARD);
  await openFiles(page, WALL);
  await autosaved(page);
  page.on('dialog', (leaving) => leaving.accept());
  const reloaded = page.waitForEvent('load');
  await page.getByRole('radiogroup', { name: 'Quality', exact: true }).evaluate((group) => {
    for (const button of group.querySelectorAll('button')) button.click();
    location.reload();
  });
  await reloaded;
  await hasQuality(page, 'Ultra');

  await setQuality(page, 'Medium');
  await autosaved(page);
  const before = await savedScene(page);
  expect(Object.values(before.assets)).toMatchObject([{ type: 'mesh' }]);
  const devtools = await context.newCDPSession(page);
  await Promise.all([page.waitForEvent('crash'), void devtools.send('Page.crash').catch(() => {})]);
  const next = await context.newPage();
  await next.goto('./');
  expect(await savedScene(next)).toEqual(before);
});

test('two tabs keep their own work, and a link or a sample destroys none', async ({ page, context }) => {
  await page.goto(YARD);
  await setQuality(page, 'Medium');
  await autosaved(page);
  const other = await context.newPage();
  await other.goto('./');
  await expect(notices(other)).toContainText('Yard is open in another tab');
  await setQuality(other, 'Ultra');
  await setQuality(page, 'Off');
  for (const [tab, quality] of [
    [page, 'Off'],
    [other, 'Ultra'],
  ] as const) {
    await autosaved(tab);
    await tab.reload();
    await hasQuality(tab, quality);
  }
  await other.close();

  await page.goto(linkTo({ name: 'From a friend' }));
  await expect(page).toHaveTitle(/From a friend/);
  await chooseFromMenu(page, 'Samples', /./);
  await autosaved(page);
  await page.reload();
  await chooseFromMenu(page, 'File', 'Recent scenes');
  const yards = dialog(page).getByRole('row', { name: /Yard/ });
  await expect(yards).toHaveCount(2);
  await expectAccessible(page);
  // Either may be the newer, since a reload stores its scene again in the background. The open one has no button.
  const openYard = () => yards.getByRole('button', { name: 'Open' }).first().click();
  await openYard();
  await expect(page).toHaveTitle(/Yard/);
  const first = await page.getByRole('radio', { name: /^(Off|Ultra)$/, checked: true }).textContent();
  await chooseFromMenu(page, 'File', 'Recent scenes');
  await openYard();
  await hasQuality(page, first === 'Off' ? 'Ultra' : 'Off');
});

for (const secure of [true, false]) {
  test(`only a scene that another tab has open is copied, ${secure ? 'with' : 'without'} Web Locks`, async ({
    page,
    context,
  }) => {
    // A page served over plain HTTP has neither of these.
    if (!secure)
      await context.addInitScript(() => delete Navigator.prototype.locks && delete Navigator.prototype.storage);
    await page.goto(YARD);
    await setQuality(page, 'Medium');
    await autosaved(page);
    await page.reload();
    await autosaved(page);
    expect(await notices(page).textContent()).toBe('');

    const other = await context.newPage();
    await other.goto(linkTo({ name: 'From a friend' }));
    await autosaved(other);
    expect(await notices(other).textContent()).toBe('');
    await chooseFromMenu(page, 'File', 'New scene');
    await autosaved(page);
    await chooseFromMenu(other, 'File', 'Recent scenes');
    await dialog(other).getByRole('row', { name: /Yard/ }).getByRole('button', { name: 'Open' }).click();
    await hasQuality(other, 'Medium');
    await autosaved(other);
    expect(await notices(other).textContent()).toBe('');

    await chooseFromMenu(page, 'Edit', /Undo new scene/);
    await expect(notices(page)).toContainText('Yard is open in another tab');
  });
}

test('typed notes survive a reload, even while their write is held up by a long one', async ({ page }) => {
  await page.goto(YARD);
  await autosaved(page);
  await page.evaluate(() => {
    const opening = indexedDB.open('shadowscope');
    return new Promise((resolve) => {
      opening.onsuccess = () => {
        const assets = opening.result.transaction('assets', 'readwrite').objectStore('assets');
        const keepBusy = () => assets.count().addEventListener('success', keepBusy);
        resolve(keepBusy());
      };
    });
  });
  const notes = inspector(page).getByRole('textbox', { name: 'Notes' });
  await notes.pressSequentially('Hi');
  await expect(page.getByText('Autosaving…')).toBeVisible();
  page.on('dialog', (leaving) => leaving.accept());
  await page.reload();
  await expect(notes).toHaveValue('Hi');
});

test('full storage gives a warning until there is room, and saving to a file works', async ({
  page,
  context,
  baseURL,
}) => {
  const devtools = await context.newCDPSession(page);
  const origin = new URL(baseURL).origin;
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  await page.goto(YARD);
  await setQuality(page, 'Medium');
  await expect(notices(page)).toContainText('storage is full');
  await expect(page.getByText('Not autosaved')).toBeVisible();
  expect((await savedScene(page)).settings.quality).toBe('medium');

  await devtools.send('Storage.overrideQuotaForOrigin', { origin });
  await setQuality(page, 'Ultra');
  await autosaved(page);
  await expect(notices(page)).toBeEmpty();
});

test('denied storage gives a warning, and files still open and save', async ({ page, context }) => {
  await context.addInitScript(() => {
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) {
      Object.defineProperty(globalThis, name, {
        get() {
          throw new DOMException('Access is denied for this document.', 'SecurityError');
        },
      });
    }
  });
  await page.goto('./');
  await expect(notices(page)).toContainText('denies the page its storage');
  await openFiles(page, WALL);
  await expect(outlinerRow(page, 'Wall')).toBeVisible();
  // Safari ignores a file input that is not in the page.
  await expect(page.locator('body > input[type=file]')).toBeAttached();
  expect((await savedScene(page)).name).toBe('wall');
});

test('a shared link brings the scene to another tab, and a link cut short says so', async ({ page, context }) => {
  await page.goto(YARD);
  await setQuality(page, 'Ultra');
  await chooseFromMenu(page, 'File', 'Share as a link');
  const link = await dialog(page).getByRole('textbox', { name: 'Link' }).inputValue();
  await page.keyboard.press('Escape');
  const sent = await savedScene(page);
  await chooseFromMenu(page, 'File', 'New scene');

  const other = await context.newPage();
  await other.goto(link.slice(0, -20));
  await expect(notices(other)).toContainText('The link is damaged or cut short');
  await other.goto(link);
  expect(await savedScene(other)).toEqual(sent);
});
