import { strFromU8 } from 'fflate';
import { checkLimit, Tally } from '../../limits.ts';
import { Chunk } from './chunks.ts';

// What a .b3d file holds, still in Blitz3D's left-handed space. A texture or brush number of -1 means none.

export interface B3dTexture {
  file: string;
  flags: number;
  blend: number;
  position: number[];
  scale: number[];
  /** Radians. */
  rotation: number;
}

export interface B3dBrush {
  name: string;
  rgba: number[];
  shininess: number;
  blend: number;
  fx: number;
  textures: number[];
}

export interface B3dMesh {
  brush: number;
  positions: number[];
  /** Empty if the file gives none, as are `colors` (RGBA). */
  normals: number[];
  colors: number[];
  /** At most two sets, of two numbers a vertex. */
  uvSets: number[][];
  surfaces: { brush: number; indices: Int32Array }[];
}

/** Each property's values by frame. */
export type B3dKeys = Record<keyof typeof KEY_WIDTHS, Map<number, number[]>>;

export interface B3dNode {
  name: string;
  position: number[];
  scale: number[];
  /** w, x, y, z. */
  rotation: number[];
  mesh: B3dMesh | null;
  isBone: boolean;
  /** A bone's vertex numbers and weights, in turn. */
  weights: number[];
  keys: B3dKeys;
  /** Frames a second, for its keys and those below it. Zero if it gives none. */
  fps: number;
  children: B3dNode[];
}

export interface B3dFile {
  textures: B3dTexture[];
  brushes: B3dBrush[];
  nodes: B3dNode[];
  nodeCount: number;
  animated: boolean;
}

const HAS_NORMALS = 1;
const HAS_COLORS = 2;
/** In the order of a key's flags and values. */
const KEY_WIDTHS = { position: 3, scale: 3, rotation: 4 };

export function parseB3d(bytes: Uint8Array, fileName: string): B3dFile {
  const whole = new Chunk('file', bytes, fileName);
  if (strFromU8(bytes.subarray(0, 4), true) !== 'BB3D') throw whole.damaged('it does not start with "BB3D"');
  const [top] = whole.children();
  if (!top) throw whole.damaged('it is cut short');
  const version = top.int();
  // The hundreds are the major version, which alone changes the layout.
  if (version >= 100) throw top.damaged(`its version is ${version / 100}, and only those below 1 are known`);

  const file: B3dFile = { textures: [], brushes: [], nodes: [], nodeCount: 0, animated: false };
  const tally = new Tally();
  const readAll = <Item>(chunk: Chunk, items: Item[], read: () => Item): void => {
    while (chunk.remaining > 0) checkLimit('materials', items.push(read()), 'The model');
  };
  for (const chunk of top.children()) {
    if (chunk.tag === 'TEXS') readAll(chunk, file.textures, () => readTexture(chunk));
    if (chunk.tag === 'BRUS') {
      const layers = chunk.count('textures a brush', 8);
      readAll(chunk, file.brushes, () => readBrush(chunk, layers));
    }
    if (chunk.tag === 'NODE') file.nodes.push(readNode(chunk, file, tally, 1));
  }
  return file;
}

function readTexture(chunk: Chunk): B3dTexture {
  return {
    file: chunk.string(),
    flags: chunk.int(),
    blend: chunk.int(),
    position: chunk.floats(2),
    scale: chunk.floats(2),
    rotation: chunk.float(),
  };
}

function readBrush(chunk: Chunk, layers: number): B3dBrush {
  return {
    name: chunk.string(),
    rgba: chunk.floats(4),
    shininess: chunk.float(),
    blend: chunk.int(),
    fx: chunk.int(),
    textures: Array.from({ length: layers }, () => chunk.int()),
  };
}

function readNode(chunk: Chunk, file: B3dFile, tally: Tally, depth: number): B3dNode {
  checkLimit('nesting', depth, 'The model');
  checkLimit('entities', ++file.nodeCount, 'The model');
  const node: B3dNode = {
    name: chunk.string(),
    position: chunk.floats(3),
    scale: chunk.floats(3),
    rotation: chunk.floats(4),
    mesh: null,
    isBone: false,
    weights: [],
    keys: { position: new Map(), scale: new Map(), rotation: new Map() },
    fps: 0,
    children: [],
  };
  for (const child of chunk.children()) {
    if (child.tag === 'MESH') node.mesh = readMesh(child, tally);
    if (child.tag === 'BONE') {
      node.isBone = true;
      tally.add('keyNumbers', child.remaining / 4);
      while (child.remaining > 0) node.weights.push(child.int(), child.float());
    }
    if (child.tag === 'KEYS') file.animated = readKeys(child, node.keys, tally) || file.animated;
    // After its flags and its number of frames.
    if (child.tag === 'ANIM') node.fps = child.floats(3)[2];
    if (child.tag === 'NODE') node.children.push(readNode(child, file, tally, depth + 1));
  }
  return node;
}

/** Returns whether there were any. */
function readKeys(chunk: Chunk, keys: B3dKeys, tally: Tally): boolean {
  const flags = chunk.int();
  const properties = (Object.keys(KEY_WIDTHS) as (keyof B3dKeys)[]).filter((_, bit) => flags & (1 << bit));
  const found = properties.length > 0 && chunk.remaining > 0;
  tally.add('keyNumbers', chunk.remaining / 4);
  while (found && chunk.remaining > 0) {
    const frame = chunk.int();
    for (const property of properties) keys[property].set(frame, chunk.floats(KEY_WIDTHS[property]));
  }
  return found;
}

function readMesh(chunk: Chunk, tally: Tally): B3dMesh {
  const mesh: B3dMesh = { brush: chunk.int(), positions: [], normals: [], colors: [], uvSets: [], surfaces: [] };
  for (const child of chunk.children()) {
    if (child.tag === 'VRTS') readVertices(child, mesh, tally);
    if (child.tag === 'TRIS') {
      const brush = child.int();
      const triangles = Math.ceil(child.remaining / 12);
      tally.add('entities');
      tally.add('triangles', triangles);
      mesh.surfaces.push({ brush, indices: new Int32Array(triangles * 3).map(() => child.int()) });
    }
  }
  return mesh;
}

function readVertices(chunk: Chunk, mesh: B3dMesh, tally: Tally): void {
  const flags = chunk.int();
  const sets = chunk.count('UV sets', 8);
  const setSize = chunk.count('values in a UV set', 4);
  const floats = 3 + (flags & HAS_NORMALS ? 3 : 0) + (flags & HAS_COLORS ? 4 : 0) + sets * setSize;
  tally.add('vertices', Math.floor(chunk.remaining / 4 / floats));
  while (mesh.uvSets.length < Math.min(sets, 2)) mesh.uvSets.push([]);
  while (chunk.remaining > 0) {
    mesh.positions.push(chunk.float(), chunk.float(), chunk.float());
    if (flags & HAS_NORMALS) mesh.normals.push(chunk.float(), chunk.float(), chunk.float());
    if (flags & HAS_COLORS) mesh.colors.push(chunk.float(), chunk.float(), chunk.float(), chunk.float());
    for (let set = 0; set < sets; set++) {
      const [u = 0, v = 0] = chunk.floats(setSize);
      mesh.uvSets.at(set)?.push(u, v);
    }
  }
}
