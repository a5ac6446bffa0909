import { expect, test } from 'vitest';
import { createScene } from '../../../engine/index.ts';
import { addEntity } from '../../editor/additions.ts';
import { startDocument } from '../../editor/document.ts';
import { select, toggleSelected } from '../../editor/selection.ts';
import { useOutliner } from './outlinerState.ts';

test('a search is cleared only if it hides something that has just been added or selected', () => {
  startDocument(createScene({ entities: [{ id: 'house' }, { id: 'toolbox', parent: 'house' }, { id: 'tree' }] }));
  select({ kind: 'entity', id: 'tree' });
  useOutliner.setState({ query: 'box' });
  toggleSelected({ kind: 'entity', id: 'house' });
  addEntity('box');
  expect(useOutliner.getState().query).toBe('box');
  addEntity('sphere');
  expect(useOutliner.getState().query).toBe('');
});
