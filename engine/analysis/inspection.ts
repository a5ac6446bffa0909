import type { Vec3 } from '../math/vectors.ts';
import { subtract } from '../math/vectors.ts';
import { readBuffer, readTexture } from '../render/device/readback.ts';
import type { DrawnFrame, DrawnSource } from '../render/frame/drawnFrame.ts';
import type { SceneSetup } from '../render/frame/lighting.ts';
import type { LightingProgram, LightingRun } from '../render/passes/lightingPass.ts';
import type { Renderer } from '../render/renderer.ts';
import { InputError } from '../scene/inputError.ts';
import { submittedLights } from '../scene/lights.ts';
import { layOutStructs, packStruct } from '../shaders/layout/structLayout.ts';
import { shareThread } from './shareThread.ts';

export interface WorkOptions {
  /** Cancels the work, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called with the share that is done, from 0 to 1. */
  onProgress?: (done: number) => void;
}

/** A compute shader that gives one word for each pixel. */
export interface PixelProgram extends LightingProgram {
  /**
   * Declares `fn pixelWord(receiver: Receiver, earlier: u32) -> u32` and the bindings of `entries`, in group 1.
   * It may also fill `pixelDetails`, for the runs that ask for them.
   */
  wgsl(): string;
}

export interface PixelRun {
  lightId: string;
  /** Lights the pixels as this variant of the scene would. See `DrawnFrame.relit`. */
  variant?: SceneSetup;
  /** The light is that of the run before, so each pixel is handed the word that it got then. */
  again?: boolean;
  /** Runs only these pixels, given by their indices from the top left. */
  pixels?: number[];
  /** Gives the bits of `DETAIL_FLOATS` floats for each listed pixel, in place of its word. */
  details?: boolean;
  onProgress?: (done: number) => void;
}

export type PixelRunner = (run: PixelRun) => Promise<Uint32Array>;

export const DETAIL_FLOATS = 16;
const GROUP_SIDE = 8;
/** Pixels in one submission. A frame that the editor asks for in the meantime waits for no more than that. */
const BAND_PIXELS = { hardware: 262_144, software: 16_384 };

const JOB_STRUCT = /* wgsl */ `
struct Job {
  // How far the frame's origin has moved since the surfaces were drawn.
  originShift: vec3f,
  light: u32,
  // The first row of this submission, or its first entry in the list.
  first: u32,
  columns: u32,
  rows: u32,
  stride: u32,
  again: u32,
  // How many pixels are listed, and the words that each fills. The first of those starts as its index.
  listed: u32,
  wordsEach: u32,
}
`;

const mainWgsl = (first: number): string => /* wgsl */ `
${JOB_STRUCT}
@group(1) @binding(${first}) var<uniform> job: Job;
@group(1) @binding(${first + 1}) var places: texture_2d<u32>;
@group(1) @binding(${first + 2}) var normals: texture_2d<u32>;
@group(1) @binding(${first + 3}) var<storage, read_write> words: array<u32>;

var<private> pixelDetails: array<vec4f, ${DETAIL_FLOATS / 4}>;

// Light this close to edge-on adds too little to the picture for its shadow to be seen.
const FAINTEST_FACING = 0.05;

fn takesShadow(receiver: Receiver) -> bool {
  var listed = frame.listsPerEntity == 0u;
  for (var n = 0u; !listed && n < lightListLength(receiver.instance); n++) {
    listed = lightListEntry(receiver.instance, n) == job.light;
  }
  let arriving = incident(job.light, receiver.position);
  return listed && receiver.receives && arriving.falloff > 0.0 && dot(receiver.normal, arriving.toLight) > FAINTEST_FACING;
}

fn shadowOn(receiver: Receiver) -> ShadowSample {
  return sampleShadow(lights[job.light].shadowSource, receiver);
}

@compute @workgroup_size(${GROUP_SIDE}, ${GROUP_SIDE})
fn main(@builtin(global_invocation_id) id: vec3u) {
  var cell = id.xy + vec2u(0u, job.first);
  var index = cell.y * job.columns + cell.x;
  if (job.listed > 0u) {
    let entry = job.first + id.y * ${GROUP_SIDE}u + id.x;
    if (entry >= job.listed) { return; }
    index = entry * job.wordsEach;
    cell = vec2u(words[index] % job.columns, words[index] / job.columns);
  }
  if (cell.x >= job.columns || cell.y >= job.rows) { return; }
  let place = textureLoad(places, cell * job.stride, 0);
  var word = 0u;
  if (place.w != 0u) {
    let packed = textureLoad(normals, cell * job.stride, 0);
    let receiver = unpackReceiver(bitcast<vec3f>(place.xyz) - job.originShift, packed, place.w - 1u);
    if (takesShadow(receiver)) { word = pixelWord(receiver, words[index] * job.again); }
  }
  if (job.wordsEach == 1u) {
    words[index] = word;
    return;
  }
  for (var i = 0u; i < ${DETAIL_FLOATS}u; i++) { words[index + i] = bitcast<u32>(pixelDetails[i / 4u][i % 4u]); }
}
`;

/**
 * Runs programs over the surfaces of a renderer's latest frame, with that frame's own maps, so it needs no shadow
 * memory. A pixel that the light cannot shadow gets zero. If the frame changes, it rejects with a `StaleFrameError`.
 */
export class Inspection {
  readonly device: GPUDevice;
  /** Programs run at every `stride`th pixel each way, which makes this many columns and rows. */
  readonly columns: number;
  readonly rows: number;
  drawn: DrawnFrame;
  private readonly stride: number;
  private readonly origin: Vec3;
  private readonly renderer: Renderer;
  private readonly signal: AbortSignal | undefined;
  private readonly owned: { destroy(): void }[] = [];
  private surfaces: GPUTexture[] = [];
  private placesRead: Promise<Uint8Array> | undefined;

  /** Whatever `work` has put on the GPU is freed when it ends. */
  static async of<Result>(
    renderer: Renderer,
    { signal, maxPixels = Infinity }: { signal?: AbortSignal; maxPixels?: number },
    work: (inspection: Inspection) => Promise<Result>,
  ): Promise<Result> {
    signal?.throwIfAborted();
    const inspection = new Inspection(renderer, signal, maxPixels);
    try {
      const { drawn } = inspection;
      const { place, values } = (await drawn.surfaceDrawer('surface'))({ view: drawn.view });
      inspection.surfaces = [place, values].map((texture) => inspection.own(texture));
      inspection.check();
      return await work(inspection);
    } finally {
      for (const resource of inspection.owned) resource.destroy();
    }
  }

  private constructor(renderer: Renderer, signal: AbortSignal | undefined, maxPixels: number) {
    this.renderer = renderer;
    this.signal = signal;
    this.drawn = renderer.drawnFrame();
    this.device = this.drawn.gpu.device;
    this.origin = this.drawn.origin;
    const { width, height } = this.drawn.view;
    this.stride = Math.max(Math.ceil(Math.sqrt((width * height) / maxPixels)), 1);
    this.columns = Math.ceil(width / this.stride);
    this.rows = Math.ceil(height / this.stride);
  }

  /** Goes on with the same surfaces under the renderer's latest frame, whose entities must be the same. */
  follow(): void {
    this.drawn = this.renderer.drawnFrame();
  }

  /** Four words for each pixel of the picture, as `Surfaces.place` has them. */
  async places(): Promise<Uint32Array> {
    this.placesRead ??= readTexture(this.device, this.surfaces[0], 16);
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
    const { Job } = layOutStructs(JOB_STRUCT);
    const whole = withMain(program);
    const { device, columns, rows, stride } = this;
    const job = this.buffer(Job.size, GPUBufferUsage.UNIFORM);
    const surfaces = this.surfaces.map((texture) => texture.createView());
    const bandPixels = BAND_PIXELS[this.drawn.gpu.software ? 'software' : 'hardware'];
    let words: GPUBuffer | undefined;

    return async ({ lightId, variant, again = false, pixels, details, onProgress }) => {
      const { drawn } = this;
      const submit = await this.wait(drawn.lightingRunner(whole));
      const wordsEach = details ? DETAIL_FLOATS : 1;
      const bytes = (pixels?.length ?? columns * rows) * wordsEach * 4;
      if (!words || words.size < bytes) words = this.buffer(bytes, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC);
      if (pixels) {
        const list = new Uint32Array(bytes / 4);
        for (const [entry, pixel] of pixels.entries()) list[entry * wordsEach] = pixel;
        device.queue.writeBuffer(words, 0, list);
      }
      // A list is counted in pixels and is one workgroup wide. Its pixels are the slow ones, so its bands are short.
      const [total, perGroup, across] = pixels
        ? [pixels.length, GROUP_SIDE ** 2, 1]
        : [rows, GROUP_SIDE, Math.ceil(columns / GROUP_SIDE)];
      const groups = Math.min(
        Math.ceil(bandPixels / GROUP_SIDE ** 2 / (pixels ? 8 : across)),
        Math.ceil(total / perGroup),
      );
      const run: LightingRun = { resources: [...bindings, job, ...surfaces, words], workgroups: [across, groups] };
      const light = submittedLights(drawn.scene).findIndex(({ id }) => id === lightId);
      const originShift = subtract(drawn.origin, this.origin);
      const values = {
        originShift,
        light,
        columns,
        rows,
        stride,
        again: again && !pixels,
        listed: pixels?.length ?? 0,
        wordsEach,
      };
      for (let first = 0; first < total; first += groups * perGroup) {
        if (first > 0) await this.wait(device.queue.onSubmittedWorkDone());
        onProgress?.(first / total);
        device.queue.writeBuffer(job, 0, packStruct(Job, { ...values, first }));
        if (variant) drawn.relit(variant, (lighting) => submit({ ...run, lighting }));
        else submit(run);
      }
      return new Uint32Array(await this.wait(readBuffer(device, words, bytes)));
    };
  }

  private check(): void {
    this.signal?.throwIfAborted();
    this.drawn.signal.throwIfAborted();
  }
}

function withMain(program: PixelProgram): LightingProgram {
  const { wgsl, entries } = program;
  const surface = { texture: { sampleType: 'uint' } } as const;
  return {
    ...program,
    wgsl: () => wgsl() + mainWgsl(entries.length),
    entries: [...entries, { buffer: {} }, surface, surface, { buffer: { type: 'storage' } }],
  };
}
