import { ArrayInfo, StructInfo, type TypeInfo, WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';

/** Where a value sits in a buffer, by WGSL's rules for size and alignment. */
export interface Layout {
  type: string;
  size: number;
  /** For a struct. */
  fields: Record<string, Field>;
  /** For an array. */
  element?: Layout;
}

export interface Field extends Layout {
  offset: number;
}

/** Lays out each struct of a WGSL text. */
export function layOutStructs(wgsl: string): Record<string, Layout> {
  return Object.fromEntries(new WgslReflect(wgsl).structs.map((struct) => [struct.name, layoutOf(struct)]));
}

function layoutOf(info: TypeInfo): Layout {
  const members = info instanceof StructInfo ? info.members : [];
  return {
    type: info.getTypeName(),
    size: info.size,
    fields: Object.fromEntries(
      members.map(({ name, type, offset, size }) => [name, { ...layoutOf(type), offset, size }]),
    ),
    element: info instanceof ArrayInfo ? { ...layoutOf(info.format), size: info.stride } : undefined,
  };
}

export type StructValues = { [field: string]: number | boolean | ArrayLike<number> | StructValues[] };

/** The bytes of a struct. Fields that are left out are zero, and vectors and matrices are written as floats. */
export function packStruct(layout: Layout, values: StructValues): ArrayBuffer {
  const bytes = new ArrayBuffer(layout.size);
  writeStruct(new DataView(bytes), 0, layout, values);
  return bytes;
}

export function writeStruct(out: DataView, start: number, layout: Layout, values: StructValues): void {
  for (const name in values) {
    const { offset, type, element } = layout.fields[name];
    const value = values[name];
    const at = start + offset;
    if (element)
      for (const [i, item] of (value as StructValues[]).entries())
        writeStruct(out, at + i * element.size, element, item);
    else if (typeof value === 'object')
      for (let i = 0; i < value.length; i++) out.setFloat32(at + i * 4, value[i] as number, true);
    else if (type === 'f32') out.setFloat32(at, Number(value), true);
    else out.setInt32(at, Number(value), true);
  }
}

/** The numbers of a field of a built-in type. */
export function readField(bytes: ArrayBuffer, start: number, { offset, type, size }: Field): number[] {
  const Numbers = type === 'i32' ? Int32Array : type.includes('u') ? Uint32Array : Float32Array;
  return [...new Numbers(bytes, start + offset, size / 4)];
}
