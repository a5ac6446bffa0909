export type { Manifest, ShaderProblem } from '../shaders/manifest.ts';
export type { BindingReport, BoundSlot, DecodedField } from './bindingReport.ts';
export { type AdapterSummary, type GpuContext, GpuUnavailableError, requestGpu } from './device.ts';
export { StaleFrameError } from './drawnFrame.ts';
export * from './options.ts';
export { Renderer } from './renderer.ts';
export * from './report.ts';
