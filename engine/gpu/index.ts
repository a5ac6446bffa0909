export { type AdapterSummary, type GpuContext, GpuUnavailableError, requestGpu } from './device.ts';
export * from './options.ts';
export type * from './report.ts';
