import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Raycaster, Vector3 } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { expect, test } from 'vitest';
import { testGpu } from '../../testing/gpu.ts';
import { pixelRay, rgbAt, toSrgbByte } from '../../testing/pixels.ts';
import { entityNamed } from './testing/files.ts';
import { hasModels, MODELS, NO_MODELS, openShared } from './testing/sharedModels.ts';

const CRYPT = 'obj-crypt/crypt.obj';
const SIZE = { width: 64, height: 48 };

const gpu = await testGpu();

test('a real model throws the shadow that rays through three.js’s reading of it predict', async ({ skip }) => {
  skip(!hasModels, NO_MODELS);
  const opened = await openShared(CRYPT);
  const { scene } = opened;
  const picture = await gpu.draw({ ...scene, settings: { ...scene.settings, quality: 'medium' } }, SIZE);
  expect(picture.report.warnings).toEqual([]);

  const model = new OBJLoader().parse(readFileSync(join(MODELS, CRYPT), 'utf8'));
  const hits = (origin, direction) => new Raycaster(origin, direction).intersectObject(model).length > 0;
  const [sun] = scene.lights;
  const towardSun = new Vector3(...sun.direction).normalize().negate();
  const floor = entityNamed(opened, 'Floor');
  const shownAt = (x, y) => {
    const { origin, direction } = pixelRay(scene.camera, SIZE, x, y);
    const point = origin.clone().addScaledVector(direction, (floor.position[1] - origin.y) / direction.y);
    if (direction.y >= 0 || point.length() > floor.scale[0] / 2 || hits(origin, direction)) return 'other';
    return hits(point, towardSun) ? 'shadow' : 'sun';
  };
  const range = (length) => [...Array(length).keys()];
  const shown = range(SIZE.height).map((y) => range(SIZE.width).map((x) => shownAt(x, y)));
  // The red of each floor pixel that is clear of any edge.
  const reds = (kind) =>
    shown.flatMap((row, y) =>
      row.flatMap((_, x) =>
        range(9).every((i) => shown[y - 1 + (i % 3)]?.[x - 1 + Math.floor(i / 3)] === kind)
          ? [rgbAt(picture, { x, y })[0]]
          : [],
      ),
    );

  for (const [kind, direct] of Object.entries({ shadow: 0, sun: (sun.intensity * towardSun.y) / Math.PI })) {
    const wanted = toSrgbByte(floor.material.color[0] * (scene.settings.ambient[0] + sun.color[0] * direct));
    expect(reds(kind).length).toBeGreaterThan(20);
    expect(reds(kind).filter((red) => Math.abs(red - wanted) > 2)).toEqual([]);
  }
});
