import { type Handle, MAX_NODES, type NodeState, type PageNode, type Update } from './protocol.ts';
import type { Subject } from './stage.ts';

/** Reads all of a node but its place. Pass the same function each time. */
export type Describe<Owner> = (owner: Owner, index: number) => NodeState;

interface Row extends Subject {
  owner: object;
  handle: Handle;
  parent: Handle;
  state: NodeState | undefined;
  /** Where its matrix starts in `matrices`. */
  at: number;
  pass: number;
}

/** In one pass that is not exact, this many nodes are described again, in turn. Every node's matrix is compared. */
const NODES_A_PASS = 250;

/** Remembers what was last sent of each node, and finds what differs. */
export class NodeTable {
  /** Set when a node has gone or is described anew, so that a geometry or material may be unused. */
  restructured = false;
  private readonly byOwner = new Map<object, Map<number, Row>>();
  private readonly byHandle = new Map<Handle, Row>();
  /** In the order of the last pass. A scene seldom changes its order, so a row is found without a search. */
  private readonly order: Row[] = [];
  private readonly freePlaces: number[] = [];
  private matrices = new Float64Array(16 * 256);
  private pass = 0;
  private count = 0;
  private due = { from: 0, to: 0 };
  private changed: PageNode[] = [];
  private moved: Row[] = [];
  private readonly newHandle: () => Handle;

  constructor(newHandle: () => Handle) {
    this.newHandle = newHandle;
  }

  begin(exact: boolean): void {
    const from = exact || this.due.to >= this.order.length ? 0 : this.due.to;
    this.due = { from, to: exact ? Infinity : from + NODES_A_PASS };
    this.pass++;
    this.count = 0;
    this.changed = [];
    this.moved = [];
  }

  /** `index` is −1, or an instance's, whose matrix starts at `16 * index` and is in its parent's space. */
  visit<Owner extends object>(
    owner: Owner,
    index: number,
    parent: Handle,
    matrix: ArrayLike<number>,
    describe: Describe<Owner>,
  ): Handle {
    const place = this.count++;
    if (place === MAX_NODES)
      throw new Error(`The scene is past the limit of ${MAX_NODES.toLocaleString('en')} objects, counting instances.`);
    let row = this.order[place];
    if (row?.owner !== owner || row.index !== index) row = this.order[place] = this.rowOf(owner, index);
    row.pass = this.pass;

    const { matrices } = this;
    const start = index < 0 ? 0 : 16 * index;
    let same = row.state ? 0 : -1;
    while (same >= 0 && same < 16 && matrices[row.at + same] === matrix[start + same]) same++;
    if (same < 16) {
      for (let i = 0; i < 16; i++) matrices[row.at + i] = matrix[start + i];
      this.moved.push(row);
    }

    if (row.state && row.parent === parent && (place < this.due.from || place >= this.due.to)) return row.handle;
    const state = describe(owner, index);
    if (!row.state || row.parent !== parent || !sameState(state, row.state)) {
      Object.assign(row, { state, parent });
      this.changed.push({ ...state, handle: row.handle, parent, instance: index >= 0 });
      this.restructured = true;
    }
    return row.handle;
  }

  end(): Pick<Update, 'nodes' | 'moved' | 'matrices' | 'released'> {
    this.order.length = this.count;
    const gone = this.byHandle.size > this.count ? [...this.byHandle.values()] : [];
    const released = gone.filter(({ pass }) => pass !== this.pass).map((row) => this.forget(row));
    const moved = new Uint32Array(this.moved.length);
    const matrices = new Float64Array(16 * moved.length);
    this.moved.forEach(({ handle, at }, place) => {
      moved[place] = handle;
      for (let i = 0; i < 16; i++) matrices[16 * place + i] = this.matrices[at + i];
    });
    return { nodes: this.changed, moved, matrices, released };
  }

  subject(handle: Handle): Subject | undefined {
    return this.byHandle.get(handle);
  }

  handleOf(owner: object): Handle | undefined {
    return this.byOwner.get(owner)?.get(-1)?.handle;
  }

  /** The geometries and materials that nodes wear. */
  usedHandles(): Set<Handle> {
    const used = new Set<Handle>();
    for (const { state } of this.order)
      for (const handle of [state?.geometry ?? 0, ...(state?.materials ?? [])]) used.add(handle);
    return used;
  }

  private rowOf(owner: object, index: number): Row {
    const rows = this.byOwner.get(owner) ?? new Map<number, Row>();
    const known = rows.get(index);
    if (known) return known;
    const at = this.freePlaces.pop() ?? 16 * this.byHandle.size;
    if (at >= this.matrices.length) {
      const larger = new Float64Array(2 * at);
      larger.set(this.matrices);
      this.matrices = larger;
    }
    const row: Row = { owner, index, handle: this.newHandle(), parent: 0, state: undefined, at, pass: 0 };
    this.byOwner.set(owner, rows.set(index, row));
    this.byHandle.set(row.handle, row);
    return row;
  }

  private forget({ owner, index, handle, at }: Row): Handle {
    const rows = this.byOwner.get(owner);
    if (rows?.delete(index) && rows.size === 0) this.byOwner.delete(owner);
    this.byHandle.delete(handle);
    this.freePlaces.push(at);
    this.restructured = true;
    return handle;
  }
}

const sameState = (a: NodeState, b: NodeState): boolean =>
  a.name === b.name &&
  a.visible === b.visible &&
  a.geometry === b.geometry &&
  a.castShadows === b.castShadows &&
  a.receiveShadows === b.receiveShadows &&
  a.materials.length === b.materials.length &&
  a.materials.every((handle, part) => handle === b.materials[part]);
