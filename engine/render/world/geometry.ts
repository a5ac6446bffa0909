import { countVertices, type Mesh } from '../../scene/mesh.ts';
import { GrowingBuffer } from '../device/buffers.ts';
import type { Services } from '../device/services.ts';
import { isPending, type Task } from '../device/tasks.ts';
import { provokingIndices } from './provokingIndices.ts';
import { type PlacedPose, Skinning, skinningPipeline } from './skinning.ts';

const POSITION_BYTES = 12;
/** A normal, two sets of texture coordinates and a colour. */
export const ATTRIBUTE_WORDS = 8;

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

interface MeshPlace {
  baseVertex: number;
  firstIndex: number;
}

/** Two meshes of one layout. */
export interface MeshSwap {
  before: Mesh;
  after: Mesh;
}

/** Where each mesh starts in the shared buffers. A mesh that does not fit in the adapter's largest buffer has no entry. */
export type MeshPlaces = ReadonlyMap<Mesh, MeshPlace>;

/** Every mesh in use, in one set of buffers, so that going from one mesh to the next binds nothing. */
export class Geometry {
  private places = new Map<Mesh, MeshPlace>();
  /** The ends of the buffers' contents, with the gaps that removed meshes have left. */
  private vertexCount = 0;
  private indexCount = 0;
  private readonly positions: GrowingBuffer;
  private readonly attributes: GrowingBuffer;
  private readonly indices: GrowingBuffer;
  /** Made when it is first asked for, and laid out as `indices` is. */
  private provoking: GrowingBuffer | undefined;
  /** The poses whose positions and normals are still to be written. */
  private readonly unskinned = new Set<Mesh>();
  private skinning: Skinning | undefined;
  private readonly device: GPUDevice;

  constructor(device: GPUDevice) {
    const { VERTEX, INDEX, STORAGE, COPY_SRC } = GPUBufferUsage;
    this.device = device;
    this.positions = new GrowingBuffer(device, 'positions', VERTEX | STORAGE | COPY_SRC);
    this.attributes = new GrowingBuffer(device, 'vertex attributes', VERTEX | STORAGE | COPY_SRC);
    this.indices = new GrowingBuffer(device, 'indices', INDEX | STORAGE | COPY_SRC);
  }

  /** Appends the meshes that are new. All are uploaded again only when gaps take half the space, or keep a mesh out. */
  hold(meshes: ReadonlySet<Mesh>): MeshPlaces {
    this.places = new Map([...this.places].filter(([mesh]) => meshes.has(mesh)));
    const [kept, added] = [sizeOf(this.places.keys()), sizeOf([...meshes].filter((mesh) => !this.places.has(mesh)))];
    const crowded = !this.fits(this.vertexCount + added.vertices, this.indexCount + added.indices);
    const spare = crowded ? 1 : 2;
    if (kept.vertices * spare < this.vertexCount || kept.indices * spare < this.indexCount) {
      this.places = new Map();
      this.vertexCount = 0;
      this.indexCount = 0;
    }
    this.append([...meshes].filter((mesh) => !this.places.has(mesh)));
    for (const mesh of this.unskinned) if (!this.places.has(mesh)) this.unskinned.delete(mesh);
    this.skinning?.keepOnly(meshes);
    return this.places;
  }

  /** Writes a mesh over another. The places that `hold` returned follow, so draws that were made from them still hold. */
  swap({ before, after }: MeshSwap): void {
    const place = this.places.get(before);
    if (!place) return;
    this.places.delete(before);
    this.places.set(after, place);
    this.unskinned.delete(before);
    if (after.palette && after.rest === before.rest) this.unskinned.add(after);
    else this.write(after, after.indices !== before.indices);
  }

  /** Skins the poses that `hold` and `swap` have placed. Returns the pipeline while they have to wait for it. */
  skin(services: Services): Task<GPUComputePipeline> | undefined {
    if (this.unskinned.size === 0) return undefined;
    const pipeline = skinningPipeline(services, ATTRIBUTE_WORDS);
    if (isPending(pipeline)) return pipeline;
    const poses: PlacedPose[] = [];
    for (const mesh of this.unskinned)
      poses.push({ mesh, baseVertex: (this.places.get(mesh) as MeshPlace).baseVertex });
    this.unskinned.clear();
    this.skinning ??= new Skinning(this.device, ATTRIBUTE_WORDS);
    const left = pipeline.value
      ? this.skinning.run(pipeline.value, poses, this.positions.buffer, this.attributes.buffer)
      : poses;
    for (const { mesh } of left) this.writeVertices(mesh, mesh);
    return undefined;
  }

  /** The buffers for a shader to read. Undefined if the positions or indices are too large to bind, and the attributes alone if they are. */
  get storage(): { positions: GPUBuffer; indices: GPUBuffer; attributes: GPUBuffer | undefined } | undefined {
    const { positions, attributes, indices } = this;
    return positions.bindable && indices.bindable
      ? {
          positions: positions.buffer,
          indices: indices.buffer,
          attributes: attributes.bindable ? attributes.buffer : undefined,
        }
      : undefined;
  }

  get indexBuffer(): GPUBuffer {
    return this.indices.buffer;
  }

  /** Every mesh's `provokingIndices`. */
  provokingBuffer(): GPUBuffer {
    if (!this.provoking) {
      this.provoking = new GrowingBuffer(
        this.device,
        'provoking indices',
        GPUBufferUsage.INDEX | GPUBufferUsage.COPY_SRC,
      );
      this.provoking.resize(this.indexCount * 4);
      for (const mesh of this.places.keys()) this.writeProvoking(mesh);
    }
    return this.provoking.buffer;
  }

  bindVertices(pass: GPURenderPassEncoder, instanceList: GPUBuffer): void {
    pass.setVertexBuffer(0, this.positions.buffer);
    pass.setVertexBuffer(1, instanceList);
    pass.setVertexBuffer(2, this.attributes.buffer);
  }

  destroy(): void {
    for (const buffer of [this.positions, this.attributes, this.indices, this.provoking]) buffer?.destroy();
    this.skinning?.destroy();
  }

  private fits(vertices: number, indices: number): boolean {
    return Math.max(vertices * ATTRIBUTE_WORDS, indices) * 4 <= this.device.limits.maxBufferSize;
  }

  private append(meshes: Mesh[]): void {
    const [keptVertices, keptIndices] = [this.vertexCount, this.indexCount];
    const placed = meshes.flatMap((mesh) => {
      const { vertices, indices } = sizeOf([mesh]);
      if (!this.fits(this.vertexCount + vertices, this.indexCount + indices)) return [];
      const place = { baseVertex: this.vertexCount, firstIndex: this.indexCount };
      this.places.set(mesh, place);
      this.vertexCount += vertices;
      this.indexCount += indices;
      return [mesh];
    });
    this.positions.resize(this.vertexCount * POSITION_BYTES, keptVertices * POSITION_BYTES);
    this.attributes.resize(this.vertexCount * ATTRIBUTE_WORDS * 4, keptVertices * ATTRIBUTE_WORDS * 4);
    for (const buffer of [this.indices, this.provoking]) buffer?.resize(this.indexCount * 4, keptIndices * 4);
    for (const mesh of placed) this.write(mesh);
  }

  private write(mesh: Mesh, withIndices = true): void {
    const { firstIndex } = this.places.get(mesh) as MeshPlace;
    if (withIndices) {
      this.device.queue.writeBuffer(this.indices.buffer, firstIndex * 4, mesh.indices as Uint32Array<ArrayBuffer>);
      this.writeProvoking(mesh);
    }
    if (mesh.palette) this.unskinned.add(mesh);
    this.writeVertices(mesh, mesh.palette ? (mesh.rest as Mesh) : mesh);
  }

  private writeProvoking(mesh: Mesh): void {
    const { firstIndex } = this.places.get(mesh) as MeshPlace;
    this.provoking?.write(firstIndex * 4, provokingIndices(mesh, firstIndex).buffer);
  }

  /** Writes a mesh's vertices with the positions and normals of `shape`. */
  private writeVertices(mesh: Mesh, shape: Mesh): void {
    const { baseVertex } = this.places.get(mesh) as MeshPlace;
    const positions = shape.positions as Float32Array<ArrayBuffer>;
    this.device.queue.writeBuffer(this.positions.buffer, baseVertex * POSITION_BYTES, positions);
    const attributes = mesh.rest ? posedAttributes(shape, mesh.rest) : interleave(mesh);
    this.attributes.write(baseVertex * ATTRIBUTE_WORDS * 4, attributes.buffer);
  }
}

function sizeOf(meshes: Iterable<Mesh>): { vertices: number; indices: number } {
  const size = { vertices: 0, indices: 0 };
  for (const mesh of meshes) {
    size.vertices += countVertices(mesh);
    size.indices += mesh.indices.length;
  }
  return size;
}

/** By rest mesh. A pose changes only the normals, and `writeBuffer` copies at once, so all its poses share one array. */
const restAttributes = new WeakMap<Mesh, Float32Array<ArrayBuffer>>();

function posedAttributes({ normals }: Mesh, rest: Mesh): Float32Array<ArrayBuffer> {
  const floats = restAttributes.get(rest) ?? interleave(rest);
  restAttributes.set(rest, floats);
  for (let from = 0, to = 0; from < normals.length; from += 3, to += ATTRIBUTE_WORDS) {
    floats[to] = normals[from];
    floats[to + 1] = normals[from + 1];
    floats[to + 2] = normals[from + 2];
  }
  return floats;
}

function interleave({ normals, uv0, uv1 = uv0, colors }: Mesh): Float32Array<ArrayBuffer> {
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
  return floats;
}
