import type { RgbaImage } from '../scene/assets.ts';
import { InputError } from '../scene/inputError.ts';
import type { Scene } from '../scene/schema.ts';
import { admitLights, type Plan } from '../shadows/plan.ts';
import { type Diagnostic, tierDiagnostics } from '../shadows/tiers.ts';
import type { GpuContext } from './device/device.ts';
import { Memo, sameItems } from './device/memo.ts';
import { readTexture } from './device/readback.ts';
import { PassTimer } from './device/timer.ts';
import { workDone } from './device/workDone.ts';
import { type BindingReport, reportBindings } from './frame/bindingReport.ts';
import { type DrawnFrame, StaleFrameError } from './frame/drawnFrame.ts';
import { Painter } from './frame/painter.ts';
import { Preparation } from './frame/preparation.ts';
import { Resources } from './frame/resources.ts';
import { DEBUG_VIEWS, type RendererOptions, type RenderOptions } from './options.ts';
import type { FrameReport, FrameStats } from './report.ts';
import { NEUTRAL_MAP_BYTES } from './shadows/shadowBindings.ts';

const NO_WORK: FrameStats = { draws: 0, shadowDraws: 0, triangles: 0, layersRedrawn: 0, pictureShare: 0, cpuMs: 0 };

/** Carries out a scene's plan on one device. After the device is lost, make a new renderer: the scene holds all that matters. */
export class Renderer {
  readonly context: GpuContext;
  private readonly callbacks: RendererOptions;
  private readonly resources: Resources;
  private readonly preparation: Preparation;
  private readonly painter: Painter;
  private readonly timer: PassTimer;
  private readonly plans = new Memo<Plan>();
  private readonly diagnostics = new Memo<Diagnostic[]>();
  private frame = 0;
  private stats = NO_WORK;
  private latest: { drawn: Omit<DrawnFrame, 'signal'>; inputs: unknown[]; controller?: AbortController } | null = null;
  private gpuDone: Promise<unknown> = Promise.resolve();
  private waiters: (() => void)[] = [];
  /** Why it can draw no more. */
  private ended: string | null = null;

  constructor(context: GpuContext, options: RendererOptions) {
    this.context = context;
    this.callbacks = options;
    this.resources = new Resources(context, options, () => this.invalidate());
    this.preparation = new Preparation(this.resources, context.adapter.software);
    this.timer = new PassTimer(context.device, options.onTiming !== undefined);
    this.painter = new Painter(this.resources, this.timer);
    // Held weakly, so that a destroyed renderer does not live as long as its device.
    const self = new WeakRef(this);
    void context.device.lost.then(({ message }) => self.deref()?.end(`The GPU device was lost. ${message}`.trim()));
  }

  /**
   * Draws whatever differs from the last frame, and submits nothing if nothing does. While a pipeline compiles or an
   * image loads, the last picture stays, and `onInvalidate` says when to call again.
   */
  render(scene: Scene, options: RenderOptions): FrameReport {
    const start = performance.now();
    const { world, maps, shaders, services } = this.resources;
    const { width, height } = options;
    const largest = services.device.limits.maxTextureDimension2D;
    if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= largest)) {
      throw new InputError(
        `A picture’s sides are whole numbers from 1 to ${largest} on this adapter, not ${width} × ${height}.`,
      );
    }
    if (options.view !== undefined && !DEBUG_VIEWS.includes(options.view))
      throw new InputError(`There is no view "${options.view}". The views are ${DEBUG_VIEWS.join(', ')}.`);

    const frame = ++this.frame;
    world.update(scene);
    const plan = this.planFor(scene);
    maps.ledger.reconcile(plan, frame, options.holdRetirementFrames);
    const sources = maps.sources(scene, plan);
    const prepared = this.preparation.prepare(scene, sources, options);
    const ready = !this.ended && prepared.ready && sources.every(({ map }) => map?.confirmed ?? true);
    const painted = ready ? this.painter.paint({ frame, scene, plan, sources, prepared, options }) : null;

    const inputs = [scene, prepared.targets, prepared.materials, options.viewCamera, ...sources.map(({ map }) => map)];
    if (!painted || painted.stats || !sameItems(inputs, this.latest?.inputs)) this.forgetFrame();
    if (painted && !this.latest) {
      this.latest = {
        drawn: { scene, plan, sources, prepared, view: painted.view, resources: this.resources },
        inputs,
      };
    }
    if (painted?.stats) {
      this.stats = { ...painted.stats, cpuMs: performance.now() - start };
      this.watchFrame(frame, start);
    }
    if (maps.ledger.holding) void this.gpuDone.then(() => this.invalidate());

    return {
      ...{ frame, width, height, plan },
      sources: sources.map((source) => maps.report(source)),
      ledger: maps.ledger.snapshot(NEUTRAL_MAP_BYTES),
      stats: this.stats,
      submitted: Boolean(painted?.stats),
      settled: ready && maps.ledger.settled && services.tasks.idle,
      warnings: [...maps.warnings(sources), ...prepared.warnings],
      shaderProblems: shaders.problems(),
    };
  }

  /** Renders until the frame is settled and the GPU has finished it. Rejects if the device is lost first. */
  async settle(scene: Scene, options: RenderOptions): Promise<FrameReport> {
    for (;;) {
      if (this.ended) throw new Error(this.ended);
      const report = this.render(scene, options);
      if (report.settled) return this.finished().then(() => report);
      await new Promise<void>((resolve) => this.waiters.push(resolve));
    }
  }

  /** Resolves once the GPU has finished every frame submitted so far. */
  async finished(): Promise<void> {
    await this.gpuDone;
  }

  /** The picture of the latest `render`, which must have drawn. */
  async readPicture(): Promise<RgbaImage> {
    const { texture } = this.drawnFrame().prepared.targets.picture;
    return { width: texture.width, height: texture.height, data: await readTexture(this.context.device, texture, 4) };
  }

  /** What is bound when a part of an entity is drawn. Null for a group, or while the latest frame is waiting to be drawn. */
  bindings(entityId: string, part = 0): BindingReport | null {
    return this.latest && reportBindings(this.drawnFrame(), entityId, part);
  }

  /** @internal For the engine's own analysis tools. Throws a `StaleFrameError` while the latest frame is waiting to be drawn. */
  drawnFrame(): DrawnFrame {
    if (!this.latest) throw new StaleFrameError();
    // Made on demand: most frames are never looked into, and aborting is slow.
    this.latest.controller ??= new AbortController();
    return { ...this.latest.drawn, signal: this.latest.controller.signal };
  }

  /** Frees everything that it holds on the GPU. The device stays usable. */
  destroy(): void {
    this.end('The renderer was destroyed.');
    this.resources.destroy();
    this.timer.destroy();
  }

  /** The plan stays the same object while only entities move, and its diagnostics while only the camera does. */
  private planFor(scene: Scene): Plan {
    const { world, services } = this.resources;
    const { limits } = this.context;
    const { tier } = services;
    const diagnostics = this.diagnostics.get([world.appearance, scene.lights, scene.settings.mode], () =>
      tierDiagnostics(scene, tier),
    );
    return this.plans.get([diagnostics, scene.settings, scene.camera], () => ({
      limits,
      tier,
      ...admitLights(scene, limits),
      diagnostics,
    }));
  }

  private watchFrame(frame: number, start: number): void {
    const { ledger } = this.resources.maps;
    ledger.markSubmitted();
    const done = workDone(this.context.device.queue, this.context.adapter.software).then(() => {
      const totalMs = performance.now() - start;
      if (ledger.markFinished(frame)) this.invalidate();
      return totalMs;
    });
    // Both can fail only if the device is lost or the renderer destroyed, and `end` has dealt with that.
    this.gpuDone = done.catch(() => {});
    Promise.all([done, this.timer.read()]).then(
      ([totalMs, passes]) => !this.ended && this.callbacks.onTiming?.({ frame, totalMs, passes }),
      () => {},
    );
  }

  private forgetFrame(): void {
    this.latest?.controller?.abort(new StaleFrameError());
    this.latest = null;
  }

  private invalidate(): void {
    for (const wake of this.waiters.splice(0)) wake();
    if (!this.ended) this.callbacks.onInvalidate?.();
  }

  private end(reason: string): void {
    this.ended ??= reason;
    this.forgetFrame();
    this.invalidate();
  }
}
