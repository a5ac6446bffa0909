import {
  admitShadows,
  type BugReportInput,
  cameraFrustum,
  describeProbe,
  frameProblems,
  frustumPoint,
  hasAids,
  type PixelProbe,
  pixelShowing,
  poseCamera,
  probedEntities,
  probePixel,
  type Renderer,
  type RenderOptions,
  type RgbaImage,
  reducedScenes,
  type Scene,
} from '../../../engine/index.ts';
import packageJson from '../../../package.json';
import { getScene } from '../../editor/document.ts';
import { useGpu } from '../../session/gpu.ts';
import { getLimits, getPlan } from '../../session/plan.ts';
import { useReport } from '../../session/report.ts';
import { stillOptions, withRenderer } from '../../session/stills.ts';
import { useLedger } from '../ledger/index.ts';
import { pagePicture } from '../link/index.ts';
import { useBugReport } from './reportStore.ts';

/** A bug report before the user has added a note or left anything out. */
export interface Draft {
  scene: Scene;
  options: RenderOptions;
  picture: RgbaImage | null;
  probe: PixelProbe | null;
  report: BugReportInput;
}

/** Captures the editor's current state, and probes `lastProbe`'s point again. If nothing can be drawn, the report says why. */
export async function draftReport(lastProbe: PixelProbe | null, signal: AbortSignal): Promise<Draft> {
  const [scene, limits, options] = [getScene(), getLimits(), stillOptions()];
  const { adapter, failure, session } = useGpu.getState();
  const { report: frame, settled, drawn } = useReport.getState();
  // A report's picture has no view aids, so a pixel that a cutaway uncovered would show something else.
  const probed = drawn?.options.aids?.cutaway ? null : lastProbe;
  const { width, height, view, viewLightId, viewCamera, lookThrough, time } = options;
  const problems = [...(failure ? [failure.message] : []), ...(frame ? frameProblems(frame) : [])];
  const report: BugReportInput = {
    productVersion: packageJson.version,
    createdAt: new Date().toISOString(),
    adapterFound: adapter !== null,
    limits,
    adapterLimits: adapter?.limits,
    adapter: adapter && { ...adapter, browser: navigator.userAgent },
    browser: adapter ? undefined : navigator.userAgent,
    size: { width, height },
    view: { name: view, lightId: viewLightId, camera: viewCamera, lookThrough, time },
    plan: getPlan(),
    ledger: useLedger.getState().history,
    problems,
    screenshot: null,
    pagePicture: (await pagePicture()) ?? useBugReport.getState().replay?.report.pagePicture,
  };
  const blank: Draft = { scene, options, picture: null, probe: null, report };
  const drawOnNewDevice = (): Promise<Draft> =>
    withRenderer(
      limits,
      (renderer) => renderer.settle(scene, options).then(() => capture(renderer, blank, probed)),
      signal,
    );
  try {
    // The viewport's own picture comes first, as a fault may not show in a fresh one.
    return await (session && settled && !hasAids(drawn?.options.aids)
      ? capture(session.renderer, blank, probed).catch(drawOnNewDevice)
      : drawOnNewDevice());
  } catch (error) {
    problems.push(`No picture could be drawn: ${(error as Error).message}`);
    return blank;
  }
}

/** The draft with as few entities as are found to give the probed pixel the same colour on the same surface. */
export async function reduceDraft(whole: Draft, signal: AbortSignal): Promise<Draft> {
  const { scene, options, probe, report } = whole;
  if (!probe) return whole;
  const { x, y, width, height, eye, surface } = probe;
  const camera = poseCamera(scene, { ...scene.camera, ...options.viewCamera });
  const [across, up] = [((x + 0.5) / width) * 2 - 1, 1 - ((y + 0.5) / height) * 2];
  const point = surface?.position ?? frustumPoint(cameraFrustum(camera, width / height), across, up, camera.far);

  async function firstThatAgrees(renderer: Renderer, original: PixelProbe): Promise<Draft> {
    for (const smaller of reducedScenes(scene, { eye, point, entityIds: probedEntities(original) })) {
      const changes = {
        plan: admitShadows(smaller, report.limits, width / height),
        problems: frameProblems(await renderer.settle(smaller, options)),
        entitiesLeftOut: scene.entities.length - smaller.entities.length,
      };
      const draft = await capture(renderer, { ...whole, scene: smaller, report: { ...report, ...changes } }, original);
      if (draft.probe && agree(original, draft.probe)) return draft;
    }
    throw new Error('The probed pixel changes when the other entities are left out, so they must stay in.');
  }
  return withRenderer(report.limits, (renderer) => firstThatAgrees(renderer, probe), signal);
}

function agree(a: PixelProbe, b: PixelProbe): boolean {
  const sameColor = a.shown.every((level, channel) => Math.abs(level - b.shown[channel]) <= 1);
  const sameFindings = a.lights.every(({ finding }, index) => finding === b.lights[index]?.finding);
  return sameColor && sameFindings && a.surface?.entity.id === b.surface?.entity.id;
}

/** The pixel of the renderer's latest frame that shows what `probed` did. The window may have been resized since. */
function matchingPixel(renderer: Renderer, probed: PixelProbe, size: RenderOptions): { x: number; y: number } | null {
  if (probed.width === size.width && probed.height === size.height) return probed;
  return probed.surface && pixelShowing(renderer, probed.surface.position);
}

/** Fills in a draft's picture and probe from the renderer's latest frame. */
async function capture(renderer: Renderer, draft: Draft, probed: PixelProbe | null): Promise<Draft> {
  const pixel = probed && matchingPixel(renderer, probed, draft.options);
  const [picture, probe] = await Promise.all([renderer.readPicture(), pixel && probePixel(renderer, pixel)]);
  const probes = probe ? [{ x: probe.x, y: probe.y, summary: describeProbe(probe), result: probe }] : [];
  return { ...draft, picture, probe, report: { ...draft.report, probes, screenshot: await encodePng(picture) } };
}

async function encodePng({ width, height, data }: RgbaImage): Promise<Uint8Array> {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}
