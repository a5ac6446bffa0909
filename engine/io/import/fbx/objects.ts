import { Vector3 } from 'three';
import { childOf, childrenOf, type FbxRecord, type Value } from './records.ts';

type Properties = Map<string, Value[]>;

/** One end of a connection. `property` is the parent's property that the child feeds, if any. */
export interface Link {
  object: FbxObject;
  property: string;
}

/** A node, geometry, material, curve or the like. FBX relates them all by connections. */
export class FbxObject {
  readonly record: FbxRecord;
  /** "Model", "Geometry" and so on. */
  readonly kind: string;
  /** "Mesh", "LimbNode" and so on. */
  readonly subkind: string;
  readonly name: string;
  readonly children: Link[] = [];
  readonly parents: Link[] = [];
  /** Those that the object states itself. */
  readonly own: Properties;
  private readonly template: Properties | undefined;

  constructor(record: FbxRecord, template?: Properties) {
    const [, title = '', subkind = ''] = record.values.map((value) => (typeof value === 'object' ? '' : String(value)));
    this.record = record;
    this.kind = record.name;
    this.subkind = subkind;
    // Binary files put the class after the name, and text files before it.
    this.name = title.includes('\0') ? title.split('\0')[0] : title.replace(/^\w*::/, '');
    this.own = propertiesOf(record);
    this.template = template;
  }

  /** The connected children of a kind, in the file's order. */
  list(kind: string, subkind?: string): FbxObject[] {
    return this.children.flatMap(({ object }) =>
      object.kind === kind && (!subkind || object.subkind === subkind) ? object : [],
    );
  }

  number(property: string, absent = 0): number {
    const value = Number(this.values(property)?.[0]);
    return Number.isFinite(value) ? value : absent;
  }

  vector(property: string, absent = 0): Vector3 {
    const values = this.values(property) ?? [];
    return new Vector3().fromArray(
      [0, 1, 2].map((axis) => (Number.isFinite(values[axis]) ? Number(values[axis]) : absent)),
    );
  }

  private values(property: string): Value[] | undefined {
    return this.own.get(property) ?? this.template?.get(property);
  }
}

/** After a property's name come two types and its flags, and then its value. */
function propertiesOf(record: FbxRecord | undefined): Properties {
  const all = childrenOf(childOf(record, 'Properties70'), 'P');
  return new Map(all.map(({ values }) => [String(values[0]), values.slice(4)]));
}

export interface FbxDocument {
  /** The parent of the nodes that have no other. */
  root: FbxObject;
  settings: FbxObject;
  objects: FbxObject[];
}

export function connectObjects(file: FbxRecord): FbxDocument {
  const types = childrenOf(childOf(file, 'Definitions'), 'ObjectType');
  const templates = new Map(types.map((type) => [type.values[0], propertiesOf(childOf(type, 'PropertyTemplate'))]));
  const blank: FbxRecord = { name: '', values: [], children: [] };
  const root = new FbxObject(blank);
  const records = childOf(file, 'Objects')?.children ?? [];
  const byId = new Map(records.map((record) => [record.values[0], new FbxObject(record, templates.get(record.name))]));
  const objects = [...byId.values()];
  byId.set(0, root);
  for (const { values } of childOf(file, 'Connections')?.children ?? []) {
    const [type, childId, parentId, property = ''] = values;
    const [child, parent] = [byId.get(childId), byId.get(parentId)];
    if (!child || !parent || (type !== 'OO' && type !== 'OP')) continue;
    parent.children.push({ object: child, property: String(property) });
    child.parents.push({ object: parent, property: String(property) });
  }
  return { root, settings: new FbxObject(childOf(file, 'GlobalSettings') ?? blank), objects };
}
