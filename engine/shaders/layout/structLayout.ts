/** Where a value sits in a buffer, by WGSL's rules for size and alignment. */
export interface Layout {
  type: string;
  size: number;
  align: number;
  /** For a struct. */
  fields: Record<string, Field>;
  /** For an array. */
  element?: Layout;
}

export interface Field extends Layout {
  offset: number;
}

/** Size and alignment of the built-in types that our structs use. */
const BUILT_IN: Record<string, [number, number]> = {
  f32: [4, 4],
  u32: [4, 4],
  i32: [4, 4],
  vec2f: [8, 8],
  vec3f: [12, 16],
  vec4f: [16, 16],
  vec4u: [16, 16],
  mat3x4f: [48, 16],
  mat4x4f: [64, 16],
};

const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

/** Lays out each struct of a WGSL text that has one member a line. It needs no WebGPU globals, so it runs with no GPU too. */
export function layOutStructs(wgsl: string): Record<string, Layout> {
  const structs: Record<string, Layout> = {};
  const layoutOf = (type: string): Layout => {
    const array = /^array<(\w+), (\d+)>$/.exec(type);
    if (!array) return structs[type] ?? { type, size: BUILT_IN[type][0], align: BUILT_IN[type][1], fields: {} };
    const element = layoutOf(array[1]);
    return {
      type,
      size: roundUp(element.size, element.align) * Number(array[2]),
      align: element.align,
      fields: {},
      element,
    };
  };

  for (const [, type, body] of wgsl.matchAll(/^struct (\w+) \{(.*?)^\}/gms)) {
    const struct: Layout = { type, size: 0, align: 4, fields: {} };
    for (const [, forced, name, memberType] of body.matchAll(/^ *(?:@align\((\d+)\) )?(\w+): (.+),$/gm)) {
      const member = layoutOf(memberType);
      const align = forced ? Number(forced) : member.align;
      const offset = roundUp(struct.size, align);
      struct.fields[name] = { ...member, offset };
      struct.size = offset + member.size;
      struct.align = Math.max(struct.align, align);
    }
    structs[type] = { ...struct, size: roundUp(struct.size, struct.align) };
  }
  return structs;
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
