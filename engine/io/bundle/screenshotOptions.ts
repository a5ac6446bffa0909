import type { BugReport } from './report.ts';

/** The render options that a report's screenshot was drawn with. A view that is none of `views` is left unset. */
export function screenshotOptions<View extends string>({ size, view }: BugReport, views: readonly View[]) {
  return {
    ...size,
    view: views.find((name) => name === view.name),
    viewLightId: view.lightId ?? undefined,
    viewCamera: view.camera ?? undefined,
    lookThrough: view.lookThrough ?? undefined,
    time: view.time,
  };
}
