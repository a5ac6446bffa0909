export type { Manifest, ShaderProblem } from '../shaders/custom/manifest.ts';
export { HlslCompiler, type HlslStatus } from '../shaders/hlsl/compiler.ts';
export { type GeneratedKind, generatedSource } from '../shaders/hlsl/generated.ts';
export type { Slang, SlangJob, SlangMessage } from '../shaders/hlsl/protocol.ts';
export { MAX_DIRECT_TEXTURES, type MetalEntry, metalTables } from '../shaders/layout/metalTables.ts';
export { type NativeLayout, nativeLayout } from '../shaders/layout/nativeLayout.ts';
export {
  type DescriptorRange,
  MAX_ROOT_DWORDS,
  rootSignature,
  rootSignatureText,
} from '../shaders/layout/rootSignature.ts';
export { type CutawayPlane, hasAids, type ViewAids } from './aids.ts';
export { type AdapterSummary, type GpuContext, GpuUnavailableError, requestGpu } from './device/device.ts';
export type { BindingReport, BoundSlot, DecodedField } from './frame/bindingReport.ts';
export { StaleFrameError } from './frame/drawnFrame.ts';
export * from './options.ts';
export { Renderer } from './renderer.ts';
export * from './report.ts';
export { VERTEX_BUFFERS } from './world/geometry.ts';
