import { Accessor, GLB_BUFFER, type GLTF, type JSONDocument } from '@gltf-transform/core';
import { checkLimit } from '../../limits.ts';

// The glTF reader trusts its input. These checks run first, so that no size is allocated before it is checked and a
// broken link is named. They throw a plain Error that holds the reason.

export const MESHOPT = 'EXT_meshopt_compression';

interface MeshoptView {
  count: number;
  byteStride: number;
}

export function inspectGltf(document: JSONDocument): void {
  const { materials = [], meshes = [] } = document.json;
  const parts = meshes.reduce((sum, { primitives = [] }) => sum + primitives.length, 0);
  checkLimit('materials', materials.length, 'The model');
  checkLimit('entities', parts, 'The model');
  checkAnimations(document.json);
  checkLinks(document.json);
  checkHierarchy(document.json.nodes ?? []);
  checkSizes(document);
}

function checkAnimations({ animations = [], skins = [] }: GLTF.IGLTF): void {
  checkLimit('clips', animations.length, 'The model');
  checkLimit(
    'tracks',
    animations.reduce((sum, { channels = [] }) => sum + channels.length, 0),
    'The model',
  );
  for (const { joints } of skins) checkLimit('joints', joints.length, 'The model');
  for (const [i, { channels = [], samplers = [] }] of animations.entries()) {
    for (const { sampler, target } of channels) {
      if (!samplers[sampler]) throw new Error(`animations[${i}] refers to samplers[${sampler}], which is not there`);
      if (!target) throw new Error(`animations[${i}] has a channel with no target`);
    }
    for (const { interpolation = 'LINEAR' } of samplers) {
      if (!['LINEAR', 'STEP', 'CUBICSPLINE'].includes(interpolation))
        throw new Error(`animations[${i}] has the interpolation "${interpolation}", not LINEAR, STEP or CUBICSPLINE`);
    }
  }
}

function checkLinks(json: GLTF.IGLTF): void {
  const link = (owner: string, list: keyof GLTF.IGLTF, ...indices: (number | undefined)[]): void => {
    for (const index of indices) {
      if (index === undefined || (json[list] as unknown[] | undefined)?.[index]) continue;
      throw new Error(`${owner} refers to ${list}[${index}], which is not there`);
    }
  };
  link('it', 'scenes', json.scene);
  for (const [i, { nodes = [] }] of (json.scenes ?? []).entries())
    for (const node of nodes) link(`scenes[${i}]`, 'nodes', node);
  for (const [i, { joints }] of (json.skins ?? []).entries())
    for (const node of joints) link(`skins[${i}]`, 'nodes', node);
  for (const [i, { inverseBindMatrices }] of (json.skins ?? []).entries())
    link(`skins[${i}]`, 'accessors', inverseBindMatrices);
  for (const [i, { channels = [], samplers = [] }] of (json.animations ?? []).entries()) {
    for (const { target } of channels) link(`animations[${i}]`, 'nodes', target.node);
    for (const { input, output } of samplers) link(`animations[${i}]`, 'accessors', input, output);
  }
  for (const [i, { buffer }] of (json.bufferViews ?? []).entries()) link(`bufferViews[${i}]`, 'buffers', buffer);
  for (const [i, { bufferView }] of (json.accessors ?? []).entries())
    link(`accessors[${i}]`, 'bufferViews', bufferView);
  for (const [i, { mesh, skin, camera, children = [] }] of (json.nodes ?? []).entries()) {
    link(`nodes[${i}]`, 'meshes', mesh);
    link(`nodes[${i}]`, 'skins', skin);
    link(`nodes[${i}]`, 'cameras', camera);
    for (const child of children) link(`nodes[${i}]`, 'nodes', child);
  }
  for (const [i, { primitives = [] }] of (json.meshes ?? []).entries()) {
    for (const { attributes = {}, indices, material, targets = [] } of primitives) {
      checkLimit('morphTargets', targets.length, 'The model');
      link(`meshes[${i}]`, 'accessors', ...targets.flatMap((target) => Object.values(target)));
      link(`meshes[${i}]`, 'accessors', indices, ...Object.values(attributes));
      link(`meshes[${i}]`, 'materials', material);
    }
  }
}

function checkHierarchy(nodes: GLTF.INode[]): void {
  checkLimit('entities', nodes.length, 'The model');
  const parents = new Map(
    nodes.flatMap(({ children = [] }, parent) => children.map((child) => [child, parent] as const)),
  );
  for (const start of parents.keys()) {
    let depth = 1;
    for (let node = parents.get(start); node !== undefined; node = parents.get(node)) {
      if (node === start) throw new Error(`nodes[${start}] is its own ancestor`);
      checkLimit('nesting', ++depth, 'The model');
    }
  }
}

function checkWhole(owner: string, fields: Record<string, number>): void {
  for (const [name, value] of Object.entries(fields)) {
    if (!Number.isInteger(value) || value < 0) throw new Error(`${owner}.${name} is not a whole number`);
  }
}

function checkSizes({ json, resources }: JSONDocument): void {
  const { buffers = [], bufferViews = [], accessors = [] } = json;
  let decodedBytes = 0;
  const claim = (owner: string, bytes: number): void => {
    if (!(bytes >= 0)) throw new Error(`${owner} has no size`);
    decodedBytes += bytes;
    checkLimit('unpackedBytes', decodedBytes, 'The model');
  };
  for (const [i, { buffer, byteOffset = 0, byteLength, extensions }] of bufferViews.entries()) {
    checkWhole(`bufferViews[${i}]`, { byteOffset, byteLength });
    const compressed = extensions?.[MESHOPT] as MeshoptView | undefined;
    if (compressed) claim(`bufferViews[${i}]`, compressed.count * compressed.byteStride);
    else if (!(byteOffset + byteLength <= (resources[buffers[buffer].uri ?? GLB_BUFFER]?.length ?? 0))) {
      throw new Error(`buffers[${buffer}] is cut short: bufferViews[${i}] runs past its end`);
    }
  }
  for (const [i, { type, componentType, count, bufferView, byteOffset = 0, sparse }] of accessors.entries()) {
    checkWhole(`accessors[${i}]`, { byteOffset, count });
    const elementBytes = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    claim(`accessors[${i}]`, count * elementBytes);
    if (sparse && !(sparse.count <= count)) throw new Error(`accessors[${i}] has more sparse values than elements`);
    if (bufferView === undefined) continue;
    const { byteStride, byteLength } = bufferViews[bufferView];
    if (!(byteOffset + (count - 1) * (byteStride || elementBytes) + elementBytes <= byteLength)) {
      throw new Error(`accessors[${i}] runs past the end of bufferViews[${bufferView}]`);
    }
  }
}
