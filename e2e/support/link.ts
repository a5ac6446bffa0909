import type { Page } from '@playwright/test';
import { PerspectiveCamera, Vector3 } from 'three';
import { brightnessAt } from './screen.ts';

/** Every test app draws 480 × 300 pixels at the top left of its page. */
const CANVAS = { width: 480, height: 300 };
export const APP_CAMERA = { position: [0, 14, 14], target: [0, 0, 0], fov: 50 };

/** Opens an app that imports the link, and clicks its button. Returns the editor's window. */
export async function linkApp(page: Page, url: string) {
  await page.setViewportSize({ width: 520, height: 360 });
  await page.goto(url);
  const [editor] = await Promise.all([
    page.waitForEvent('popup'),
    page.getByRole('button', { name: 'Debug shadows' }).click(),
  ]);
  await editor.setViewportSize({ width: 1280, height: 720 });
  return editor;
}

export const pagePanel = (editor: Page) => editor.getByRole('tabpanel', { name: 'Page', exact: true });
export const findings = (editor: Page) => editor.getByRole('list', { name: 'Findings' }).getByRole('listitem');
export const cureFirst = (editor: Page) => findings(editor).first().getByRole('button').first().click();
export const showSection = (editor: Page, name: string) => pagePanel(editor).getByRole('radio', { name }).click();

/** The brightness of a point of a right-handed world in a screenshot of the app itself. */
export function appBrightness(page: Page, { position, target, fov }: typeof APP_CAMERA, point: number[]) {
  const camera = new PerspectiveCamera(fov, CANVAS.width / CANVAS.height);
  camera.position.fromArray(position);
  camera.lookAt(new Vector3().fromArray(target));
  camera.updateMatrixWorld();
  const { x, y } = new Vector3().fromArray(point).project(camera);
  return brightnessAt(page, { x: ((x + 1) / 2) * CANVAS.width, y: ((1 - y) / 2) * CANVAS.height });
}
