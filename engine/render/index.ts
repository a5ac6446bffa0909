export type { Manifest, ShaderProblem } from '../shaders/custom/manifest.ts';
export { type CutawayPlane, hasAids, type ViewAids } from './aids.ts';
export { type AdapterSummary, type GpuContext, GpuUnavailableError, requestGpu } from './device/device.ts';
export type { BindingReport, BoundSlot, DecodedField } from './frame/bindingReport.ts';
export { StaleFrameError } from './frame/drawnFrame.ts';
export * from './options.ts';
export { Renderer } from './renderer.ts';
export * from './report.ts';
