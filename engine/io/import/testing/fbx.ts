import { zlibSync } from 'fflate';
import { concat, int32 } from './files.ts';

// A record is written as [name, values, children]. Among the values, a typed array is an FBX array, and a Buffer raw bytes.

export const TICKS = 46_186_158_000;
export const doubles = (...values) => Float64Array.from(values);
export const ints = (...values) => Int32Array.from(values);

const properties = (values) => [
  'Properties70',
  [],
  Object.entries(values).map(([name, value]) => ['P', [name, '', '', '', ...[value].flat()]]),
];

/** Builds a file's objects and connections. Each method returns the new object's id. */
export class FbxFile {
  objects = [];
  connections = [];
  settings = { UnitScaleFactor: 100 };

  add(kind, name, subkind, values = {}, children = [], parent?, property?) {
    const id = this.objects.length + 1;
    this.objects.push([kind, [id, { kind, name }, subkind], [properties(values), ...children]]);
    if (parent !== undefined) this.connect(id, parent, property);
    return id;
  }

  connect(child, parent, property?) {
    this.connections.push(['C', property ? ['OP', child, parent, property] : ['OO', child, parent]]);
  }

  node(name, values = {}, parent = 0) {
    return this.add('Model', name, 'Null', values, [], parent);
  }

  /** By default, the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0). */
  geometry(node, children = [], values = {}, points = [0, 0, 0, 1, 0, 0, 0, 1, 0], corners = [0, 1, ~2]) {
    const shape = [
      ['Vertices', [doubles(...points)]],
      ['PolygonVertexIndex', [ints(...corners)]],
    ];
    return this.add('Geometry', '', 'Mesh', values, [...shape, ...children], node);
  }

  /** Returns the take's layer. */
  take(name, values = {}) {
    return this.add('AnimationLayer', '', '', {}, [], this.add('AnimationStack', name, '', values));
  }

  /** `keys` gives values by seconds. The flags are 4 for straight lines, and 8 for splines, here with level tangents. */
  animate(layer, object, property, component, keys, flags = 4) {
    const group = this.add('AnimationCurveNode', '', '', {}, [], layer);
    this.connect(group, object, property);
    const records = [
      ['KeyTime', [doubles(...keys.map(([seconds]) => seconds * TICKS))]],
      ['KeyValueFloat', [doubles(...keys.map(([, value]) => value))]],
      ['KeyAttrFlags', [ints(flags)]],
      ['KeyAttrDataFloat', [doubles(0, 0, 0, 0)]],
      ['KeyAttrRefCount', [ints(keys.length)]],
    ];
    this.add('AnimationCurve', '', '', {}, records, group, `d|${component}`);
  }

  records(version) {
    return [
      ['FBXHeaderExtension', [], [['FBXVersion', [version]]]],
      ['GlobalSettings', [], [properties(this.settings)]],
      ['Objects', [], this.objects],
      ['Connections', [], this.connections],
    ];
  }

  text(version = 7400) {
    const value = (item) => {
      if (Buffer.isBuffer(item)) return `,\n"${item.toString('base64')}"`;
      if (ArrayBuffer.isView(item)) return `*${item.length} {\n a: ${item.join(',')}\n}`;
      return typeof item === 'number' ? item : `"${item.kind ? `${item.kind}::${item.name}` : item}"`;
    };
    const write = ([name, values, children]) =>
      `${name}: ${values.map(value).join(', ')}${children ? ` {\r\n${children.map(write).join('')}}` : ''}\r\n`;
    return `; FBX project file\r\n${this.records(version).map(write).join('')}`;
  }

  binary(version = 7400) {
    const size = (number) => (version >= 7500 ? int32(number, 0) : int32(number));
    const sized = (type, content) => concat(type, int32(content.length), content);
    const value = (item) => {
      if (Buffer.isBuffer(item)) return sized('R', item);
      if (typeof item === 'number') return concat('D', new Uint8Array(doubles(item).buffer));
      if (!ArrayBuffer.isView(item)) return sized('S', concat(item.kind ? `${item.name}\0\x01${item.kind}` : item));
      const zipped = zlibSync(new Uint8Array(item.buffer));
      return concat(item instanceof Int32Array ? 'i' : 'd', int32(item.length, 1, zipped.length), zipped);
    };
    const blank = concat(size(0), size(0), size(0), '\0');
    const list = (records, start) => {
      let bytes = new Uint8Array();
      for (const [name, values, children] of records) {
        const own = concat(values.map(value));
        const inside = start + bytes.length + blank.length + name.length + own.length;
        const nested = children ? list(children, inside) : new Uint8Array();
        const head = [inside + nested.length, values.length, own.length].map(size);
        bytes = concat(bytes, head, Uint8Array.of(name.length), name, own, nested);
      }
      return concat(bytes, blank);
    };
    return concat('Kaydara FBX Binary  \0\x1a\0', int32(version), list(this.records(version), 27));
  }
}
