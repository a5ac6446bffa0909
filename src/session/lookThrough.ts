import { displayName } from '../../engine/index.ts';
import { getScene } from '../editor/document.ts';
import { notify } from '../editor/notices.ts';
import { setView, useView, type ViewState } from '../editor/view.ts';
import { getPlan, subscribeToPlanInputs } from './plan.ts';
import { useReport } from './report.ts';

/** Shows the scene from one layer of a light's map, or with `undefined` from the camera. */
export const setLookThrough = (lookThrough: ViewState['lookThrough']): void => setView({ lookThrough });

function returnToCamera(lightId: string): void {
  const light = getScene().lights.find(({ id }) => id === lightId);
  setLookThrough(undefined);
  const detail = light ? `${displayName(light)} no longer has a map to look through.` : 'The light is gone.';
  notify({ tone: 'info', title: 'Back to the camera', detail });
}

subscribeToPlanInputs(() => {
  const { lookThrough } = useView.getState();
  if (!lookThrough) return;
  const source = getPlan().sources.find(({ id }) => id === lookThrough.lightId);
  if (!source) returnToCamera(lookThrough.lightId);
  else if (lookThrough.layer >= source.layers) setLookThrough({ ...lookThrough, layer: source.layers - 1 });
});

useReport.subscribe(({ report }) => {
  const source = report?.sources.find(({ lightId }) => lightId === useView.getState().lookThrough?.lightId);
  if (source?.state === 'refused') returnToCamera(source.lightId);
});
