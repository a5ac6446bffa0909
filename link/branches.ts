const MIN_REST_MS = 500;
/** A look at every mesh takes no more than one part in this many of the page's time. */
const REST_FACTOR = 200;

/** When to look at every mesh again, after a look that began at `started`. */
export function nextSurveyTime(started: number): number {
  const now = performance.now();
  return now + Math.max(MIN_REST_MS, REST_FACTOR * (now - started));
}

/** The part of a hierarchy that leads to the nodes added, with parents before their children. */
export class Branches<Node> {
  readonly nodes: Node[] = [];
  /** The place of each node's parent, or −1. */
  readonly parents: number[] = [];
  private readonly places = new Map<Node, number>();
  private readonly parentOf: (node: Node) => Node | null;

  constructor(parentOf: (node: Node) => Node | null) {
    this.parentOf = parentOf;
  }

  /** Returns the node's place. */
  add(node: Node): number {
    const known = this.places.get(node);
    if (known !== undefined) return known;
    const parent = this.parentOf(node);
    this.parents.push(parent ? this.add(parent) : -1);
    this.places.set(node, this.nodes.length);
    return this.nodes.push(node) - 1;
  }
}
