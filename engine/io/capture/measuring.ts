import type { Measurement, Request } from '../../../link/protocol.ts';
import type { Light } from '../../scene/schema.ts';
import type { PageMirror } from './mirror.ts';

/** Asks for these lights' visibility. A wide picture is divided by an odd number, so that each pixel has one of the page's at its centre. */
export function measureRequest(mirror: PageMirror, lights: Light[], maxWidth: number): Request {
  const [width, height] = mirror.scene.page?.size ?? [1, 1];
  const step = 2 * Math.ceil((Math.max(width, height) / maxWidth - 1) / 2) + 1;
  const side = (pixels: number): number => Math.max(1, Math.round(pixels / step));
  return {
    type: 'measure',
    width: side(width),
    height: side(height),
    lights: lights.flatMap(({ id }) => mirror.lightObject(id)?.handle ?? []),
  };
}

/** A measurement with its lights named by id. */
export function visibilityIn(
  mirror: PageMirror,
  { width, height, lights }: Measurement,
): { width: number; height: number; lights: { lightId: string; visibility: Uint8Array }[] } {
  return {
    width,
    height,
    lights: lights.map(({ handle, visibility }) => ({ lightId: mirror.lightIdOf(handle) ?? '', visibility })),
  };
}
