import type { Opened } from '../engine/io/open.ts';
import {
  type FrameReport,
  type GpuContext,
  GpuUnavailableError,
  Renderer,
  requestGpu,
} from '../engine/render/index.ts';
import { frameProblems } from '../engine/render/report.ts';
import { loadDawn } from '../node/dawn.ts';
import { createHlslCompiler } from '../node/hlsl.ts';
import { wantedLimits } from './load.ts';
import { printMessage } from './output.ts';

const hlsl = createHlslCompiler();

/** Runs `work` with a renderer held to the limits of the flag or the bundle. An error on the device fails it. */
export async function withRenderer<Result>(
  opened: Pick<Opened, 'report'>,
  textureLimit: number | undefined,
  work: (renderer: Renderer) => Promise<Result>,
): Promise<Result> {
  const context = await startDevice(opened, textureLimit);
  const { device } = context;
  // Loaded only now, because the commands that draw nothing need not wait for its native code.
  const { decodeImage } = await import('../node/images.ts');
  const lost = device.lost.then(({ message }) => {
    throw new GpuUnavailableError('no-adapter', `The graphics device was lost: ${message}`);
  });
  device.pushErrorScope('validation');
  const renderer = new Renderer(context, { decodeImage, hlsl });
  try {
    const result = await Promise.race([work(renderer), lost]);
    const error = await device.popErrorScope();
    if (error) throw new Error(error.message);
    return result;
  } finally {
    renderer.destroy();
    device.destroy();
  }
}

/** Says what a frame had to leave out: fallbacks, refused maps, images that do not decode and shaders with errors. */
export function printFrameWarnings(file: string, report: FrameReport): void {
  const fallbacks = report.plan.diagnostics.map(({ message }) => message);
  for (const message of [...fallbacks, ...frameProblems(report)]) printMessage('warning', `${file}: ${message}`);
}

/** A bundle from a stronger adapter is still drawn, with a warning. A flag that cannot be met is an error. */
async function startDevice(opened: Pick<Opened, 'report'>, textureLimit?: number): Promise<GpuContext> {
  const gpu = await loadDawn();
  const limits = wantedLimits(opened, textureLimit);
  return requestGpu(gpu, limits).catch((error) => {
    if (textureLimit || !(error instanceof GpuUnavailableError) || error.code !== 'limit-too-high') throw error;
    printMessage('warning', `${error.message} The report is drawn under this adapter’s limit instead.`);
    return requestGpu(gpu, { maxTextureDimension2D: limits.maxTextureDimension2D });
  });
}
