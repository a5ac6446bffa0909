import { encode } from 'fast-png';
import { beforeEach, expect, test, vi } from 'vitest';
import { createScene } from '../../../../engine/index.ts';
import { getScene, startDocument } from '../../../editor/document.ts';
import { useNotices } from '../../../editor/notices.ts';
import { select } from '../../../editor/selection.ts';
import { importImage } from './importImage.ts';

vi.stubGlobal('createImageBitmap', async () => ({ close() {} }));
const FILE = new File([encode({ width: 1, height: 1, data: new Uint8Array(4) })], 'brick.png');

beforeEach(() => {
  startDocument(createScene({ entities: [{ id: 'a' }, { id: 'b' }] }));
  select({ kind: 'entity', id: 'a' });
});

test('an image goes to the item that it was chosen for', async () => {
  const choose = vi.fn();
  const importing = importImage(FILE, choose);
  select({ kind: 'entity', id: 'a' });
  await importing;
  expect(choose.mock.calls).toEqual([Object.keys(getScene().assets)]);
});

test('and not to one that is selected while it decodes', async () => {
  const choose = vi.fn();
  const importing = importImage(FILE, choose);
  select({ kind: 'entity', id: 'b' });
  await importing;
  expect(choose).not.toHaveBeenCalled();
  expect(getScene().assets).toEqual({});
  expect(useNotices.getState().notices.at(-1).detail).toContain('selection changed');
});
