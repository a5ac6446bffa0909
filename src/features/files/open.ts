import { proxy } from 'comlink';
import { create } from 'zustand';
import { createScene, type Opened, type OpenProgress } from '../../../engine/index.ts';
import { showOpenError, showWarnings } from '../../editor/dialogs.ts';
import { openScene } from '../../editor/document.ts';
import { inWorker } from '../../storage/inWorker.ts';
import { storeBeforeOpening } from '../../storage/recent.ts';
import { startReplay } from '../bugReport/index.ts';

export interface Opening extends OpenProgress {
  name: string;
  cancel(): void;
}

export const useOpening = create<{ opening: Opening | null }>(() => ({ opening: null }));

/** What the user asked for. A drop does not say what should become of a model, and Open updates one that is in the scene. */
export type Intent = 'open' | 'drop' | 'add' | 'update';

/** Opens what was picked or dropped, by path. The open scene stays editable meanwhile, and is kept if this fails. */
export async function openUserFiles(
  name: string,
  files: Promise<Map<string, File>> | Map<string, File>,
  intent: Intent = 'open',
): Promise<void> {
  useOpening.getState().opening?.cancel();
  const job = new AbortController();
  const end = (): void => {
    if (!job.signal.aborted) useOpening.setState({ opening: null });
    job.abort();
  };
  const show = (progress: OpenProgress): void => {
    if (!job.signal.aborted) useOpening.setState({ opening: { ...progress, name, cancel: end } });
  };
  show({ stage: 'Starting', fraction: 0 });
  try {
    const opened = await inWorker(async (jobs) => jobs.open(await files, proxy(show)), job.signal);
    show({ stage: 'Storing it in this browser', fraction: 1 });
    const { takeModel } = await import('./models.ts');
    job.signal.throwIfAborted();
    if (!takeModel(opened, intent)) await openAsScene(opened, job.signal);
  } catch (error) {
    if (!job.signal.aborted) showOpenError(name, error);
  }
  end();
}

export async function openAsScene(opened: Opened, signal = new AbortController().signal): Promise<void> {
  const scene = { ...opened.scene, name: opened.scene.name || opened.name.replace(/(\.shadowscope)?\.\w+$/i, '') };
  openScene(scene, `Open ${opened.name}`, await storeBeforeOpening(scene, signal));
  showWarnings(opened.name, opened.warnings);
  if (opened.report) startReplay(scene, opened.report);
}

/** It has a floor and a sun, so that the first thing added has a shadow. */
export function newScene(): void {
  const scene = createScene({
    settings: { shadowDistance: 40 },
    lights: [
      { id: 'sun', name: 'Sun', type: 'directional', position: [3, 4, 2], direction: [-3, -4, -2], intensity: 2.5 },
    ],
    entities: [{ id: 'floor', name: 'Floor', mesh: 'plane', scale: [20, 1, 20] }],
  });
  openScene(scene, 'New scene');
}
