import type { Vec2, Vec3 } from '../../math/vectors.ts';
import { subtract } from '../../math/vectors.ts';
import { createBindGroup, createUniformBuffer } from '../../render/device/buffers.ts';
import { compiled } from '../../render/device/pipelines.ts';
import { readBuffer } from '../../render/device/readback.ts';
import type { Services } from '../../render/device/services.ts';
import type { DrawnFrame } from '../../render/frame/drawnFrame.ts';
import { VIEW_INDEX } from '../../render/frame/frameBindings.ts';
import type { Light } from '../../scene/schema.ts';
import { GROUP } from '../../shaders/layout/bindings.ts';
import { type Layout, packStruct, readField } from '../../shaders/layout/structLayout.ts';
import { submittedLights } from '../../shadows/lightLists.ts';
import { SHADOW_STATES } from '../../shadows/rules/blitz3d/shadowLookup.ts';
import { isLegacy, type Pixel, type Receiver } from './receiver.ts';
import { probeWgsl, RECORDS } from './shader.ts';

// These three mirror the shader's records.

export type PixelRecord = Record<'ambient' | 'reflected' | 'shown', Vec3>;

export type TapRecord = Record<'texel' | 'lookupTexel', Vec2> &
  Record<'weight' | 'lit' | 'receiverDepth' | 'layer' | 'lookupDepth' | 'lookupMetres' | 'texelSize', number>;

type LightRecord = Record<'toLight' | 'cookie' | 'factor' | 'contribution', Vec3> &
  Record<'falloff' | 'facing' | 'visibility' | 'fade' | 'listed' | 'state' | 'layer' | 'tapCount', number> & {
    taps: TapRecord[];
  };

export type LightTerms = Omit<LightRecord, 'state' | 'tapCount'> & { state: (typeof SHADOW_STATES)[number] };

export function probePipeline({ device, layouts, pipelines, tier }: Services): Promise<GPUComputePipeline> {
  const task = pipelines.compute('probe', () => {
    const storage = { buffer: { type: 'storage' } } as const;
    const entries = [{ buffer: {} }, storage, storage, { texture: {} }, { texture: {} }].map((entry, binding) => ({
      ...entry,
      binding,
      visibility: GPUShaderStage.COMPUTE,
    }));
    return {
      layout: layouts.pipeline(device.createBindGroupLayout({ entries })),
      compute: { module: pipelines.module('probe', () => probeWgsl(tier.cookies)) },
    };
  });
  return compiled(task);
}

/** Each enabled light's terms at a receiver. Without a receiver, only the pixel's record means anything. */
export async function readTerms(
  { scene, resources, prepared, signal }: DrawnFrame,
  pipeline: GPUComputePipeline,
  pixel: Pixel,
  receiver: Receiver | null,
): Promise<{ pixel: PixelRecord; lights: Map<Light, LightTerms> }> {
  signal.throwIfAborted();
  const { device } = resources.services;
  const { Query, PixelRecord, LightRecord } = RECORDS;
  const lights = receiver ? submittedLights(scene) : [];
  const invocations = Math.max(lights.length, 1);
  const query = createUniformBuffer(device, 'probe query', Query.size);
  const surface = receiver && {
    ...receiver.attributes,
    position: subtract(receiver.position, resources.world.origin),
    instance: receiver.instance,
    legacy: isLegacy(receiver),
  };
  device.queue.writeBuffer(query, 0, packStruct(Query, { ...surface, pixel: [pixel.x, pixel.y] }));
  const records = [PixelRecord.size, LightRecord.size * invocations].map((size) =>
    device.createBuffer({ label: 'probe records', size, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC }),
  );
  const picture = prepared.targets.picture.view;
  const bound = [query, ...records, picture, receiver?.mirrorView ?? picture];

  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  resources.frame.bind(pass, VIEW_INDEX.main, resources.shadows.group);
  pass.setBindGroup(GROUP.material, createBindGroup(device, pipeline.getBindGroupLayout(GROUP.material), bound));
  pass.dispatchWorkgroups(invocations);
  pass.end();
  device.queue.submit([encoder.finish()]);
  const copies = records.map((buffer) => readBuffer(device, buffer));
  for (const buffer of [query, ...records]) buffer.destroy();

  const [pixelBytes, lightBytes] = await Promise.all(copies);
  const termsOf = (index: number): LightTerms => {
    const { state, tapCount, taps, ...rest } = unpack<LightRecord>(lightBytes, index * LightRecord.size, LightRecord);
    return { ...rest, state: SHADOW_STATES[state], taps: taps.slice(0, tapCount) };
  };
  return {
    pixel: unpack(pixelBytes, 0, PixelRecord),
    lights: new Map(lights.map((light, index) => [light, termsOf(index)])),
  };
}

function unpack<Struct>(bytes: ArrayBuffer, start: number, { fields }: Layout): Struct {
  const entries = Object.entries(fields).map(([name, field]) => {
    const { element, offset, size } = field;
    if (element) {
      const item = (_: unknown, i: number): unknown => unpack(bytes, start + offset + i * element.size, element);
      return [name, Array.from({ length: size / element.size }, item)];
    }
    const numbers = readField(bytes, start, field);
    return [name, numbers.length > 1 ? numbers : numbers[0]];
  });
  return Object.fromEntries(entries);
}
