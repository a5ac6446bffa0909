import { beforeEach, expect, test } from 'vitest';
import { createScene } from '../../engine/index.ts';
import { edit, startDocument } from '../editor/document.ts';
import { editSettings } from '../editor/edits.ts';
import { useNotices } from '../editor/notices.ts';
import { useView } from '../editor/view.ts';
import { setLookThrough } from './lookThrough.ts';

beforeEach(() => {
  startDocument(createScene({ lights: [{ id: 'sun', name: 'Sun', type: 'directional' }] }));
  setLookThrough({ lightId: 'sun', layer: 3 });
});

test('the view returns to the camera when the light loses its map', () => {
  editSettings('Off', { quality: 'off' });
  expect(useView.getState().lookThrough).toBeUndefined();
  expect(useNotices.getState().notices.at(-1).detail).toBe('Sun no longer has a map to look through.');
});

test('the view returns to the camera when the light is deleted', () => {
  edit('Delete', (scene) => ({ ...scene, lights: [] }));
  expect(useView.getState().lookThrough).toBeUndefined();
});

test('a cascade that is gone gives way to the last one left', () => {
  editSettings('Low', { quality: 'low' });
  expect(useView.getState().lookThrough).toEqual({ lightId: 'sun', layer: 1 });
});
