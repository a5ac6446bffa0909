import { expect, test } from 'vitest';
import { createScene } from '../../../engine/index.ts';
import { openScene, undo } from '../../editor/document.ts';
import { setReportNote, useBugReport } from './reportStore.ts';

test('an unsent report note stays with its scene', () => {
  openScene(createScene(), '');
  setReportNote('The shadow floats.');
  openScene(createScene(), '');
  expect(useBugReport.getState().note).toBe('');
  undo();
  expect(useBugReport.getState().note).toBe('The shadow floats.');
});
