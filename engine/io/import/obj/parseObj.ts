import { counted } from '../../json/wording.ts';
import { checkLimit, Tally } from '../../limits.ts';
import { type Vertices, vectorAt } from '../geometry.ts';
import { NumberList } from '../numberList.ts';
import { srgbToLinear } from '../values.ts';
import { inspectObj } from './inspect.ts';
import { nameOf, numbersOf, type Statement, statementsOf, wordsOf } from './statements.ts';
import { triangulate } from './triangulate.ts';

/** The faces under one pair of `o` and `g` names. Either may be empty. */
export interface ObjGroup {
  object: string;
  group: string;
  /** Triangles by material name. */
  surfaces: Map<string, NumberList<Int32Array>>;
}

export interface ObjFile {
  vertices: Vertices;
  groups: ObjGroup[];
  /** The text of each `mtllib` line. */
  libraries: string[];
  warnings: string[];
}

/** Indices into the file's lists, from 0; -1 where the face gives none. */
type Corner = [position: number, uv: number, normal: number];

/** How many earlier uses of a position are searched for the same vertex. Past that, it is stored again. */
const MAX_SEARCHED_USES = 16;
const NOT_TRIANGLES = new Set(['p', 'l', 'curv', 'curv2', 'surf']);

export function parseObj(bytes: Uint8Array, report: (fraction: number) => void): ObjFile {
  inspectObj(bytes);
  const parser = new ObjParser();
  let read = 0;
  for (const statement of statementsOf(bytes)) {
    parser.take(statement);
    read += statement.keyword.length + statement.text.length;
    if (statement.line % 10_000 === 0) report(read / bytes.length);
  }
  return parser.finish();
}

class ObjParser {
  private readonly file = {
    positions: new NumberList(Float32Array),
    colors: new NumberList(Float32Array),
    uvs: new NumberList(Float32Array),
    normals: new NumberList(Float32Array),
  };
  /** Five numbers for each distinct vertex: its corner, its smoothing group, and the previous use of its position. */
  private readonly uses = new NumberList(Int32Array);
  private readonly lastUse = new NumberList(Int32Array);
  private readonly welds = new NumberList(Int32Array);
  private readonly groups = new Map<string, ObjGroup>();
  private readonly libraries = new Set<string>();
  private readonly skipped = new Map<string, { count: number; first: Statement }>();
  private names = { object: '', group: '', material: '' };
  private surface: NumberList<Int32Array> | undefined;
  private smoothing = 0;
  private readonly tally = new Tally();
  private hasColors = false;

  take(statement: Statement): void {
    const { keyword, text } = statement;
    if (keyword === 'v') this.addPosition(statement);
    else if (keyword === 'f') this.addFace(statement);
    else if (keyword === 'vt') {
      // OBJ counts v up from the bottom of an image.
      const [u = 0, v = 0] = numbersOf(text);
      this.file.uvs.push(u, 1 - v);
    } else if (keyword === 'vn') {
      const [x = 0, y = 0, z = 0] = numbersOf(text);
      this.file.normals.push(x, y, z);
    } else if (keyword === 's') this.smoothing = /^on\b/i.test(text) ? 1 : numbersOf(text)[0] || 0;
    else if (keyword === 'o') this.rename({ object: nameOf(text), group: '' });
    else if (keyword === 'g') this.rename({ group: nameOf(text) });
    else if (keyword === 'usemtl') this.rename({ material: nameOf(text) });
    else if (keyword === 'mtllib') checkLimit('files', this.libraries.add(nameOf(text)).size, 'The model');
    else if (NOT_TRIANGLES.has(keyword)) this.skip('points, lines or curves', statement);
  }

  finish(): ObjFile {
    const { file } = this;
    const uses = this.uses.values;
    const gather = ({ values }: NumberList<Float32Array>, width: number, field: number): Float32Array =>
      new Float32Array(this.welds.length * width).map((_, i) => {
        const index = uses[Math.floor(i / width) * 5 + field];
        return index < 0 ? 0 : values[index * width + (i % width)];
      });
    const vertices: Vertices = {
      positions: gather(file.positions, 3, 0),
      colors: this.hasColors ? gather(file.colors, 4, 0) : undefined,
      uv0: file.uvs.length > 0 ? gather(file.uvs, 2, 1) : undefined,
      normals: gather(file.normals, 3, 2),
      welds: this.welds.values,
    };
    const warnings = [...this.skipped].map(([what, { count, first }]) => {
      const quoted = `${first.keyword} ${first.text}`.slice(0, 60);
      return `Left out ${counted(count, 'line')} of ${what}, from line ${first.line}: "${quoted}".`;
    });
    return { vertices, groups: [...this.groups.values()], libraries: [...this.libraries], warnings };
  }

  private skip(what: string, first: Statement): void {
    const tally = this.skipped.get(what) ?? { count: 0, first };
    tally.count++;
    this.skipped.set(what, tally);
  }

  private rename(names: Partial<ObjParser['names']>): void {
    this.names = { ...this.names, ...names };
    this.surface = undefined;
  }

  private addPosition(statement: Statement): void {
    const [x = NaN, y = NaN, z = NaN, ...rest] = numbersOf(statement.text);
    // A bad vertex still takes an index, or every later face would refer to the wrong ones.
    if (!Number.isFinite(x + y + z)) this.skip('vertices that are not three numbers', statement);
    this.file.positions.push(x, y, z);
    this.lastUse.push(-1);
    checkLimit('vertices', this.lastUse.length, 'The model');
    const colored = rest.length >= 3;
    this.hasColors ||= colored;
    const full = rest.some((value) => value > 1.5) ? 255 : 1;
    for (let i = 0; i < 4; i++) this.file.colors.push(colored && i < 3 ? srgbToLinear(rest[i] / full) : 1);
  }

  private addFace(statement: Statement): void {
    const corners = wordsOf(statement.text).map((word) => this.readCorner(word));
    if (corners.length < 3 || corners.some(([position]) => position < 0)) {
      this.skip('faces that do not name three or more vertices given above them', statement);
      return;
    }
    this.tally.add('triangles', corners.length - 2);
    const vertices = corners.map((corner) => this.vertexOf(corner));
    const order =
      corners.length === 3 ? [0, 1, 2] : triangulate(corners.map(([at]) => vectorAt(this.file.positions.values, at)));
    this.surface ??= this.findSurface();
    for (const corner of order) this.surface.push(vertices[corner]);
  }

  /** Numbers count from 1, or back from the end if negative. */
  private readCorner(word: string): Corner {
    const [position, uv, normal] = word.split('/');
    const resolve = (text: string | undefined, count: number): number => {
      const number = Number(text);
      const index = number < 0 ? count + number : number - 1;
      return Number.isInteger(index) && index >= 0 && index < count ? index : -1;
    };
    const { positions, uvs, normals } = this.file;
    return [resolve(position, positions.length / 3), resolve(uv, uvs.length / 2), resolve(normal, normals.length / 3)];
  }

  /** A corner with no normal shares its vertex only within a smoothing group. Outside one, its face is flat. */
  private vertexOf([position, uv, normal]: Corner): number {
    const [uses, lastUse] = [this.uses.values, this.lastUse.values];
    const smoothing = normal < 0 ? this.smoothing : 0;
    const vertex = this.welds.length;
    let weld = vertex;
    let earlier = normal < 0 && smoothing === 0 ? -1 : lastUse[position];
    for (let searched = 0; earlier >= 0 && searched < MAX_SEARCHED_USES; searched++, earlier = uses[earlier * 5 + 4]) {
      if (uses[earlier * 5 + 2] !== normal || uses[earlier * 5 + 3] !== smoothing) continue;
      if (uses[earlier * 5 + 1] === uv) return earlier;
      weld = this.welds.values[earlier];
    }
    checkLimit('vertices', vertex + 1, 'The model');
    this.uses.push(position, uv, normal, smoothing, lastUse[position]);
    this.welds.push(weld);
    lastUse[position] = vertex;
    return vertex;
  }

  private findSurface(): NumberList<Int32Array> {
    const { object, group, material } = this.names;
    const key = `${object}\n${group}`;
    const found = this.groups.get(key) ?? { object, group, surfaces: new Map() };
    this.groups.set(key, found);
    if (!found.surfaces.has(material)) this.tally.add('entities');
    const surface = found.surfaces.get(material) ?? new NumberList(Int32Array);
    found.surfaces.set(material, surface);
    return surface;
  }
}
