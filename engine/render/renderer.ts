import type { RgbaImage } from '../scene/assets.ts';
import { poseScene } from '../scene/pose.ts';
import type { Scene } from '../scene/schema.ts';
import { FINISH } from '../shaders/post/finish.ts';
import { createUniformBuffer } from './device/buffers.ts';
import type { GpuContext } from './device/device.ts';
import { readTexture } from './device/readback.ts';
import { createServices } from './device/services.ts';
import { PassTimer } from './device/timer.ts';
import { workDone } from './device/workDone.ts';
import { type BindingReport, reportBindings } from './frame/bindingReport.ts';
import type { DrawStats } from './frame/drawing.ts';
import { Drawing } from './frame/drawing.ts';
import { type DrawnFrame, StaleFrameError } from './frame/drawnFrame.ts';
import type { FinishedFrame } from './frame/inspect.ts';
import { inspectFrame } from './frame/inspect.ts';
import { Planning } from './frame/planning.ts';
import { Preparation } from './frame/preparation.ts';
import { Staleness } from './frame/staleness.ts';
import { Upload } from './frame/upload.ts';
import { ViewBuffer } from './frame/viewBuffer.ts';
import { MaterialAssets } from './materials/assets.ts';
import { checkOptions, poseOptions, type RendererOptions, type RenderOptions } from './options.ts';
import type { PassContext } from './passes/passContext.ts';
import type { FrameReport, FrameStats } from './report.ts';
import { NEUTRAL_MAP_BYTES, NeutralShadows } from './shadows/shadowGroup.ts';
import { ShadowMaps } from './shadows/shadowMaps.ts';
import { DrawLists } from './visibility/drawLists.ts';
import { FogDamageBuffer } from './visibility/fogDamage.ts';
import { MergedCasters } from './visibility/mergedCasters.ts';
import { Geometry } from './world/geometry.ts';
import { SHOWN, World } from './world/world.ts';

const NO_WORK: FrameStats = { draws: 0, shadowDraws: 0, triangles: 0, layersRedrawn: 0, pictureShare: 0, cpuMs: 0 };

/** Carries out a scene's plan on one device. After the device is lost, make a new renderer: the scene holds all that matters. */
export class Renderer {
  readonly context: GpuContext;
  private readonly callbacks: RendererOptions;
  private readonly passes: PassContext;
  private readonly geometry: Geometry;
  private readonly assets: MaterialAssets;
  private readonly maps: ShadowMaps;
  private readonly neutral: NeutralShadows;
  private readonly steps: {
    planning: Planning;
    preparation: Preparation;
    upload: Upload;
    staleness: Staleness;
    drawing: Drawing;
  };
  /** The device's limit, which is slow to ask it for in every frame. */
  private readonly maxSide: number;
  private frame = 0;
  private stats = NO_WORK;
  private latest: (FinishedFrame & { controller?: AbortController }) | null = null;
  private gpuDone: Promise<unknown> = Promise.resolve();
  private waiters: (() => void)[] = [];
  /** Why it can draw no more. */
  private ended: string | null = null;

  constructor(context: GpuContext, options: RendererOptions) {
    const { device } = context;
    const services = createServices(context, () => this.invalidate());
    const [world, views] = [new World(device), new ViewBuffer(device)];
    this.context = context;
    this.callbacks = options;
    this.maxSide = device.limits.maxTextureDimension2D;
    this.geometry = new Geometry(device);
    this.assets = new MaterialAssets(services, options);
    this.maps = new ShadowMaps(services);
    this.neutral = new NeutralShadows(services);
    const timer = new PassTimer(device, options.onTiming !== undefined);
    const fogDamage = new FogDamageBuffer(device);
    const finishConstants = createUniformBuffer(device, 'finish', FINISH.size);
    const [lists, merger] = [new DrawLists(device, world, this.geometry), new MergedCasters(services, this.geometry)];
    this.passes = {
      services,
      world,
      views,
      timer,
      fogDamage,
      finishConstants,
      lists,
      merger,
      stillMaps: this.maps.still,
    };
    this.steps = {
      planning: new Planning(),
      preparation: new Preparation(services, this.geometry, this.assets, fogDamage.buffer, finishConstants),
      upload: new Upload(services, views, this.neutral),
      staleness: new Staleness(),
      drawing: new Drawing(this.passes),
    };
    // Held weakly, so that a destroyed renderer does not live as long as its device.
    const self = new WeakRef(this);
    void context.device.lost.then(({ message }) => self.deref()?.end(`The GPU device was lost. ${message}`.trim()));
  }

  /**
   * Draws whatever differs from the last frame, and submits nothing if nothing does. While a pipeline compiles or an
   * image loads, the last picture stays, and `onInvalidate` says when to call again.
   */
  render(stored: Scene, given: RenderOptions): FrameReport {
    const start = performance.now();
    checkOptions(given, this.maxSide);
    const scene = poseScene(stored);
    const options = poseOptions(scene, given);
    const { maps, steps } = this;
    const { world, services } = this.passes;
    const { width, height, target } = options;
    const frame = ++this.frame;

    world.update(scene);
    const planned = steps.planning.plan(scene, this.context.limits, width / height, world);
    const { plan } = planned;
    maps.reconcile(plan, frame, options.holdRetirementFrames);
    const sources = maps.sources(planned.setup, plan, planned.framing);
    const { prepared, warnings } = steps.preparation.prepare(scene, planned.setup, world, sources, options);
    const ready = prepared !== null && !this.ended && sources.every(({ map }) => map?.confirmed ?? true);

    let drawn: DrawStats | null = null;
    if (ready) {
      const state = steps.upload.upload(world, planned, sources, prepared, options);
      const stale = steps.staleness.find(state, world.boxes.bounds(SHOWN), options);
      const pipeline = options.mapsOnly ? undefined : prepared.present?.value;
      drawn = steps.drawing.draw(frame, state, stale, target && pipeline && { target, pipeline });
      if (drawn || scene !== this.latest?.scene || state.picture !== this.latest.state.picture) this.forgetFrame();
      this.latest ??= { scene, plan, drawables: prepared.drawables, state };
    } else this.forgetFrame();

    if (drawn) {
      this.stats = { ...drawn, cpuMs: performance.now() - start };
      this.watchFrame(frame, start);
    }
    if (maps.ledger.holding) void this.gpuDone.then(() => this.invalidate());
    return {
      frame,
      width,
      height,
      plan,
      sources: sources.map((source) => maps.report(plan, source)),
      ledger: maps.ledger.snapshot(NEUTRAL_MAP_BYTES + maps.cachedBytes),
      stats: this.stats,
      submitted: drawn !== null,
      settled: ready && maps.ledger.settled && services.tasks.idle,
      complete: ready && maps.ledger.settled && services.tasks.complete,
      warnings: [...maps.warnings(sources), ...warnings],
      shaderProblems: this.assets.shaders.problems(),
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
    if (!this.latest) throw new StaleFrameError();
    const { texture } = this.latest.state.picture.targets.picture;
    return { width: texture.width, height: texture.height, data: await readTexture(this.context.device, texture, 4) };
  }

  /** What is bound when a part of an entity is drawn. Null for a group, or while the latest frame is waiting to be drawn. */
  bindings(entityId: string, part = 0): BindingReport | null {
    return this.latest && reportBindings(this.passes, this.latest, entityId, part);
  }

  /** @internal For the engine's own analysis tools. Throws a `StaleFrameError` while the latest frame is waiting to be drawn. */
  drawnFrame(): DrawnFrame {
    if (!this.latest) throw new StaleFrameError();
    // Made on demand: most frames are never looked into, and aborting is slow.
    this.latest.controller ??= new AbortController();
    return inspectFrame(this.passes, this.maps, this.neutral, this.latest, this.latest.controller.signal);
  }

  /** Frees everything that it holds on the GPU. The device stays usable. */
  destroy(): void {
    this.end('The renderer was destroyed.');
    const { geometry, assets, maps, neutral, steps } = this;
    const { world, lists, merger, views, timer, fogDamage, finishConstants } = this.passes;
    const parts = [world.instanceBuffer.storage, lists, views, timer, geometry, assets, maps, neutral];
    for (const part of [...parts, merger, fogDamage, finishConstants, steps.preparation, steps.upload]) part.destroy();
  }

  private watchFrame(frame: number, start: number): void {
    const { ledger } = this.maps;
    ledger.markSubmitted();
    const done = workDone(this.context.device.queue, this.context.adapter.software).then(() => {
      const totalMs = performance.now() - start;
      if (ledger.markFinished(frame)) this.invalidate();
      return totalMs;
    });
    // Both can fail only if the device is lost or the renderer destroyed, and `end` has dealt with that.
    this.gpuDone = done.catch(() => {});
    Promise.all([done, this.passes.timer.read()]).then(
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
