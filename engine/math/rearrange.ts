type Packed = Float64Array<ArrayBuffer> | Int32Array<ArrayBuffer> | Uint32Array<ArrayBuffer> | Uint8Array<ArrayBuffer>;

/** An array that must grow gets this much more room, so that the next few insertions allocate nothing. */
const HEADROOM = 1.125;

/** How many records at the start keep their places. */
export function unmovedCount(oldIndices: Int32Array): number {
  let count = 0;
  while (count < oldIndices.length && oldIndices[count] === count) count++;
  return count;
}

/**
 * Gives packed records their new places. `oldIndices` has the place that each had, or -1 for a new one, which is zeros.
 * The result may share the memory of `values`, so use only the result. It costs as much as the records that move.
 */
export function rearrange<Values extends Packed>(
  values: Values,
  stride: number,
  oldIndices: Int32Array,
  kept = unmovedCount(oldIndices),
): Values {
  const { length } = oldIndices;
  const shift = values.length / stride - length;
  // One run of records that come or go, as after most edits, moves the rest in place.
  let rest = kept;
  while (rest < length && oldIndices[rest] < 0) rest++;
  if (rest === kept + Math.max(-shift, 0) && shiftedFrom(oldIndices, rest, shift)) {
    const room = shift < 0 ? resized(values, length * stride) : values;
    room.copyWithin(rest * stride, (rest + shift) * stride);
    room.fill(0, kept * stride, rest * stride);
    return shift < 0 ? room : resized(room, length * stride);
  }

  const moved = values.slice(kept * stride);
  const result = resized(values, oldIndices.length * stride);
  result.fill(0, kept * stride);
  for (let start = kept, end = start + 1; start < oldIndices.length; start = end++) {
    const from = oldIndices[start];
    if (from < 0) continue;
    // Only a repeated index can name a record that did not move.
    const [source, offset] = from < kept ? [result, 0] : [moved, kept];
    while (from >= kept && oldIndices[end] === from + end - start) end++;
    result.set(source.subarray((from - offset) * stride, (from - offset + end - start) * stride), start * stride);
  }
  return result;
}

function shiftedFrom(oldIndices: Int32Array, first: number, shift: number): boolean {
  for (let index = first; index < oldIndices.length; index++) if (oldIndices[index] !== index + shift) return false;
  return true;
}

/** The same values, in the same memory if it has room. Any past the old end are left over from earlier use. */
export function resized<Values extends Packed>(values: Values, length: number): Values {
  const Kind = values.constructor as new (buffer: ArrayBuffer, offset: number, length: number) => Values;
  const bytes = length * values.BYTES_PER_ELEMENT;
  const room = values.buffer.byteLength;
  if (bytes <= room && bytes * 2 >= room) return new Kind(values.buffer, 0, length);
  const result = new Kind(new ArrayBuffer(values.length > 0 ? Math.ceil(bytes * HEADROOM) : bytes), 0, length);
  result.set(values.subarray(0, length));
  return result;
}
