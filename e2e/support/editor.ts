import AxeBuilder from '@axe-core/playwright';
import { expect, type Locator, type Page } from '@playwright/test';
import { encodeLink } from '../../engine/io/link.ts';
import { createScene, type SceneInput } from '../../engine/scene/schema.ts';

/** A crate on a floor, under a sun and a lamp of which only the sun has a shadow. Cheap to draw in software. */
export const SMALL_SCENE = {
  settings: { quality: 'low', antialias: false, shadowDistance: 20 },
  camera: { position: [0, 5, 8], target: [0, 0.5, 0] },
  lights: [
    { id: 'sun', name: 'Sun', type: 'directional', position: [-4, 3, 0], direction: [1, -1, 0], intensity: 2 },
    { id: 'lamp', name: 'Lamp', type: 'spot', position: [2, 3, 0], direction: [-2, -3, 0], intensity: 20 },
  ],
  entities: [
    { id: 'floor', name: 'Floor', mesh: 'plane', scale: [12, 1, 12] },
    { id: 'crate', name: 'Crate', mesh: 'box', position: [0, 0.5, 0] },
  ],
} satisfies SceneInput;

export const linkTo = (scene: SceneInput) => `./${encodeLink(createScene(scene))}`;

/** Opens the editor on a scene, by a link, so that the sample is never drawn. */
export async function openScene(page: Page, scene: SceneInput = SMALL_SCENE) {
  await page.goto(linkTo(scene));
  await settled(page);
}

export const picture = (page: Page) => page.getByRole('img', { name: 'The rendered scene', includeHidden: true });

/** Matches once the orbit controls have taken the pointer, which is after the first picture. */
export const controls = (page: Page) => page.locator('[role=application][style*=touch-action]');

/** Waits until the picture shows every edit so far, at full resolution, with the maps equal to the plan, and the viewport takes the mouse. */
export async function settled(page: Page) {
  await expect(picture(page)).toHaveAttribute('aria-busy', 'false');
  await expect(controls(page)).toBeAttached();
}

export const inspector = (page: Page) => page.getByRole('region', { name: 'Inspector' });
export const outlinerRow = (page: Page, name: string) => page.getByRole('treeitem', { name, exact: true });
export const numberField = (page: Page, name: string) => inspector(page).getByRole('spinbutton', { name, exact: true });

/** Types into one of the inspector's numbers, such as "Priority" or "Position X". */
export async function setNumber(page: Page, name: string, value: number | string) {
  await numberField(page, name).fill(String(value));
  await numberField(page, name).press('Enter');
  await numberField(page, name).blur();
}

/**
 * Reads the inspector's numbers at one instant, since it may refresh between two calls into the page.
 * It trails a gesture by a moment too, so poll for the result of one.
 */
export async function readNumbers(page: Page, ...names: string[]) {
  for (const name of names) await numberField(page, name).waitFor();
  return inspector(page).evaluate(
    (panel, labels) =>
      labels.map((label) => Number(panel.querySelector(`[role=spinbutton][aria-label="${label}"]`)?.ariaValueNow)),
    names,
  );
}

export const axesOf = (name: string) => [...'XYZ'].map((axis) => `${name} ${axis}`);
export const readNumber = async (page: Page, name: string) => (await readNumbers(page, name))[0];
export const readVector = (page: Page, name: string) => readNumbers(page, ...axesOf(name));

export async function setQuality(page: Page, name: string) {
  await page.getByRole('radiogroup', { name: 'Quality', exact: true }).getByRole('radio', { name }).click();
}

/** Null is the adapter's own limit. */
export async function setProfile(page: Page, textures: number | null) {
  await page.getByRole('combobox', { name: 'Adapter profile' }).selectOption({ value: String(textures ?? 0) });
}

export async function chooseFromMenu(page: Page, menu: string, item: string | RegExp) {
  await page.getByRole('button', { name: menu, exact: true }).click();
  await page.getByRole('menuitem', { name: item }).first().click();
}

/** Takes the device from the editor, as a driver reset would. */
export async function loseDevice(page: Page) {
  await page.evaluate(async () => {
    const device = Reflect.get(globalThis, 'gpuDevices').at(-1);
    device.destroy();
    await device.lost;
  });
}

/** Runs axe on the page, or on one part of it, which is quicker. */
export async function expectAccessible(page: Page, part?: Locator) {
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  await part?.evaluate((element) => element.setAttribute('data-axe', ''));
  const { violations } = await (part ? axe.include('[data-axe]') : axe).analyze();
  await part?.evaluate((element) => element.removeAttribute('data-axe'));
  expect(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`)),
  ).toEqual([]);
}
