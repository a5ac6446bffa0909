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
}

/** In one pass that is not exact, this many nodes are described again, in turn. Every node's matrix is compared. */
const NODES_A_PASS = 100;
/** The numbers that `NodeTable.brief` holds for each row. */
const BRIEF = { index: 0, parent: 1, handle: 2, at: 3, length: 4 };

/** Remembers what was last sent of each node, and finds what differs. */
export class NodeTable {
  /** Set when a node has gone or is described anew, so that a geometry or material may be unused. */
  restructured = false;
  private readonly byOwner = new Map<object, Map<number, Row>>();
  private readonly byHandle = new Map<Handle, Row>();
  /** In the order of the last pass. A scene seldom changes its order, so a row is found without a search. */
  private readonly order: Row[] = [];
  /** What a pass needs of each row, packed in that order, since fetching the rows from memory would cost more than the rest. */
  private readonly owners: object[] = [];
  private readonly brief: number[] = [];
  private readonly freePlaces: number[] = [];
  private matrices = new Float64Array(16 * 256);
  private count = 0;
  private due = { from: 0, to: 0 };
  private changed: PageNode[] = [];
  /** The places, in that order, of the rows that have moved. */
  private moved: number[] = [];
  private readonly newHandle: () => Handle;

  constructor(newHandle: () => Handle) {
    this.newHandle = newHandle;
  }

  begin(exact: boolean): void {
    const from = exact || this.due.to >= this.order.length ? 0 : this.due.to;
    this.due = { from, to: exact ? Infinity : from + NODES_A_PASS };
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
    const { brief } = this;
    const first = BRIEF.length * place;
    const isSettled =
      this.owners[place] === owner && brief[first + BRIEF.index] === index && brief[first + BRIEF.parent] === parent;
    const isDue = place >= this.due.from && place < this.due.to;
    let isNew = false;
    if (isDue || !isSettled) {
      const row = isSettled ? this.order[place] : this.rowOf(owner, index);
      isNew = !row.state;
      // A node that has only changed its place in the order is not described again.
      const isKnown = !isDue && row.parent === parent;
      this.put(place, row, parent, (isKnown && row.state) || describe(owner, index));
    }

    const { matrices } = this;
    const at = brief[first + BRIEF.at];
    const start = index < 0 ? 0 : 16 * index;
    let same = 0;
    while (same < 16 && matrices[at + same] === matrix[start + same]) same++;
    if (isNew || same < 16) {
      for (let i = 0; i < 16; i++) matrices[at + i] = matrix[start + i];
      this.moved.push(place);
    }
    return brief[first + BRIEF.handle];
  }

  end(): Pick<Update, 'nodes' | 'moved' | 'matrices' | 'released'> {
    const { brief, count } = this;
    [this.order.length, this.owners.length, brief.length] = [count, count, BRIEF.length * count];
    const kept = this.byHandle.size > count ? new Set(this.order) : undefined;
    const gone = kept ? [...this.byHandle.values()].filter((row) => !kept.has(row)) : [];
    const moved = new Uint32Array(this.moved.length);
    const matrices = new Float64Array(16 * moved.length);
    for (let each = 0; each < moved.length; each++) {
      const first = BRIEF.length * this.moved[each];
      moved[each] = brief[first + BRIEF.handle];
      for (let i = 0, at = brief[first + BRIEF.at]; i < 16; i++) matrices[16 * each + i] = this.matrices[at + i];
    }
    return { nodes: this.changed, moved, matrices, released: gone.map((row) => this.forget(row)) };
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

  /** Puts a row in its place, and notes whether its state has changed. */
  private put(place: number, row: Row, parent: Handle, state: NodeState): void {
    const { owner, index, handle, at, state: sent } = row;
    this.order[place] = row;
    this.owners[place] = owner;
    const first = BRIEF.length * place;
    this.brief[first + BRIEF.index] = index;
    this.brief[first + BRIEF.parent] = parent;
    this.brief[first + BRIEF.handle] = handle;
    this.brief[first + BRIEF.at] = at;
    if (!sent || row.parent !== parent || !sameState(state, sent)) {
      Object.assign(row, { state, parent });
      this.changed.push({ ...state, handle, parent, instance: index >= 0 });
      this.restructured = true;
    }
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
    const row: Row = { owner, index, handle: this.newHandle(), parent: 0, state: undefined, at };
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
