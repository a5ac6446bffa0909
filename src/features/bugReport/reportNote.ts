import { createSceneStore } from '../../editor/sceneStore.ts';

/** The note of the bug report being written. It outlasts the dialog, so that leaving to probe a pixel loses no text. */
export const useReportNote = createSceneStore({ note: '' }, { remember: ['note'] });

export const setReportNote = (note: string): void => useReportNote.setState({ note });
