import { create } from 'zustand';

/** By section id. Sections that were opened or closed by hand stay so from one selection, and one scene, to the next. */
export const useOpenedSections = create<Record<string, boolean>>(() => ({}));

export const setSectionOpen = (id: string, open: boolean): void => useOpenedSections.setState({ [id]: open });
