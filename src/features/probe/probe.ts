import { shallow } from 'zustand/shallow';
import type { Finding, PixelProbe, ProbedLight, Vec3 } from '../../../engine/index.ts';
import type { PicturePoint } from '../../editor/clickTool.ts';
import { getScene } from '../../editor/document.ts';
import { showTab } from '../../editor/layout.ts';
import { createSceneStore, onSceneSwitch } from '../../editor/sceneStore.ts';
import { stopMotion } from '../../editor/view.ts';
import { isStill, readFrame } from '../../session/readFrame.ts';
import { useReport } from '../../session/report.ts';
import type { ProbeTarget } from './readProbe.ts';

export interface ProbeState {
  /** The latest result. It stays while the next is `pending`, and while the probed point is out of view. */
  result: PixelProbe | null;
  /** Where the picture was last clicked, which is known before any result. */
  clicked: PicturePoint | null;
  status: 'off' | 'pending' | 'current' | 'out-of-view' | 'failed';
  error: string;
  /** The light whose details are open: the one that the user picked, or else the likeliest. */
  lightId: string | null;
  likeliestId: string | null;
}

const OFF: ProbeState = { result: null, clicked: null, status: 'off', error: '', lightId: null, likeliestId: null };

export const useProbe = createSceneStore(OFF);

/** Where the user clicked. Once that has hit a surface, the probe follows the point of the world instead. */
let target: ProbeTarget | null = null;
let running = new AbortController();

export const probeAt = (point: PicturePoint, { keepLight = false } = {}): void => startProbe({ point }, keepLight);

/** Probes whichever pixel shows a point of the world. */
export const probeWorldPoint = (anchor: Vec3): void => startProbe({ anchor }, false);

function startProbe(newTarget: typeof target, keepLight: boolean): void {
  target = newTarget;
  useProbe.setState({ clicked: newTarget?.point ?? null });
  // While particles play, no frame lasts long enough to be read.
  stopMotion();
  if (!keepLight) useProbe.setState({ lightId: null });
  showTab('probe');
  refresh();
}

export const chooseProbedLight = (lightId: string): void => useProbe.setState({ lightId });

export function clearProbe(): void {
  target = null;
  running.abort();
  useProbe.setState(OFF);
}

export function shownLight({ result, lightId, likeliestId }: ProbeState): ProbedLight | undefined {
  const find = (wanted: string | null): ProbedLight | undefined => result?.lights.find(({ id }) => id === wanted);
  return find(lightId) ?? find(likeliestId);
}

/** Weights for choosing the light to show first. A light with no finding weighs 1. */
const INTEREST: Partial<Record<Finding, number>> = { acne: 30, spread: 30, leak: 30, masked: 3, 'not-listed': 3 };
const SHADOW_INTEREST = 10;

/** Guesses which light the user is asking about: a strong one whose shadow here is wrong, missing or present. */
function likeliestLight({ lights }: PixelProbe): string | null {
  const intensities = new Map(getScene().lights.map(({ id, intensity }) => [id, intensity]));
  const interest = ({ id, finding, falloff, facing, ray, visibility }: ProbedLight): number => {
    const blocked = visibility < 1 || (ray?.blocker && finding !== 'lit');
    const strength = (intensities.get(id) ?? 0) * falloff * Math.max(facing, 0);
    return strength * (INTEREST[finding] ?? (blocked ? SHADOW_INTEREST : 1));
  };
  return lights.toSorted((a, b) => interest(b) - interest(a)).at(0)?.id ?? null;
}

function refresh(): void {
  const probed = target;
  if (!probed) return;
  running.abort();
  running = new AbortController();
  const { signal } = running;
  useProbe.setState({ status: 'pending' });

  const reading = import('./readProbe.ts').then(({ readProbe }) =>
    readFrame((renderer) => readProbe(renderer, probed), signal, isStill),
  );
  reading.then(
    (result) => {
      if (signal.aborted) return;
      probed.anchor ??= result?.surface?.position;
      useProbe.setState(
        result ? { result, likeliestId: likeliestLight(result), status: 'current' } : { status: 'out-of-view' },
      );
    },
    (error: Error) => useProbe.setState({ result: null, status: 'failed', error: error.message }),
  );
}

useReport.subscribe(({ drawn, report }, before) => {
  if (!target || report === before.report) return;
  const same = drawn?.scene === before.drawn?.scene && shallow(drawn?.options, before.drawn?.options);
  if (!same || report?.submitted) refresh();
});

onSceneSwitch(clearProbe);
