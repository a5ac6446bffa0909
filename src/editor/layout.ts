import { create } from 'zustand';

export interface LayoutState {
  /** Tabs in the order that they were last shown. Each dock shows the latest of its own. */
  shownTabs: string[];
  shortcutSheet: boolean;
}

export const useLayout = create<LayoutState>(() => ({ shownTabs: [], shortcutSheet: false }));

/** Brings a dock's tab to the front. */
export function showTab(id: string): void {
  useLayout.setState(({ shownTabs }) => ({ shownTabs: [...shownTabs.filter((tab) => tab !== id), id] }));
}

export const showShortcuts = (): void => useLayout.setState({ shortcutSheet: true });
export const hideShortcuts = (): void => useLayout.setState({ shortcutSheet: false });
