import { setTimeout as delay } from 'node:timers/promises';
import { lightsToJudge } from '../../engine/analysis/page/findings.ts';
import type { PageVisibility } from '../../engine/analysis/page/judgePage.ts';
import { measureRequest, visibilityIn } from '../../engine/io/capture/measuring.ts';
import { PageMirror } from '../../engine/io/capture/mirror.ts';
import { WAITING_MESSAGES } from '../../engine/io/capture/replies.ts';
import { InputError } from '../../engine/scene/inputError.ts';
import type { Reply, Request } from '../../link/protocol.ts';
import { type OpenPage, POLL_MS } from './openPage.ts';

export interface CaptureOptions {
  timeout: number;
  /** Seconds to let the scene run on, once it has loaded. */
  wait?: number;
  /** Its place among the page's scenes, from 1. */
  scene?: number;
  /** Also have the page draw each light with shadows on and off. */
  measure?: boolean;
}

export interface Capture {
  mirror: PageMirror;
  picture: Uint8Array;
  visibility: PageVisibility;
  /** False if things were still being fetched or added when time ran out. */
  settled: boolean;
}

/** A scene has loaded once nothing has been fetched or added for this long. */
const SETTLED_MS = 1200;
/** A game may add things, and a page may fetch, for ever. */
const MAX_SETTLING_MS = 15_000;
const MAX_MEASURED_WIDTH = 1280;

/** Reads a page's scene once its models have arrived. */
export async function capturePage(opened: OpenPage, options: CaptureOptions): Promise<Capture> {
  let frame = await opened.findScene();
  let mirror = new PageMirror();
  let changedAt = Date.now();
  const ask = async (request: Request): Promise<Reply> => {
    const reply = await opened.ask(frame, request);
    if (!reply?.update) {
      frame = await opened.findScene();
      return {};
    }
    const { update } = reply;
    if (update.fresh) mirror = new PageMirror();
    const counts = (): string => [mirror.scene.entities.length, mirror.scene.lights.length].join();
    const before = counts();
    mirror.apply(update);
    if (update.fresh || counts() !== before || update.images.length > 0) changedAt = Date.now();
    return reply;
  };

  const deadline =
    Date.now() + Math.max(options.timeout * 1000 - MAX_SETTLING_MS, Math.min(options.timeout * 1000, MAX_SETTLING_MS));
  let settled = false;
  do {
    await ask({ type: 'update' });
    const hasMeshes = mirror.scene.entities.some(({ mesh }) => mesh);
    settled = hasMeshes && Math.min(Date.now() - changedAt, opened.quietMs) > SETTLED_MS;
    if (!settled) await delay(POLL_MS);
  } while (!settled && Date.now() < deadline);
  await delay(1000 * (options.wait ?? 0));

  const stages = mirror.page?.stages ?? [];
  if (options.scene && options.scene > stages.length)
    throw new InputError(`There is no scene ${options.scene}. The page draws ${stages.length} with lights.`);
  await ask({ type: 'update', exact: true, stage: options.scene && stages[options.scene - 1].id });
  const lights = options.measure ? lightsToJudge(mirror.scene) : [];
  const { measurement } = await ask(measureRequest(mirror, lights, MAX_MEASURED_WIDTH));
  if (!measurement)
    throw new InputError(`The page loaded again while it was being read. ${WAITING_MESSAGES['no-frame']}`);
  return { mirror, picture: measurement.picture, visibility: visibilityIn(mirror, measurement), settled };
}
