import { useDocument } from '../../editor/document.ts';
import { setView, useView } from '../../editor/view.ts';
import { useReport } from '../../session/report.ts';

/** The light that a one-light view shows: the one picked, else the top source, else the first that is on. */
export function useViewLightId(): string | undefined {
  const picked = useView(({ viewLightId }) => viewLightId);
  const top = useReport(({ report }) => report?.plan.sources.at(0)?.id);
  const first = useDocument(({ scene }) => scene.lights.find(({ enabled }) => enabled)?.id);
  return picked ?? top ?? first;
}

// A light that is deleted or switched off has nothing to show.
useDocument.subscribe(({ scene }, before) => {
  const { viewLightId } = useView.getState();
  if (viewLightId === undefined || scene.lights === before.scene.lights) return;
  if (!scene.lights.some(({ id, enabled }) => id === viewLightId && enabled)) setView({ viewLightId: undefined });
});
