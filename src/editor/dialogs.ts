import type { Opened } from '../../engine/index.ts';
import { dismissNotice, notify } from './notices.ts';
import { createSceneStore } from './sceneStore.ts';

export type OpenDialog =
  | { kind: 'recent' | 'export' | 'report' | 'link' | 'replay' }
  | { kind: 'model'; model: Opened }
  | { kind: 'list'; title: string; items: string[] };

export const useDialog = createSceneStore<{ dialog: OpenDialog | null }>({ dialog: null });

export const showDialog = (dialog: OpenDialog): void => useDialog.setState({ dialog });
export const closeDialog = (): void => useDialog.setState({ dialog: null });

const NOTICE_ID = 'opening';
const MAX_ITEMS_SHOWN = 3;

/** Lists what was repaired or left out of the scene that was just opened. It replaces the previous scene's list. */
export function showWarnings(name: string, warnings: string[]): void {
  if (warnings.length === 0) {
    dismissNotice(NOTICE_ID);
    return;
  }
  const title = `Opened ${name} with ${warnings.length === 1 ? 'a warning' : `${warnings.length} warnings`}`;
  showList('warning', title, warnings);
}

export function showOpenError(name: string, error: unknown): void {
  const cause = error instanceof Error ? error.message : String(error);
  const hint = /\.(png|jpe?g|webp)$/i.test(name)
    ? ['To use an image as a cookie, select a light and choose Cookie in the inspector.']
    : [];
  showList('error', `Could not open ${name}`, [...cause.split('\n'), ...hint]);
}

function showList(tone: 'warning' | 'error', title: string, items: string[]): void {
  const showAll = { label: 'Show all', run: () => showDialog({ kind: 'list', title, items }) };
  const bullet = items.length > 1 ? '• ' : '';
  notify({
    id: NOTICE_ID,
    tone,
    title,
    detail: items
      .slice(0, MAX_ITEMS_SHOWN)
      .map((item) => bullet + item)
      .join('\n'),
    action: items.length > MAX_ITEMS_SHOWN ? showAll : undefined,
  });
}
