import { rearrange, unmovedCount } from '../../math/rearrange.ts';
import type { Vec3 } from '../../math/vectors.ts';
import type { Material } from '../../scene/material.ts';
import type { Entity } from '../../scene/schema.ts';
import { INSTANCE_FLAGS, STRUCTS } from '../../shaders/layout/structs.ts';
import { GrowingBuffer } from '../device/buffers.ts';

const STRIDE = STRUCTS.Instance.size / 4;
const [MATRIX, COLOR, EMISSION, FLAGS, LIGHTS] = ['worldFromLocal', 'color', 'emission', 'flags', 'lights'].map(
  (field) => STRUCTS.Instance.fields[field].offset / 4,
);
/** Past this many edited instances, one upload of their whole span is cheaper than one each. */
const MAX_SEPARATE_UPLOADS = 32;
/** Past any instance, and still a small integer to the compiler, which Infinity is not. */
const NONE_EDITED = 2 ** 30 - 1;

/** The `Instance` records, kept on both sides so that an edit uploads only its own bytes. */
export class InstanceBuffer {
  readonly storage: GrowingBuffer;
  private floats = new Float32Array(0);
  private words = new Uint32Array(0);
  private edited: number[] = [];
  private first = NONE_EDITED;
  private last = -1;

  constructor(device: GPUDevice) {
    this.storage = new GrowingBuffer(device, 'instances', GPUBufferUsage.STORAGE);
  }

  reset(count: number): void {
    this.floats = new Float32Array(count * STRIDE);
    this.words = new Uint32Array(this.floats.buffer);
    this.forgetEdits();
  }

  /** Moves each record to its new place. `oldInstances` has the place that each had, or -1 for one still to be written. */
  rearrange(oldInstances: Int32Array, kept = unmovedCount(oldInstances)): void {
    this.words = rearrange(this.words, STRIDE, oldInstances, kept);
    this.floats = new Float32Array(this.words.buffer, 0, this.words.length);
    // Edits that wait for their upload may lie past the new end, so they are marked again too.
    const first = Math.min(this.first, kept);
    this.forgetEdits();
    for (let instance = first; instance < oldInstances.length; instance++) this.markEdited(instance);
  }

  writeMatrix(instance: number, matrices: Float64Array, matrixAt: number, origin: Vec3): void {
    writeAffineRows(this.floats, instance * STRIDE + MATRIX, matrices, matrixAt, origin);
    this.markEdited(instance);
  }

  /** Each instance takes the translation of the matrix that `owners` names for it. */
  writeTranslations(instances: Uint32Array, matrices: Float64Array, owners: Uint32Array, [x, y, z]: Vec3): void {
    const { floats } = this;
    for (let i = 0; i < instances.length; i++) {
      const instance = instances[i];
      const from = owners[instance] * 16 + 12;
      const to = instance * STRIDE + MATRIX + 3;
      floats[to] = matrices[from] - x;
      floats[to + 4] = matrices[from + 1] - y;
      floats[to + 8] = matrices[from + 2] - z;
      this.markEdited(instance);
    }
  }

  writeLooks(instance: number, entity: Entity, material: Material): void {
    const { floats, words } = this;
    const at = instance * STRIDE;

    for (let i = 0; i < 3; i++) {
      floats[at + COLOR + i] = material.color[i];
      floats[at + EMISSION + i] = material.emission[i] * material.emissionStrength;
    }
    floats[at + COLOR + 3] = material.opacity;
    const flags =
      (entity.castShadows ? INSTANCE_FLAGS.casts : 0) | (entity.receiveShadows ? INSTANCE_FLAGS.receives : 0);
    words[at + FLAGS] = (words[at + FLAGS] & ~0xff) | flags;
    this.markEdited(instance);
  }

  writeLights(instance: number, lights: number[]): void {
    const at = instance * STRIDE;
    this.words[at + FLAGS] = (this.words[at + FLAGS] & 0xff) | (lights.length << 8);
    for (let i = 0; i < 4; i++) this.words[at + LIGHTS + i] = (lights[i * 2] ?? 0) | ((lights[i * 2 + 1] ?? 0) << 16);
    this.markEdited(instance);
  }

  upload(): void {
    const bytes = STRIDE * 4;
    const send = (first: number, count: number): void =>
      this.storage.write(first * bytes, this.floats.buffer, first * bytes, count * bytes);
    const { buffer } = this.storage;
    this.storage.resize(this.floats.byteLength);
    if (this.storage.buffer !== buffer) send(0, this.floats.length / STRIDE);
    else if (this.edited.length > MAX_SEPARATE_UPLOADS) send(this.first, this.last - this.first + 1);
    else for (const instance of this.edited) send(instance, 1);
    this.forgetEdits();
  }

  private markEdited(instance: number): void {
    if (this.edited.length <= MAX_SEPARATE_UPLOADS && this.edited.at(-1) !== instance) this.edited.push(instance);
    if (instance < this.first) this.first = instance;
    if (instance > this.last) this.last = instance;
  }

  private forgetEdits(): void {
    this.edited = [];
    this.first = NONE_EDITED;
    this.last = -1;
  }
}

/** Writes a column-major matrix as the three rows that the shaders take, moved to be relative to `origin`. */
export function writeAffineRows(
  out: Float32Array,
  at: number,
  matrices: Float64Array,
  matrixAt: number,
  origin: Vec3,
): void {
  for (let row = 0; row < 3; row++) {
    out[at + row * 4] = matrices[matrixAt + row];
    out[at + row * 4 + 1] = matrices[matrixAt + 4 + row];
    out[at + row * 4 + 2] = matrices[matrixAt + 8 + row];
    out[at + row * 4 + 3] = matrices[matrixAt + 12 + row] - origin[row];
  }
}
