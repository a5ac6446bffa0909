import 'fake-indexeddb/auto';
import { expect, test, vi } from 'vitest';
import { createScene, exportMarkdown } from '../../../engine/index.ts';
import { edit, moveCamera, openScene } from '../../editor/document.ts';
import { readSides } from './comparison.ts';
import { takeSnapshot } from './snapshots.ts';

vi.stubGlobal('navigator', {});

test('with Same camera, both sides rank their lights from the current viewpoint, and keep their own Far', async () => {
  const lights = [-10, 10].map((x) => ({ id: `at ${x}`, type: 'spot', position: [x, 5, 0] }));
  const settings = { lightPolicy: 'nearest-per-entity', shadowLightLimit: 1 };
  openScene(createScene({ lights, settings, camera: { position: [-10, 5, 5] } }), '');
  const a = takeSnapshot('Left');
  moveCamera({ position: [10, 5, 5], target: [0, 0, 0] });
  edit('Far', (scene) => ({ ...scene, camera: { ...scene.camera, far: 20 } }));
  const exported = async (sameCamera) =>
    exportMarkdown(...(await readSides({ a, b: 'current', sameCamera })), { sameCamera }).content;

  expect(await exported(false)).toContain('over-limit');
  const same = await exported(true);
  expect(same).not.toContain('over-limit');
  expect(same).toContain('| `Camera` | `far` | `500` | `20` |');
  expect(same).toContain('both are seen from the current');
});
