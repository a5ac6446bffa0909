import type { Page } from '@playwright/test';
import sharp from 'sharp';
import { PerspectiveCamera, Vector3 } from 'three';
import { picture } from './editor.ts';

interface Point {
  x: number;
  y: number;
}

interface Pose {
  position: number[];
  target: number[];
  fov?: number;
}

/** The same layout in a quarter of the pixels, by which a software adapter's time goes. For tests that look at no fine detail. */
export const COARSE_SCREEN = { deviceScaleFactor: 0.5 };

/** Where a point of the world is in the page, seen from a scene's camera. */
export async function onScreen(page: Page, camera: Pose, point: number[]): Promise<Point> {
  const { position, target, fov = 50 } = camera;
  const box = await picture(page).boundingBox();
  if (!box) throw new Error('There is no picture.');
  const lens = new PerspectiveCamera(fov, box.width / box.height);
  lens.position.fromArray(position);
  lens.lookAt(new Vector3().fromArray(target));
  lens.updateMatrixWorld();
  const { x, y } = new Vector3().fromArray(point).project(lens);
  return { x: box.x + ((x + 1) / 2) * box.width, y: box.y + ((1 - y) / 2) * box.height };
}

export async function dragMouse(page: Page, from: Point, to: Point, button: 'left' | 'right' = 'left') {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down({ button });
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up({ button });
}

/** The mean of the red, green and blue on the screen at a point, from 0 to 255. */
export async function brightnessAt(page: Page, { x, y }: Point) {
  const clip = { x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 };
  const shot = await page.screenshot({ clip, scale: 'css' });
  const [r, g, b] = await sharp(shot).raw().toBuffer();
  return (r + g + b) / 3;
}
