import type { Vec3 } from '../math/vectors.ts';
import { subtract } from '../math/vectors.ts';
import { readTexture, StagingPool } from '../render/device/readback.ts';
import type { DrawnFrame, DrawnSource } from '../render/frame/drawnFrame.ts';
import type { SceneSetup } from '../render/frame/lighting.ts';
import type { LightingRun } from '../render/passes/lightingPass.ts';
import { createSurfaceTargets, type SurfaceTargets } from '../render/passes/surfacePass.ts';
import type { Renderer } from '../render/renderer.ts';
import { InputError } from '../scene/inputError.ts';
import { submittedLights } from '../scene/lights.ts';
import { packStruct } from '../shaders/layout/structLayout.ts';
import { GROUP_SIDE, JOB, type PixelProgram, withMain } from './pixelProgram.ts';
import { shareThread } from './shareThread.ts';

export interface WorkOptions {
  /** Cancels the work, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called with the share that is done, from 0 to 1. */
  onProgress?: (done: number) => void;
}

export interface InspectionOptions {
  signal?: AbortSignal;
  /** A larger picture is sampled. */
  maxPixels?: number;
  /** How many bands a GPU may be given before it has finished the first. A software adapter is given one. */
  bandsAhead?: number;
}

export interface PixelRun {
  lightId: string;
  /** Takes a word for each pixel, from the top left. */
  words: GPUBuffer;
  /** Lights the pixels as this variant of the scene would. See `DrawnFrame.relit`. */
  variant?: SceneSetup;
  /** `words` holds an earlier run's for the same light, so each pixel is handed the word that it got then. */
  again?: boolean;
  /**
   * Runs only the pixels whose indices `words` lists, after the picture's own words. For `details` it holds no picture:
   * each listed pixel has `DETAIL_FLOATS` words, the first of which starts as its index.
   */
  list?: { length: number; details?: boolean };
  onProgress?: (done: number) => void;
}

/** Resolves once the run is submitted. */
export type PixelRunner = (run: PixelRun) => Promise<void>;

/** Pixels in one submission. A frame that the editor asks for in the meantime waits for no more than `bandsAhead` of those. */
const BAND_PIXELS = { hardware: 262_144, software: 16_384 };
/** Listed pixels are the slow ones, so each counts as this many. */
const LISTED_COST = 8;

/**
 * Runs programs over the surfaces of a renderer's latest frame, with that frame's own maps, so it needs no shadow
 * memory. A pixel that the light cannot shadow gets zero. If the frame changes, it rejects with a `StaleFrameError`.
 */
export class Inspection {
  readonly device: GPUDevice;
  readonly staging: StagingPool;
  /** Programs run at every `stride`th pixel each way, which makes this many columns and rows. */
  readonly columns: number;
  readonly rows: number;
  drawn: DrawnFrame;
  private readonly stride: number;
  private origin: Vec3;
  private readonly renderer: Renderer;
  private readonly signal: AbortSignal | undefined;
  private readonly owned: { destroy(): void }[] = [];
  private readonly surfaces: SurfaceTargets;
  private readonly bandPixels: number;
  private readonly maxQueued: number;
  /** The pixels submitted since the GPU was last waited for. */
  private queued = 0;
  private placesRead: Promise<Uint8Array> | undefined;

  /** Whatever `work` has put on the GPU is freed when it ends. */
  static async of<Result>(
    renderer: Renderer,
    options: InspectionOptions,
    work: (inspection: Inspection) => Promise<Result>,
  ): Promise<Result> {
    options.signal?.throwIfAborted();
    const inspection = new Inspection(renderer, options);
    try {
      await inspection.redraw();
      return await work(inspection);
    } finally {
      for (const resource of inspection.owned) resource.destroy();
    }
  }

  private constructor(renderer: Renderer, { signal, maxPixels = Infinity, bandsAhead = 1 }: InspectionOptions) {
    this.renderer = renderer;
    this.signal = signal;
    this.drawn = renderer.drawnFrame();
    this.device = this.drawn.gpu.device;
    this.origin = this.drawn.origin;
    const { width, height } = this.drawn.view;
    this.stride = Math.max(Math.ceil(Math.sqrt((width * height) / maxPixels)), 1);
    this.columns = Math.ceil(width / this.stride);
    this.rows = Math.ceil(height / this.stride);
    const { software } = this.drawn.gpu;
    this.bandPixels = BAND_PIXELS[software ? 'software' : 'hardware'];
    this.maxQueued = this.bandPixels * (software ? 1 : bandsAhead);
    this.staging = this.own(new StagingPool(this.device));
    this.surfaces = createSurfaceTargets(this.device, width, height);
    for (const texture of Object.values(this.surfaces)) this.own(texture);
  }

  /** Goes on with the surfaces of the renderer's latest frame, which must be of the same size, and finished on the GPU. */
  async redraw(): Promise<void> {
    this.follow();
    const { drawn } = this;
    this.origin = drawn.origin;
    this.placesRead = undefined;
    this.queued = 0;
    (await this.wait(drawn.surfaceDrawer('surface')))({ view: drawn.view, into: this.surfaces });
  }

  /** Goes on with the same surfaces under the renderer's latest frame, whose entities must be the same. */
  follow(): void {
    this.drawn = this.renderer.drawnFrame();
  }

  /** Four words for each pixel of the picture, as `Surfaces.place` has them. */
  async places(): Promise<Uint32Array> {
    this.placesRead ??= readTexture(this.device, this.surfaces.place, 16);
    return new Uint32Array((await this.wait(this.placesRead)).buffer);
  }

  /** Throws an `InputError` unless the light has a map. */
  source(lightId: string): DrawnSource {
    const source = this.drawn.sources.find(({ light }) => light.id === lightId);
    if (!source?.map) throw new InputError(`The light "${lightId}" has no shadow map to measure.`);
    return source;
  }

  own<Resource extends { destroy(): void }>(resource: Resource): Resource {
    this.owned.push(resource);
    return resource;
  }

  /** Never smaller than one element of any array that it may be bound as. */
  buffer(size: number, usage: GPUBufferUsageFlags): GPUBuffer {
    const descriptor = { label: 'inspection', size: Math.max(size, 256), usage: usage | GPUBufferUsage.COPY_DST };
    return this.own(this.device.createBuffer(descriptor));
  }

  /** A buffer for this many of a run's words. */
  wordBuffer(length: number): GPUBuffer {
    return this.buffer(length * 4, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC);
  }

  /** Reads a buffer's first words, in one submission with what `record` adds before them. */
  async read(buffer: GPUBuffer, length: number, record?: (encoder: GPUCommandEncoder) => void): Promise<Uint32Array> {
    const copy = (encoder: GPUCommandEncoder, staging: GPUBuffer): void => {
      record?.(encoder);
      encoder.copyBufferToBuffer(buffer, 0, staging, 0, length * 4);
    };
    this.queued = 0;
    return this.wait(this.staging.read(length * 4, copy, (bytes) => new Uint32Array(bytes.slice(0))));
  }

  /** Awaits something, then makes sure that the work is still wanted and the frame still stands. */
  async wait<Value>(promise: Promise<Value>): Promise<Value> {
    const value = await promise;
    this.check();
    return value;
  }

  /** Calls `step` with each index below `count`, and yields to the page in between. */
  async inSlices(count: number, step: (index: number) => void): Promise<void> {
    for (let index = 0; index < count; index++) {
      step(index);
      if (index % 512 === 511) await this.wait(shareThread());
    }
  }

  /** The function that runs a program. It compiles the program when first called. */
  runner(program: PixelProgram, bindings: (GPUBuffer | GPUTextureView)[] = []): PixelRunner {
    const whole = withMain(program);
    const { device, columns, rows, stride, bandPixels } = this;
    const job = this.buffer(JOB.size, GPUBufferUsage.UNIFORM);
    const surfaces = [this.surfaces.place, this.surfaces.values].map((texture) => texture.createView());

    return async ({ lightId, words, variant, again = false, list, onProgress }) => {
      const { drawn } = this;
      const submit = await this.wait(drawn.lightingRunner(whole));
      // A list is counted in pixels and is one workgroup wide. A picture is counted in rows.
      const [total, perGroup, across] = list
        ? [list.length, GROUP_SIDE ** 2, 1]
        : [rows, GROUP_SIDE, Math.ceil(columns / GROUP_SIDE)];
      const groupCost = GROUP_SIDE ** 2 * (list ? LISTED_COST : across);
      const band = Math.ceil(bandPixels / groupCost);
      const values = {
        originShift: subtract(drawn.origin, this.origin),
        light: submittedLights(drawn.scene).findIndex(({ id }) => id === lightId),
        columns,
        rows,
        stride,
        again: again && !list,
        listed: list?.length ?? 0,
        details: list?.details ?? false,
      };
      for (let first = 0; first < total; first += band * perGroup) {
        const groups = Math.min(band, Math.ceil((total - first) / perGroup));
        await this.makeRoom(groups * groupCost);
        onProgress?.(first / total);
        device.queue.writeBuffer(job, 0, packStruct(JOB, { ...values, first }));
        const run: LightingRun = { resources: [...bindings, job, ...surfaces, words], workgroups: [across, groups] };
        if (variant) drawn.relit(variant, (lighting) => submit({ ...run, lighting }));
        else submit(run);
      }
    };
  }

  /** Waits for the GPU if these pixels would put it too far behind. */
  private async makeRoom(pixels: number): Promise<void> {
    if (this.queued > 0 && this.queued + pixels > this.maxQueued) {
      await this.wait(this.device.queue.onSubmittedWorkDone());
      this.queued = 0;
    }
    this.queued += pixels;
  }

  private check(): void {
    this.signal?.throwIfAborted();
    this.drawn.signal.throwIfAborted();
  }
}
