import { concat, int32, toBytes } from './files.ts';

const COMPONENT_TYPES = { Uint8Array: 5121, Uint16Array: 5123, Uint32Array: 5125, Float32Array: 5126 };
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

export const dataUri = (bytes) => `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;

/** The data of one accessor. Plain numbers become floats. */
export const data = (type, values, extra = {}) => ({
  type,
  array: ArrayBuffer.isView(values) ? values : Float32Array.from(values),
  extra,
});

export const CORNERS = data('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0]);

/** A glTF with a buffer for each accessor. By default it is one triangle in the XY plane, on a node named "Thing". */
export function gltf(fields = {}, accessors = [CORNERS]) {
  return {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ name: 'Thing', mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, ...(fields.materials && { material: 0 }) }] }],
    buffers: accessors.map(({ array }) => ({ byteLength: array.byteLength, uri: dataUri(array.buffer) })),
    bufferViews: accessors.map(({ array }, buffer) => ({ buffer, byteLength: array.byteLength })),
    accessors: accessors.map(({ type, array, extra }, bufferView) => ({
      bufferView,
      type,
      componentType: COMPONENT_TYPES[array.constructor.name],
      count: array.length / WIDTHS[type],
      ...extra,
    })),
    ...fields,
  };
}

/** The default triangle, with a light on a node of its own for each `[light, node]` given. */
export function litGltf(lights, thing = {}) {
  const nodes = lights.map(([, node], light) => ({ ...node, extensions: { KHR_lights_punctual: { light } } }));
  return gltf({
    extensionsUsed: ['KHR_lights_punctual'],
    extensions: { KHR_lights_punctual: { lights: lights.map(([light]) => light) } },
    nodes: [{ name: 'Thing', mesh: 0, ...thing }, ...nodes],
    scenes: [{ nodes: [0, ...nodes.map((_, i) => i + 1)] }],
  });
}

export function glb(json, binary) {
  const text = toBytes(json);
  const padded = concat(text, ' '.repeat(-text.length & 3));
  const chunks = concat(int32(padded.length), 'JSON', padded, int32(binary.length), 'BIN\0', binary);
  return concat('glTF', int32(2, chunks.length + 12), chunks);
}
