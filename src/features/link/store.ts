import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import type { PageVerdict, Scene } from '../../../engine/index.ts';
import type { Reply, Update } from '../../../link/protocol.ts';
import type { PageChange } from './changes.ts';
import type { Presence } from './port.ts';

/** The page at one moment, and once they have been judged, its own pixels. */
export interface Reading {
  scene: Scene;
  /** A PNG. */
  picture: Uint8Array;
  /** How many times the editor had written to the page. */
  revision: number;
  verdict?: PageVerdict;
  /** Why there is no verdict. */
  error?: string;
}

export interface LinkState {
  /** The paired page's origin, or that of the page which asks to be. */
  origin: string | null;
  stage: 'none' | 'asking' | 'no-opener' | 'paired';
  presence: Presence | 'connecting';
  waiting: Reply['waiting'];
  /** Why the editor has stopped reading the page. */
  error: string | null;
  page: Update['page'];
  /** The document that shows the page. While another is open, the link rests. */
  documentId: string | null;
  paused: boolean;
  revision: number;
  measuring: boolean;
  /** Of the measurement, from 0 to 1. */
  progress: number;
  reading: Reading | null;
  /** The last judged reading from before the latest edit. */
  earlier: Reading | null;
}

export const useLink = create<LinkState>(() => ({
  ...{ origin: null, stage: 'none', presence: 'connecting', waiting: undefined, error: null, page: undefined },
  ...{ documentId: null, paused: false, revision: 0, measuring: false, progress: 0, reading: null, earlier: null },
}));

/** The window keeps the list, so that reloading the editor loses none of it. */
export const useChanges = create(
  persist(() => ({ changes: [] as PageChange[] }), {
    name: 'shadowscope-page-changes',
    storage: createJSONStorage(() => sessionStorage),
  }),
);
