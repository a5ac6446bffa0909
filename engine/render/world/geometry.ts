import type { Mesh } from '../../scene/mesh.ts';
import { GrowingBuffer } from '../device/buffers.ts';

const POSITION_BYTES = 12;
/** A normal, two sets of texture coordinates and a colour. */
const ATTRIBUTE_WORDS = 8;

/** Positions stand alone, so that shadow passes read nothing else. The second buffer lists the instances to draw. */
export const VERTEX_BUFFERS: GPUVertexBufferLayout[] = [
  { arrayStride: POSITION_BYTES, attributes: [{ shaderLocation: 0, offset: 0, format: 'float32x3' }] },
  { arrayStride: 4, stepMode: 'instance', attributes: [{ shaderLocation: 1, offset: 0, format: 'uint32' }] },
  {
    arrayStride: ATTRIBUTE_WORDS * 4,
    attributes: [
      { shaderLocation: 2, offset: 0, format: 'float32x3' },
      { shaderLocation: 3, offset: 12, format: 'float32x4' },
      { shaderLocation: 4, offset: 28, format: 'unorm8x4' },
    ],
  },
];

/** Every mesh in use, in one set of buffers, so that going from one mesh to the next binds nothing. */
export class Geometry {
  private places = new Map<Mesh, { baseVertex: number; firstIndex: number }>();
  private readonly positions: GrowingBuffer;
  private readonly attributes: GrowingBuffer;
  private readonly indices: GrowingBuffer;
  private readonly device: GPUDevice;
  /** Meshes that did not fit in the largest buffer that the adapter allows. */
  leftOut = 0;

  constructor(device: GPUDevice) {
    this.device = device;
    this.positions = new GrowingBuffer(device, 'positions', GPUBufferUsage.VERTEX);
    this.attributes = new GrowingBuffer(device, 'vertex attributes', GPUBufferUsage.VERTEX);
    this.indices = new GrowingBuffer(device, 'indices', GPUBufferUsage.INDEX);
  }

  hold(meshes: Set<Mesh>): void {
    if (meshes.size === this.places.size && [...meshes].every((mesh) => this.places.has(mesh))) return;
    this.places = new Map();
    const { queue, limits } = this.device;
    let [baseVertex, firstIndex] = [0, 0];
    for (const mesh of meshes) {
      const vertices = mesh.positions.length / 3;
      if (
        Math.max((baseVertex + vertices) * ATTRIBUTE_WORDS, firstIndex + mesh.indices.length) * 4 >
        limits.maxBufferSize
      )
        continue;
      this.places.set(mesh, { baseVertex, firstIndex });
      baseVertex += vertices;
      firstIndex += mesh.indices.length;
    }
    this.leftOut = meshes.size - this.places.size;
    this.positions.resize(baseVertex * POSITION_BYTES);
    this.attributes.resize(baseVertex * ATTRIBUTE_WORDS * 4);
    this.indices.resize(firstIndex * 4);
    for (const [mesh, place] of this.places) {
      queue.writeBuffer(
        this.positions.buffer,
        place.baseVertex * POSITION_BYTES,
        mesh.positions as Float32Array<ArrayBuffer>,
      );
      queue.writeBuffer(this.indices.buffer, place.firstIndex * 4, mesh.indices as Uint32Array<ArrayBuffer>);
      this.attributes.write(place.baseVertex * ATTRIBUTE_WORDS * 4, interleave(mesh));
    }
  }

  placeOf(mesh: Mesh): { baseVertex: number; firstIndex: number } | undefined {
    return this.places.get(mesh);
  }

  bind(pass: GPURenderPassEncoder, instanceList: GPUBuffer): void {
    pass.setIndexBuffer(this.indices.buffer, 'uint32');
    pass.setVertexBuffer(0, this.positions.buffer);
    pass.setVertexBuffer(1, instanceList);
    pass.setVertexBuffer(2, this.attributes.buffer);
  }

  destroy(): void {
    for (const buffer of [this.positions, this.attributes, this.indices]) buffer.destroy();
  }
}

function interleave({ normals, uv0, uv1 = uv0, colors }: Mesh): ArrayBuffer {
  const count = normals.length / 3;
  const floats = new Float32Array(count * ATTRIBUTE_WORDS);
  const bytes = new Uint8Array(floats.buffer);
  for (let vertex = 0; vertex < count; vertex++) {
    const at = vertex * ATTRIBUTE_WORDS;
    for (let i = 0; i < 3; i++) floats[at + i] = normals[vertex * 3 + i];
    for (let i = 0; i < 2; i++) {
      floats[at + 3 + i] = uv0?.[vertex * 2 + i] ?? 0;
      floats[at + 5 + i] = uv1?.[vertex * 2 + i] ?? 0;
    }
    for (let i = 0; i < 4; i++) bytes[(at + 7) * 4 + i] = colors?.[vertex * 4 + i] ?? 255;
  }
  return floats.buffer;
}
