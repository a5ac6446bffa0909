import { useMemo } from 'react';
import { displayName, type SourceReport } from '../../../engine/index.ts';
import { useReport } from '../../session/report.ts';

export interface ShownSource extends Pick<SourceReport, 'lightId' | 'resolution' | 'layers'> {
  name: string;
  /** Of its layers. */
  labels: string[];
  /** Why it has none. */
  absence: string;
}

const ABSENCES: Partial<Record<SourceReport['state'], string>> = {
  waiting: 'Waiting for retirement',
  refused: 'Refused by the device',
};

/** The sources of the latest frame, in rank order; null before the first. It changes with their shapes, not their contents. */
export function useSources(): ShownSource[] | null {
  const text = useReport(({ report, drawn }) => {
    const shown = report?.sources.map(({ lightId, resolution, layers, views, state }): ShownSource => {
      const light = drawn?.scene.lights.find(({ id }) => id === lightId);
      const labels = views.map(({ label }) => label);
      const name = light ? displayName(light) : lightId;
      return { lightId, resolution, layers, name, labels, absence: ABSENCES[state] ?? 'Queued' };
    });
    return JSON.stringify(shown ?? null);
  });
  return useMemo(() => JSON.parse(text), [text]);
}
