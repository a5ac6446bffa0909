import type { BugReportInput, Renderer, RgbaImage, Scene } from '../../../engine/index.ts';
import { version } from '../../../package.json';
import { getScene } from '../document.ts';
import { useGpu } from '../gpu.ts';
import { getLimits, getPlan } from '../plan.ts';
import { useReport } from '../report.ts';
import { stillOptions, withRenderer } from './stills.ts';

/** A bug report before the user has added a note or left anything out. */
export interface Draft {
  scene: Scene;
  picture: RgbaImage | null;
  report: BugReportInput;
}

/** Gathers the editor as it is now. Where nothing can be drawn, the report says why and has no picture. */
export async function draftReport(signal: AbortSignal): Promise<Draft> {
  const [scene, limits, options] = [getScene(), getLimits(), stillOptions()];
  const { adapter, failure, session } = useGpu.getState();
  const { report: frame, settled } = useReport.getState();
  const { width, height, view, viewLightId, viewCamera, lookThrough, time } = options;
  const problems = [...(failure ? [failure.message] : []), ...(frame?.warnings ?? [])];
  const report: BugReportInput = {
    productVersion: version,
    createdAt: new Date().toISOString(),
    limits,
    adapterLimits: adapter?.limits,
    adapter: adapter && { ...adapter, browser: navigator.userAgent },
    size: { width, height },
    view: { name: view, lightId: viewLightId, camera: viewCamera, lookThrough, time },
    plan: getPlan(),
    problems,
    screenshot: null,
  };
  const read = (renderer: Renderer): Promise<RgbaImage> => renderer.readPicture();
  try {
    const picture = await (session && settled
      ? read(session.renderer)
      : withRenderer(limits, async (renderer) => renderer.settle(scene, options).then(() => read(renderer)), signal));
    return { scene, picture, report: { ...report, screenshot: await encodePng(picture) } };
  } catch (error) {
    problems.push(`No picture could be drawn: ${(error as Error).message}`);
    return { scene, picture: null, report };
  }
}

async function encodePng({ width, height, data }: RgbaImage): Promise<Uint8Array> {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}
