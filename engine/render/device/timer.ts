import type { FrameTiming } from '../report.ts';
import { readBuffer } from './readback.ts';

/** A query set holds 4096 timestamps. Passes past this many go untimed. */
const MAX_PASSES = 2048;

/** Timestamps at the start and end of each pass of a frame. It does nothing where the device has none, or nobody is listening. */
export class PassTimer {
  private readonly queries: { set: GPUQuerySet; results: GPUBuffer } | undefined;
  private passes: { name: string; lightId: string | null }[] = [];
  private readonly device: GPUDevice;

  constructor(device: GPUDevice, wanted: boolean) {
    this.device = device;
    if (!wanted || !device.features.has('timestamp-query')) return;
    this.queries = {
      set: device.createQuerySet({ type: 'timestamp', count: MAX_PASSES * 2 }),
      results: device.createBuffer({
        label: 'timestamps',
        size: MAX_PASSES * 16,
        usage: GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC,
      }),
    };
  }

  get running(): boolean {
    return this.queries !== undefined;
  }

  pass(name: string, lightId: string | null = null): GPURenderPassTimestampWrites | undefined {
    if (!this.queries || this.passes.length === MAX_PASSES) return undefined;
    const first = (this.passes.push({ name, lightId }) - 1) * 2;
    return { querySet: this.queries.set, beginningOfPassWriteIndex: first, endOfPassWriteIndex: first + 1 };
  }

  /** Call it after the frame's last pass. */
  resolve(encoder: GPUCommandEncoder): void {
    if (this.queries && this.passes.length > 0)
      encoder.resolveQuerySet(this.queries.set, 0, this.passes.length * 2, this.queries.results, 0);
  }

  /** Call it straight after submitting the frame. Passes of the same name and light are added up. */
  async read(): Promise<FrameTiming['passes']> {
    const { passes } = this;
    this.passes = [];
    if (!this.queries || passes.length === 0) return [];
    const nanoseconds = new BigInt64Array(await readBuffer(this.device, this.queries.results, passes.length * 16));
    const totals: FrameTiming['passes'] = [];
    passes.forEach((pass, i) => {
      const ms = Math.max(0, Number(nanoseconds[i * 2 + 1] - nanoseconds[i * 2]) / 1e6);
      const total = totals.find(({ name, lightId }) => name === pass.name && lightId === pass.lightId);
      if (total) total.ms += ms;
      else totals.push({ ...pass, ms });
    });
    return totals;
  }

  destroy(): void {
    this.queries?.set.destroy();
    this.queries?.results.destroy();
  }
}
