import { shallow } from 'zustand/shallow';
import type { FrameReport, GpuContext, RenderOptions, RenderTarget } from '../../engine/index.ts';
import { advanceClock } from '../editor/clock.ts';
import { type DocumentState, getScene, useDocument } from '../editor/document.ts';
import { isMoving, setView, useView, type ViewState, viewAids } from '../editor/view.ts';
import { type GpuState, useGpu } from './gpu.ts';
import { failGpu } from './gpuSession.ts';
import { useReport } from './report.ts';
import { DraftScale, type Size } from './resolution.ts';

type Session = NonNullable<GpuState['session']>;

/** The part of the view that the picture depends on. */
function viewOptions(view: ViewState): Omit<RenderOptions, keyof Size> {
  const { viewCamera, lookThrough, debugView, viewLightId, time, holdRetirementFrames } = view;
  return {
    aids: viewAids(view),
    viewCamera: viewCamera ?? undefined,
    lookThrough,
    view: debugView,
    viewLightId,
    time,
    holdRetirementFrames,
  };
}

/** Whether a change is one step of the open scene's history, made, undone or redone. */
const isStep = (now: DocumentState, before: DocumentState): boolean =>
  now.past !== before.past && now.documentId === before.documentId && now.origin !== 'page';

/**
 * Draws a frame when something has changed. Edits made while the GPU is busy are all shown by the next frame, so none
 * queue up behind the pointer. While frames are quick, two may be in flight: word that one has finished often comes
 * just too late for the screen's next refresh, and waiting for it would halve the frame rate. A single edit does not
 * wait for a refresh at all, so the GPU draws it while the browser lays out the panels.
 */
export class FrameLoop {
  private readonly session: Session;
  private readonly target: RenderTarget;
  private readonly draftScale: DraftScale;
  private readonly unsubscribe: (() => void)[];
  private size: Size | undefined;
  private frameSize: Size = { width: 1, height: 1 };
  private stale = true;
  private stepPending = true;
  private requested = false;
  private inFlight = 0;
  private finishedAt = 0;
  private stopped = false;
  private playedAt: number | undefined;

  constructor(session: Session, canvas: HTMLCanvasElement) {
    this.session = session;
    this.target = canvasTarget(session.context, canvas, () => this.frameSize);
    this.draftScale = new DraftScale(session.context.adapter.software);
    this.unsubscribe = [
      useDocument.subscribe((now, before) => this.wake(now.scene !== before.scene, isStep(now, before))),
      useGpu.subscribe((now, before) => this.wake(now.invalidations !== before.invalidations)),
      useView.subscribe((now, before) => {
        if (now.stepsAsked !== before.stepsAsked) this.stepPending = true;
        this.wake(!shallow(viewOptions(now), viewOptions(before)));
      }),
    ];
  }

  resize(size: Size): void {
    this.size = size;
    useGpu.setState({ aspect: size.width / size.height });
    this.wake(true);
  }

  stop(): void {
    this.stopped = true;
    for (const unsubscribe of this.unsubscribe) unsubscribe();
  }

  private get alive(): boolean {
    return !this.stopped && useGpu.getState().session === this.session;
  }

  private wake(changed: boolean, urgent = false): void {
    if (!this.size || !this.alive) return;
    const { paused, playing } = useView.getState();
    const isDraft = this.frameSize.width < this.size.width;
    this.stale ||= changed || playing || (isDraft && !isMoving());
    if (!playing || paused) this.playedAt = undefined;

    const due = this.stepPending || (this.stale && !paused);
    const { report, settled: wasSettled } = useReport.getState();
    const idle = !this.requested && this.inFlight === 0;
    const settled = idle && !due && !this.stale && !isDraft && !!report?.complete;
    const size = this.size;
    const room = isMoving() && this.draftScale.quick ? 2 : 1;
    if (due && !this.requested && this.inFlight < room) {
      this.requested = true;
      const draw = (now: number): void => void this.frame(now, this.size ?? size);
      if (urgent && !isMoving()) queueMicrotask(() => draw(performance.now()));
      else requestAnimationFrame(draw);
    }
    if (settled !== wasSettled) useReport.setState({ settled });
  }

  private async frame(now: number, size: Size): Promise<void> {
    if (!this.alive) return;
    try {
      this.advanceTime(now);
      const moving = isMoving();
      const started = performance.now();
      const { submitted } = this.draw(moving ? this.draftScale.of(size) : size);
      this.requested = false;
      if (submitted) await this.finish(started, moving);
    } catch (error) {
      if (this.alive) failGpu({ code: 'failed', message: (error as Error).message });
    }
    this.wake(false);
  }

  private async finish(started: number, moving: boolean): Promise<void> {
    this.inFlight++;
    this.wake(false);
    await this.session.renderer.finished();
    this.inFlight--;
    // The time that a frame waited behind the one before is not its own.
    const began = Math.max(started, this.finishedAt);
    this.finishedAt = performance.now();
    if (moving) this.draftScale.record(this.finishedAt - began);
  }

  private advanceTime(now: number): void {
    const { playing, paused, time } = useView.getState();
    if (!playing || paused) return;
    const seconds = (now - (this.playedAt ?? now)) / 1000;
    this.playedAt = now;
    setView({ time: time + seconds });
    advanceClock(seconds);
  }

  private draw(size: Size): FrameReport {
    this.frameSize = size;
    this.stale = false;
    this.stepPending = false;
    const scene = getScene();
    const options = { ...size, ...viewOptions(useView.getState()), target: this.target };
    const report = this.session.renderer.render(scene, options);
    useReport.setState({ report, drawn: { scene, options } });
    return report;
  }
}

function canvasTarget({ device }: GpuContext, canvas: HTMLCanvasElement, size: () => Size): RenderTarget {
  const context = canvas.getContext('webgpu') as GPUCanvasContext;
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format, alphaMode: 'opaque' });
  return {
    format,
    // Resizing blanks a canvas, so it waits until there is a picture to put there.
    view: () => {
      const { width, height } = size();
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      return context.getCurrentTexture().createView();
    },
  };
}
