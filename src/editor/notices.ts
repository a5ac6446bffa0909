import { create } from 'zustand';

export interface Notice {
  /** A new notice replaces the one with the same id. */
  id: string;
  tone: 'info' | 'success' | 'warning' | 'error';
  title: string;
  /** Plain text. Line breaks are kept. */
  detail?: string;
  action?: { label: string; run: () => void };
}

/** Warnings and errors stay until they are dismissed; the rest go after this long. */
const AUTO_DISMISS_MS = 6000;

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

export function notify(input: Omit<Notice, 'id'> & { id?: string }): void {
  const notice = { id: input.title, ...input };
  useNotices.setState(({ notices }) => ({ notices: [...notices.filter(({ id }) => id !== notice.id), notice] }));
  if (notice.tone === 'warning' || notice.tone === 'error') return;
  setTimeout(() => useNotices.getState().notices.includes(notice) && dismissNotice(notice.id), AUTO_DISMISS_MS);
}

export function notifyError(title: string, error: unknown): void {
  notify({ tone: 'error', title, detail: error instanceof Error ? error.message : String(error) });
}

export function dismissNotice(id: string): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }));
}
