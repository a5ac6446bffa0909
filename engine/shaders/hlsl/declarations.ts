import type { Slot } from '../layout/bindings.ts';
import { type Layout, layOutStructs } from '../layout/structLayout.ts';

/** The structs that a shader handles itself. They are the engine's own WGSL types, under the same names. */
const INTERFACE_STRUCTS = ['SurfaceInput', 'Surface', 'B3DIncident'];

const SCALARS: Record<string, string> = {
  f32: 'float',
  i32: 'int',
  u32: 'uint',
  bool: 'bool',
  f: 'float',
  i: 'int',
  u: 'uint',
};

const RESOURCE_TYPES: Record<Slot['kind'], (content: string) => string> = {
  uniform: (content) => `ConstantBuffer<${content}>`,
  dynamicUniform: (content) => `ConstantBuffer<${content}>`,
  storage: (content) => `StructuredBuffer<${content}>`,
  sampler: () => 'SamplerState',
  comparison: () => 'SamplerComparisonState',
  texture: () => 'Texture2D<float4>',
  textureArray: () => 'Texture2DArray<float4>',
  depthArray: () => 'Texture2DArray<float>',
};

/** A buffer's struct has a prefix in HLSL, which leaves such names as `Light` to the user. */
const bufferStructName = (wgslName: string): string => `B3D${wgslName}Data`;
export const BUFFER_STRUCT_NAME = /^B3D(\w+)Data/;

function hlslType(wgslType: string): string {
  const vector = /^vec(\d)(\w)$/.exec(wgslType);
  if (vector) return `${SCALARS[vector[2]]}${vector[1]}`;
  const matrix = /^mat(\d)x(\d)f$/.exec(wgslType);
  // Slang takes a matrix in a buffer for row-major unless each one says otherwise.
  if (matrix) return `column_major float${matrix[2]}x${matrix[1]}`;
  return SCALARS[wgslType] ?? (INTERFACE_STRUCTS.includes(wgslType) ? wgslType : bufferStructName(wgslType));
}

/** The struct that a buffer holds, or holds an array of. */
const contentOf = ({ type = '' }: Slot): string => type.replace(/^array<(\w+)>$/, '$1');

export const resourceType = (slot: Slot): string => RESOURCE_TYPES[slot.kind](hlslType(contentOf(slot)));

/** The HLSL for parts of the engine's WGSL module, which is the only place where they are written. */
export class HlslDeclarations {
  private readonly wgsl: string;
  private readonly declared = new Set<string>();

  constructor(engineWgsl: string) {
    this.wgsl = engineWgsl;
  }

  interfaceStructs(): string[] {
    return this.structs(INTERFACE_STRUCTS);
  }

  /** Each one's body is a call by name, which lands on the engine's function once the two texts are joined. */
  functions(names: RegExp): string[] {
    const signatures = [...this.wgsl.matchAll(/^fn (\w+)\((.*?)\) -> (\w+)/gm)].filter(([, name]) => names.test(name));
    return signatures.map(([, name, list, result]) => {
      const parameters = [...list.matchAll(/(\w+): (\w+)/g)].map(([, each, type]) => `${hlslType(type)} ${each}`);
      const call = `${name}(${parameters.map((_, i) => `$${i}`).join(', ')})`;
      return `${hlslType(result)} ${name}(${parameters.join(', ')}) { __intrinsic_asm "${call}"; }`;
    });
  }

  /** Each slot at its register, after the structs that its buffer needs. */
  resources(slots: Slot[]): string[] {
    return [
      ...this.structs(slots.filter(({ type }) => type).map(contentOf)),
      ...slots.map((slot) => `${resourceType(slot)} ${slot.name} : register(${slot.register}); // ${slot.purpose}`),
    ];
  }

  private structs(names: string[]): string[] {
    const layouts = layOutStructs((this.wgsl.match(/^struct \w+ \{[^}]*\}/gm) ?? []).join('\n'));
    return names.flatMap((name) => this.struct(layouts[name]));
  }

  /** `__extern_cpp` stops Slang from numbering a name, and `__target_intrinsic` from declaring the struct a second time. */
  private struct({ type, fields }: Layout): string[] {
    if (Object.keys(fields).length === 0 || this.declared.has(type)) return [];
    this.declared.add(type);
    const members = Object.entries(fields).map(([name, field]) => {
      const count = field.element ? `[${field.size / field.element.size}]` : '';
      return `  __extern_cpp ${hlslType((field.element ?? field).type)} ${name}${count};\n`;
    });
    const shared = INTERFACE_STRUCTS.includes(type) ? `__target_intrinsic(wgsl, "${type}") __extern_cpp ` : '';
    return [
      ...Object.values(fields).flatMap((field) => this.struct(field.element ?? field)),
      `${shared}struct ${hlslType(type)} {\n${members.join('')}};`,
    ];
  }
}
