import { useMemo } from 'react';
import type { ViewPlace } from '../../engine/index.ts';
import { displayName, isMirrored, type SourceReport } from '../../engine/index.ts';
import { usePaced } from '../editor/paced.ts';
import { useReport } from './report.ts';

export interface ShownSource {
  lightId: string;
  name: string;
  /** Its cascades or faces, and where each is stored. */
  views: (ViewPlace & { label: string; rowsUpward: boolean })[];
  /** Why it has none. */
  absence: string;
}

/** Why a source has no views. */
export const ABSENCES: Record<SourceReport['state'], string> = {
  queued: 'Queued',
  live: 'Queued',
  waiting: 'Waiting for retirement',
  refused: 'Refused by the device',
};

/** The sources of the latest frame, in rank order; null before the first. It changes with their shapes, not their contents. */
export function useSources(): ShownSource[] | null {
  const text = usePaced(useReport, ({ report, drawn }) => {
    const shown = report?.sources.map(({ lightId, views, state }): ShownSource => {
      const light = drawn?.scene.lights.find(({ id }) => id === lightId);
      const places = views.map((view) => {
        const { label, texture, layer, viewport } = view;
        return { label, texture, layer, viewport, rowsUpward: isMirrored(view) };
      });
      const name = light ? displayName(light) : lightId;
      return { lightId, name, views: places, absence: ABSENCES[state] };
    });
    return JSON.stringify(shown ?? null);
  });
  return useMemo(() => JSON.parse(text), [text]);
}
