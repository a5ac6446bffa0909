import { countVertices, type Mesh, type MeshSkin } from '../../scene/mesh.ts';
import { GrowingBuffer } from '../device/buffers.ts';

/** Where a mesh's vertices start in the buffer, and how many joints each lists. */
export interface SkinPlace {
  firstWord: number;
  influences: number;
}

/** The skinned meshes at rest, as the skinning shader reads them. Each is there once, however many entities pose it. */
export class SkinBuffer {
  readonly storage: GrowingBuffer;
  private readonly places = new Map<Mesh, SkinPlace>();
  private words = 0;
  private readonly maxBytes: number;

  constructor(device: GPUDevice, maxBytes: number) {
    this.storage = new GrowingBuffer(device, 'skins', GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC);
    this.maxBytes = maxBytes;
  }

  /** Appends the mesh if it is new. Undefined if there is no room for it. */
  place(rest: Mesh): SkinPlace | undefined {
    const known = this.places.get(rest);
    if (known) return known;
    const skin = rest.skin as MeshSkin;
    const count = countVertices(rest);
    const place = { firstWord: this.words, influences: (skin.weights.length / count) | 0 };
    const end = this.words + count * vertexWords(place.influences);
    if (end * 4 > this.maxBytes) return undefined;
    this.storage.resize(end * 4, this.words * 4);
    this.storage.write(this.words * 4, packSkin(rest, skin, place.influences));
    this.words = end;
    this.places.set(rest, place);
    return place;
  }

  /** Empties the buffer if it holds a mesh that none of `meshes` is a pose of. The rest return when they next move. */
  keepOnly(meshes: ReadonlySet<Mesh>): void {
    const used = new Set([...meshes].map(({ rest }) => rest));
    if ([...this.places.keys()].every((rest) => used.has(rest))) return;
    this.places.clear();
    this.words = 0;
    this.storage.resize(0);
  }
}

const vertexWords = (influences: number): number => 6 + 2 * influences;

function packSkin({ positions, normals }: Mesh, { joints, weights }: MeshSkin, influences: number): ArrayBuffer {
  const count = positions.length / 3;
  const floats = new Float32Array(count * vertexWords(influences));
  const words = new Uint32Array(floats.buffer);
  for (let vertex = 0, at = 0; vertex < count; vertex++) {
    for (let axis = 0; axis < 3; axis++) floats[at++] = positions[vertex * 3 + axis];
    for (let axis = 0; axis < 3; axis++) floats[at++] = normals[vertex * 3 + axis];
    const end = (vertex + 1) * influences;
    let total = 0;
    for (let i = vertex * influences; i < end; i++) if (weights[i] > 0) total += weights[i];
    for (let i = vertex * influences; i < end; i++) {
      words[at++] = joints[i];
      floats[at++] = weights[i] > 0 ? weights[i] / total : 0;
    }
  }
  return floats.buffer;
}
