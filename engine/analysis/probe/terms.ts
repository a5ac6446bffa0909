import type { Vec2, Vec3 } from '../../math/vectors.ts';
import { subtract } from '../../math/vectors.ts';
import { createUniformBuffer } from '../../render/device/buffers.ts';
import { readBuffer } from '../../render/device/readback.ts';
import type { DrawnFrame } from '../../render/frame/drawnFrame.ts';
import type { LightingRun } from '../../render/passes/lightingPass.ts';
import { submittedLights } from '../../scene/lights.ts';
import type { Light } from '../../scene/schema.ts';
import { type Layout, packStruct, readField } from '../../shaders/layout/structLayout.ts';
import { SHADOW_STATES } from '../../shaders/shadow/maps.ts';
import { isLegacy, type Pixel, type Receiver } from './receiver.ts';
import { RECORDS } from './shader.ts';

// These three mirror the shader's records.

export type PixelRecord = Record<'ambient' | 'reflected' | 'shown', Vec3>;

export type TapRecord = Record<'texel' | 'lookupTexel', Vec2> &
  Record<'weight' | 'lit' | 'receiverDepth' | 'layer' | 'lookupDepth' | 'lookupMetres' | 'texelSize', number>;

type LightRecord = Record<'toLight' | 'cookie' | 'factor' | 'contribution', Vec3> &
  Record<'falloff' | 'facing' | 'visibility' | 'fade' | 'listed' | 'state' | 'layer' | 'tapCount', number> & {
    taps: TapRecord[];
  };

export type LightTerms = Omit<LightRecord, 'state' | 'tapCount'> & { state: (typeof SHADOW_STATES)[number] };

/** Each enabled light's terms at a receiver. Without a receiver, only the pixel's record means anything. */
export async function readTerms(
  { scene, sources, gpu, origin, picture, signal }: DrawnFrame,
  runProbe: (run: LightingRun) => void,
  pixel: Pixel,
  receiver: Receiver | null,
): Promise<{ pixel: PixelRecord; lights: Map<Light, LightTerms> }> {
  signal.throwIfAborted();
  const { device } = gpu;
  const { Query, PixelRecord, LightRecord } = RECORDS;
  const lights = receiver ? submittedLights(scene) : [];
  const invocations = Math.max(lights.length, 1);
  const query = createUniformBuffer(device, 'probe query', Query.size);
  const surface = receiver && {
    ...receiver.attributes,
    position: subtract(receiver.position, origin),
    instance: receiver.instance,
    legacy: isLegacy(receiver),
  };
  device.queue.writeBuffer(query, 0, packStruct(Query, { ...surface, pixel: [pixel.x, pixel.y] }));
  const records = [PixelRecord.size, LightRecord.size * invocations].map((size) =>
    device.createBuffer({ label: 'probe records', size, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC }),
  );
  runProbe({
    resources: [query, ...records, picture.view, receiver?.mirrorView ?? picture.view],
    workgroups: [invocations],
  });
  const copies = records.map((buffer) => readBuffer(device, buffer));
  for (const buffer of [query, ...records]) buffer.destroy();

  const [pixelBytes, lightBytes] = await Promise.all(copies);
  const termsOf = (index: number): LightTerms => {
    const { state, tapCount, taps, ...rest } = unpack<LightRecord>(lightBytes, index * LightRecord.size, LightRecord);
    const view = sources.find(({ light }) => light.id === lights[index].id)?.views.at(rest.layer);
    // Beside a view that holds every caster, the map has lost nothing.
    const clear = SHADOW_STATES[state] === 'outside-map' && view?.holdsAllCasters;
    return { ...rest, state: clear ? 'sampled' : SHADOW_STATES[state], taps: taps.slice(0, tapCount) };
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
