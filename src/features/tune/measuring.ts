import {
  autoTune,
  type Camera,
  measureShimmer,
  type Renderer,
  tuneBiases,
  type WorkOptions,
  withBiases,
} from '../../../engine/index.ts';
import { getScene, moveCamera, useDocument } from '../../editor/document.ts';
import { moveSceneCamera, setView, stopMotion } from '../../editor/view.ts';
import { getConditions, Measured } from '../../session/measured.ts';
import { isStill, readFrame } from '../../session/readFrame.ts';
import { tuningSize, withRenderer } from '../../session/stills.ts';
import { type TuneState, useTune } from './tune.ts';

type Measurement = (
  renderer: Renderer,
  options: Required<WorkOptions>,
  cancel: () => void,
) => Promise<Partial<TuneState>>;

/** One at a time. If the picture changes under a measurement, it starts again when the picture is still. */
async function run(label: string, measure: Measurement): Promise<void> {
  useTune.getState().running?.cancel();
  const controller = new AbortController();
  const { signal } = controller;
  const cancel = (): void => {
    if (signal.aborted) return;
    controller.abort();
    useTune.setState({ running: null });
  };
  const onProgress = (progress: number): void => {
    if (!signal.aborted) useTune.setState({ running: { label, progress, cancel } });
  };
  // No frame lasts while particles play, and none comes while frames are paused.
  stopMotion();
  setView({ paused: false });
  useTune.setState({ error: null });
  onProgress(0);
  const found = await readFrame((renderer) => measure(renderer, { signal, onProgress }, cancel), signal, isStill).catch(
    (error: Error) => ({ error: new Measured(error.message, getConditions()) }),
  );
  if (found && !signal.aborted) useTune.setState(found);
  cancel();
}

export function sweepBiases(lightId: string): void {
  useTune.setState({ tuning: null, sweepWanted: false });
  void run('Sweeping', async (renderer, options) => {
    const conditions = getConditions();
    const tuning = await tuneBiases(renderer, lightId, options);
    // Each trial sets the light's biases for itself, so applying one outdates none of them.
    return { tuning: new Measured(tuning, conditions, (scene) => withBiases(scene, lightId, tuning.best)) };
  });
}

/** Auto-tune draws many variants of the scene, so it gets a renderer of its own and the viewport stays as it is. */
export function runAutoTune(lightId: string): void {
  const { everySource, ...goal } = useTune.getState().goal;
  useTune.setState({ autoTuning: null });
  void run('Auto-tuning', async (_viewport, work) => {
    const conditions = getConditions();
    const options = { ...tuningSize(), ...goal, ...work, lightId: everySource ? undefined : lightId };
    const tuning = await withRenderer(
      conditions.limits,
      (own) => autoTune(own, conditions.scene, options),
      work.signal,
    );
    return { autoTuning: new Measured(tuning, conditions) };
  });
}

/** Slides the viewport's own camera, so that the user sees what is scored and no second set of maps is needed. */
export function scoreShimmer(lightId: string): void {
  void run('Sliding the camera', async (renderer, options, cancel) => {
    const conditions = getConditions();
    const home = conditions.scene.camera;
    let placed = home;
    let placing = false;
    const place = (camera: Camera): void => {
      placing = true;
      (camera === home ? moveCamera : moveSceneCamera)(camera);
      placed = getScene().camera;
      placing = false;
    };
    // An edit would be scored as shimmer.
    const stop = useDocument.subscribe(({ scene }, before) => scene !== before.scene && !placing && cancel());
    const show = async (camera: Camera): Promise<void> => {
      place(camera);
      await readFrame(async (drawer) => drawer.drawnFrame(), options.signal, isStill);
    };
    try {
      const shimmer = await measureShimmer(renderer, lightId, { ...options, show });
      const { current, outdated } = useTune.getState().shimmer?.read() ?? {};
      const before = current ?? outdated;
      const scoreBefore = before?.lightId === lightId ? before.score : undefined;
      return { shimmer: new Measured({ ...shimmer, scoreBefore }, conditions) };
    } finally {
      if (getScene().camera.position === placed.position) place(home);
      stop();
    }
  });
}
