import type { Vec3 } from '../../../math/vectors.ts';
import { counted } from '../../json/wording.ts';
import { checkLimit, Tally } from '../../limits.ts';
import { type Vertices, vectorAt } from '../geometry.ts';
import { NumberList } from '../numberList.ts';
import { srgbToLinear } from '../values.ts';
import { inspectObj } from './inspect.ts';
import { type GeometryKeyword, PlainLine } from './plainLine.ts';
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

/** How many earlier uses of a position are searched for the same vertex. Past that, it is stored again. */
const MAX_SEARCHED_USES = 16;
const REPORT_EVERY_BYTES = 500_000;
const TRIANGLE = [0, 1, 2];
const NOT_TRIANGLES = new Set(['p', 'l', 'curv', 'curv2', 'surf']);

export function parseObj(bytes: Uint8Array, report: (fraction: number) => void): ObjFile {
  inspectObj(bytes);
  const parser = new ObjParser();
  const plain = new PlainLine(bytes);
  let reported = 0;
  // A faulty face is left for the slower way, which quotes it.
  const takeLine = (start: number): number => {
    if (start - reported > REPORT_EVERY_BYTES) {
      reported = start;
      report(start / bytes.length);
    }
    const isWhole = plain.read(start) && (plain.keyword !== 'v' || plain.count >= 3);
    return isWhole && parser.add(plain.keyword, plain.numbers, plain.count) ? plain.at : -1;
  };
  for (const statement of statementsOf(bytes, takeLine)) parser.take(statement);
  return parser.finish();
}

/** A file's numbers count from 1, or back from the end if negative. The index counts from 0, and is -1 for no item. */
function indexOf(number: number, count: number): number {
  const index = number < 0 ? count + number : number - 1;
  return Number.isInteger(index) && index >= 0 && index < count ? index : -1;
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
    if (keyword === 'v' || keyword === 'vt' || keyword === 'vn') {
      const numbers = Float64Array.from(numbersOf(text));
      if (!this.add(keyword, numbers, numbers.length)) this.skip('vertices that are not three numbers', statement);
    } else if (keyword === 'f') {
      const corners = wordsOf(text).flatMap((word) => `${word}//`.split('/', 3));
      const numbers = Float64Array.from(corners, Number);
      if (!this.add(keyword, numbers, numbers.length))
        this.skip('faces that do not name three or more vertices given above them', statement);
    } else if (keyword === 's') this.smoothing = /^on\b/i.test(text) ? 1 : numbersOf(text)[0] || 0;
    else if (keyword === 'o') this.rename({ object: nameOf(text), group: '' });
    else if (keyword === 'g') this.rename({ group: nameOf(text) });
    else if (keyword === 'usemtl') this.rename({ material: nameOf(text) });
    else if (keyword === 'mtllib') checkLimit('files', this.libraries.add(nameOf(text)).size, 'The model');
    else if (NOT_TRIANGLES.has(keyword)) this.skip('points, lines or curves', statement);
  }

  /** Takes the first `count` numbers, laid out as in a `PlainLine`, and may change them. Returns whether they were sound. */
  add(keyword: GeometryKeyword, numbers: Float64Array, count: number): boolean {
    if (keyword === 'f') return this.addFace(numbers, count);
    if (keyword === 'v') return this.addPosition(numbers, count);
    const { uvs, normals } = this.file;
    if (keyword === 'vn') for (let i = 0; i < 3; i++) normals.add(i < count ? numbers[i] : 0);
    else {
      uvs.add(count > 0 ? numbers[0] : 0);
      // OBJ counts v up from the bottom of an image.
      uvs.add(count > 1 ? 1 - numbers[1] : 1);
    }
    return true;
  }

  finish(): ObjFile {
    const { file } = this;
    const uses = this.uses.values;
    const count = this.welds.length;
    const gather = ({ values }: NumberList<Float32Array>, width: number, field: number): Float32Array => {
      const gathered = new Float32Array(count * width);
      for (let vertex = 0; vertex < count; vertex++) {
        const index = uses[vertex * 5 + field];
        if (index >= 0) for (let i = 0; i < width; i++) gathered[vertex * width + i] = values[index * width + i];
      }
      return gathered;
    };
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

  /** A bad vertex still takes an index, or every later face would refer to the wrong ones. */
  private addPosition(numbers: Float64Array, count: number): boolean {
    const { positions, colors } = this.file;
    for (let i = 0; i < 3; i++) positions.add(i < count ? numbers[i] : NaN);
    this.lastUse.add(-1);
    checkLimit('vertices', this.lastUse.length, 'The model');
    const colored = count >= 6;
    this.hasColors ||= colored;
    const full = colored && numbers.subarray(3, count).some((value) => value > 1.5) ? 255 : 1;
    for (let i = 0; i < 4; i++) colors.add(colored && i < 3 ? srgbToLinear(numbers[3 + i] / full) : 1);
    return count >= 3 && Number.isFinite(numbers[0] + numbers[1] + numbers[2]);
  }

  private addFace(corners: Float64Array, count: number): boolean {
    const { positions, uvs, normals } = this.file;
    if (count < 9) return false;
    for (let at = 0; at < count; at += 3) {
      corners[at] = indexOf(corners[at], positions.length / 3);
      if (corners[at] < 0) return false;
    }
    this.tally.add('triangles', count / 3 - 2);
    // Each corner's second number becomes its vertex.
    for (let at = 0; at < count; at += 3) {
      const uv = indexOf(corners[at + 1], uvs.length / 2);
      corners[at + 1] = this.vertexOf(corners[at], uv, indexOf(corners[at + 2], normals.length / 3));
    }
    let order = TRIANGLE;
    if (count > 9) {
      const outline: Vec3[] = [];
      for (let at = 0; at < count; at += 3) outline.push(vectorAt(positions.values, corners[at]));
      order = triangulate(outline);
    }
    this.surface ??= this.findSurface();
    for (const corner of order) this.surface.add(corners[corner * 3 + 1]);
    return true;
  }

  /** A corner with no normal shares its vertex only within a smoothing group. Outside one, its face is flat. */
  private vertexOf(position: number, uv: number, normal: number): number {
    const uses = this.uses.values;
    const lastUse = this.lastUse.values;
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
    const at = this.uses.extend(5);
    const { values } = this.uses;
    values[at] = position;
    values[at + 1] = uv;
    values[at + 2] = normal;
    values[at + 3] = smoothing;
    values[at + 4] = lastUse[position];
    this.welds.add(weld);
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
