import type { PlanLimits } from '../../shadows/plan.ts';
import { TEXTURES_NEEDED } from '../../shadows/tiers.ts';

export interface AdapterSummary {
  vendor: string;
  architecture: string;
  device: string;
  description: string;
  /** Drawn by the CPU. */
  software: boolean;
  /** All of the real adapter's, whatever the device was held to. */
  limits: Record<string, number>;
  features: string[];
}

export interface GpuContext {
  device: GPUDevice;
  adapter: AdapterSummary;
  /** What the device is held to, and so what scenes are planned with. */
  limits: PlanLimits;
}

export class GpuUnavailableError extends Error {
  override name = 'GpuUnavailableError';
  readonly code: 'no-webgpu' | 'no-adapter' | 'limit-too-high';

  constructor(code: GpuUnavailableError['code'], message: string) {
    super(message);
    this.code = code;
  }
}

/**
 * Requests a device with the adapter's own limits, or with the lower ones given, which the browser then enforces.
 * An adapter object yields one device, so each call asks for a new one.
 */
export async function requestGpu(gpu: GPU | undefined, wanted: Partial<PlanLimits> = {}): Promise<GpuContext> {
  if (!gpu) throw new GpuUnavailableError('no-webgpu', 'WebGPU is not available here.');
  const options: GPURequestAdapterOptions = { powerPreference: 'high-performance' };
  // Chromium can answer the first request with nothing while its GPU process starts.
  const adapter = (await gpu.requestAdapter(options)) ?? (await gpu.requestAdapter(options));
  if (!adapter)
    throw new GpuUnavailableError('no-adapter', 'WebGPU is available, but it found no usable graphics adapter.');

  const present = adapter.limits.maxSampledTexturesPerShaderStage;
  const textures = Math.max(wanted.maxSampledTexturesPerShaderStage ?? present, TEXTURES_NEEDED.classic);
  if (textures > present) {
    const message = `A limit of ${textures} sampled textures can be planned but not drawn: this adapter has ${present}.`;
    throw new GpuUnavailableError('limit-too-high', message);
  }
  const limits: PlanLimits = {
    maxSampledTexturesPerShaderStage: textures,
    // Every WebGPU device has 8192, the largest map, so capping a higher wish changes no plan.
    maxTextureDimension2D: Math.min(wanted.maxTextureDimension2D ?? Infinity, adapter.limits.maxTextureDimension2D),
  };
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter.requestDevice({
    requiredFeatures: adapter.features.has('timestamp-query') ? ['timestamp-query'] : [],
    requiredLimits: { ...limits, maxBufferSize, maxStorageBufferBindingSize },
  });
  return { device, adapter: summarizeAdapter(adapter), limits };
}

function summarizeAdapter(adapter: GPUAdapter): AdapterSummary {
  const { vendor, architecture, device, description, isFallbackAdapter } = adapter.info;
  const limits: Record<string, number> = {};
  // The limits are getters on a prototype, which only for-in walks.
  for (const name in adapter.limits) {
    const value = adapter.limits[name as keyof GPUSupportedLimits];
    if (typeof value === 'number') limits[name] = value;
  }
  const software = isFallbackAdapter || architecture === 'swiftshader';
  return { vendor, architecture, device, description, software, limits, features: [...adapter.features].sort() };
}
