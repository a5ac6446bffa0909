import { checkLimit } from '../../limits.ts';
import { type Vertices, vectorAt } from '../geometry.ts';
import { NumberList } from '../numberList.ts';
import { triangulate } from '../obj/triangulate.ts';
import { childOf, childrenOf, type FbxRecord, numbersOf, textOf } from './records.ts';

export interface FbxSurfaces {
  vertices: Vertices;
  /** For each vertex, the control point that it is a corner of. Skins and blend shapes act on control points. */
  points: Int32Array;
  /** The triangles of each material slot. */
  slots: Map<number, NumberList<Int32Array>>;
}

/** A polygon's corner: its own number, its polygon's, and its control point's. */
type Corner = [corner: number, polygon: number, point: number];

/** An attribute that is stored apart from the positions. */
interface Layer {
  width: number;
  /** Appends a corner's numbers. */
  read(corner: Corner, into: number[]): void;
}

const MAPPINGS: Record<string, number | undefined> = { ByPolygonVertex: 0, ByPolygon: 1, ByVertice: 2, ByVertex: 2 };
/** A control point's last few vertices are searched for one that a corner can share. */
const MAX_SEARCHED = 16;

function layerOf(element: FbxRecord | undefined, name: string, indexName: string, width: number): Layer | undefined {
  const values = numbersOf(element, name);
  if (values.length === 0) return undefined;
  const indices = textOf(element, 'ReferenceInformationType').startsWith('Index') ? numbersOf(element, indexName) : [];
  const mapping = MAPPINGS[textOf(element, 'MappingInformationType')];
  return {
    width,
    read(corner, into) {
      const place = mapping === undefined ? 0 : corner[mapping];
      const first = (indices.length > 0 ? indices[place] : place) * width;
      for (let i = first; i < first + width; i++) into.push(Math.fround(values[i] || 0));
    },
  };
}

/** Triangulates a geometry's polygons. Corners of one control point with equal attributes share a vertex. */
export function readSurfaces(geometry: FbxRecord): FbxSurfaces {
  const [controlPoints, corners] = [numbersOf(geometry, 'Vertices'), numbersOf(geometry, 'PolygonVertexIndex')];
  checkLimit('triangles', corners.length / 3, 'The model');
  const [uv0, uv1] = childrenOf(geometry, 'LayerElementUV').map((element) => layerOf(element, 'UV', 'UVIndex', 2));
  const normals = layerOf(childOf(geometry, 'LayerElementNormal'), 'Normals', 'NormalsIndex', 3);
  const colors = layerOf(childOf(geometry, 'LayerElementColor'), 'Colors', 'ColorIndex', 4);
  const materials = layerOf(childOf(geometry, 'LayerElementMaterial'), 'Materials', '', 1);
  const layers = [normals, uv0, uv1, colors].filter((layer) => layer !== undefined);
  const stride = layers.reduce((sum, { width }) => sum + width, 0);

  const [attributes, points, earlier] = [
    new NumberList(Float32Array),
    new NumberList(Int32Array),
    new NumberList(Int32Array),
  ];
  const latest = new Int32Array(controlPoints.length / 3).fill(-1);
  const vertexOf = (corner: Corner): number => {
    const own: number[] = [];
    for (const layer of layers) layer.read(corner, own);
    const last = latest[corner[2]] ?? -1;
    for (let vertex = last, tries = 0; vertex >= 0 && tries < MAX_SEARCHED; vertex = earlier.values[vertex], tries++) {
      if (own.every((value, i) => value === attributes.values[vertex * stride + i])) return vertex;
    }
    checkLimit('vertices', points.length + 1, 'The model');
    latest[corner[2]] = points.length;
    attributes.push(...own);
    earlier.push(last);
    points.push(corner[2]);
    return points.length - 1;
  };

  const slots: FbxSurfaces['slots'] = new Map();
  let outline: number[] = [];
  for (let corner = 0, polygon = 0; corner < corners.length; corner++) {
    // A polygon's last corner is stored with its bits inverted.
    outline.push(vertexOf([corner, polygon, corners[corner] < 0 ? ~corners[corner] : corners[corner]]));
    if (corners[corner] >= 0) continue;
    const slot: number[] = [];
    materials?.read([corner, polygon, 0], slot);
    const triangles = slots.get(slot[0] ?? 0) ?? new NumberList(Int32Array);
    checkLimit('materials', slots.set(slot[0] ?? 0, triangles).size, 'The model');
    const order =
      outline.length > 3
        ? triangulate(outline.map((vertex) => vectorAt(controlPoints, points.values[vertex])))
        : [0, 1, 2];
    if (outline.length >= 3) for (const place of order) triangles.push(outline[place]);
    outline = [];
    polygon++;
  }

  const used = points.values.subarray(0, points.length);
  const column = (layer: Layer | undefined): Float32Array | undefined => {
    if (!layer) return undefined;
    const offset = layers.slice(0, layers.indexOf(layer)).reduce((sum, { width }) => sum + width, 0);
    const { width } = layer;
    return new Float32Array(used.length * width).map(
      (_, i) => attributes.values[Math.floor(i / width) * stride + offset + (i % width)],
    );
  };
  // FBX's v counts from the bottom, and ours from the top.
  const flipped = (layer: Layer | undefined): Float32Array | undefined =>
    column(layer)?.map((value, i) => (i % 2 ? 1 - value : value));
  const vertices = {
    positions: perVertex(used, controlPoints, 3),
    normals: column(normals),
    welds: used,
    uv0: flipped(uv0),
    uv1: flipped(uv1),
    colors: column(colors),
  };
  return { vertices, points: used, slots };
}

/** Copies an attribute of the control points to the vertices. */
export function perVertex(points: Int32Array, values: ArrayLike<number>, width: number): Float32Array {
  return new Float32Array(points.length * width).map(
    (_, i) => values[points[Math.floor(i / width)] * width + (i % width)],
  );
}
