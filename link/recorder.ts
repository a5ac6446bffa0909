import { encodeImage, type ImageReading } from './images.ts';
import { type Describe, NodeTable } from './nodeTable.ts';
import type {
  CameraState,
  FaultCode,
  Fields,
  Geometry,
  Handle,
  LightState,
  MaterialState,
  PageFault,
  Update,
} from './protocol.ts';
import { MAX_TRIANGLES } from './protocol.ts';
import type { Subject } from './stage.ts';

/** What was last sent of a geometry, material or image. */
interface Sent {
  handle: Handle;
  version: unknown;
  pass: number;
  /** A geometry is not read again before this time. */
  restsUntil?: number;
}

/** A geometry that keeps changing, such as a skin, rests this many times as long as it took to read. */
const REST_FACTOR = 30;
const MIN_REST_MS = 100;
const MAX_NAMES_LISTED = 3;

/** An engine's reader tells it the whole scene, pass after pass, and it makes an update of what has changed. */
export class Recorder {
  /** In an exact pass everything is read again. Otherwise, work that can wait is spread over several passes. */
  exact = true;
  private lastHandle = 0;
  private pass = 0;
  private triangles = 0;
  private readonly nodes = new NodeTable(() => ++this.lastHandle);
  private readonly geometries = new Map<object, Sent>();
  private readonly materials = new Map<object, Sent>();
  private readonly images = new WeakMap<object, Map<string, Handle>>();
  private lights = new Map<object, LightState & { handle: Handle }>();
  private earlierLights = this.lights;
  private readonly texts = new Map<string, string>();
  /** By what is left out: the names of the objects that have it. Nodes are described in turn, so it outlasts a pass. */
  private readonly omissions = new Map<string, Set<string>>();
  private readonly faults = new Map<string, { code: FaultCode; owner: object | undefined; ofNode: boolean }>();
  private readonly cured = new Map<string, PageFault>();
  private draft: Pick<Update, 'settings' | 'camera' | 'geometries' | 'materials'> = { geometries: [], materials: [] };
  private encodings: Promise<Update['images']>[] = [];

  private readonly encode: typeof encodeImage;

  /** Give `encode` where there is no canvas. */
  constructor(encode = encodeImage) {
    this.encode = encode;
  }

  /** `read` is called before this returns, so the update shows the scene at this moment. Only images are waited for. */
  async record(read: (out: Recorder) => void, exact: boolean, page?: Update['page']): Promise<Update> {
    const fresh = this.pass++ === 0;
    this.exact = exact || fresh;
    this.draft = { geometries: [], materials: [] };
    this.triangles = 0;
    [this.earlierLights, this.lights] = [this.lights, new Map()];
    for (const [key, { ofNode }] of this.faults) if (this.exact || !ofNode) this.faults.delete(key);
    if (this.exact) this.omissions.clear();
    this.nodes.begin(this.exact);
    read(this);

    const { released, ...nodes } = this.nodes.end();
    const update = {
      ...{ fresh, ...this.draft, ...nodes },
      released: [...released, ...this.releaseUnused()],
      page: this.ifChanged('page', page),
      settings: this.ifChanged('settings', this.draft.settings),
      camera: this.ifChanged('camera', this.draft.camera),
      lights: this.ifChanged('lights', [...this.lights.values()]),
      faults: this.ifChanged('faults', this.listFaults()),
    };
    const images = (await Promise.all(this.encodings.splice(0))).flat();
    return { ...update, images, omitted: this.ifChanged('omitted', this.listOmissions()) };
  }

  settings(fields: Fields): void {
    this.draft.settings = fields;
  }

  camera(state: CameraState): void {
    this.draft.camera = state;
  }

  light(owner: object, state: LightState): void {
    this.lights.set(owner, { ...state, handle: this.earlierLights.get(owner)?.handle ?? ++this.lastHandle });
  }

  /** Give parents before their children, each with its world matrix. `describe` is not called in every pass. */
  node<Owner extends object>(
    owner: Owner,
    parent: Handle,
    world: ArrayLike<number>,
    describe: Describe<Owner>,
  ): Handle {
    return this.nodes.visit(owner, -1, parent, world, describe);
  }

  /** `matrices` holds sixteen numbers for each instance, in the parent's space. */
  instance<Owner extends object>(
    owner: Owner,
    index: number,
    parent: Handle,
    matrices: ArrayLike<number>,
    describe: Describe<Owner>,
  ): void {
    this.nodes.visit(owner, index, parent, matrices, describe);
  }

  /** `read` is called when `version` has changed. It must return arrays of its own, not the page's. */
  geometry(owner: object, version: string | number, read: () => Geometry): Handle {
    const known = this.geometries.get(owner);
    if (known?.version === version) return known.handle;
    const started = performance.now();
    if (known && !this.exact && started < (known.restsUntil ?? 0)) return known.handle;
    const handle = known?.handle ?? ++this.lastHandle;
    const geometry = { ...read(), handle };
    this.draft.geometries.push(geometry);
    this.triangles += geometry.indices.length / 3;
    if (this.triangles > MAX_TRIANGLES)
      throw new Error(`The scene is past the limit of ${MAX_TRIANGLES.toLocaleString('en')} triangles.`);
    const restsUntil = started + Math.max(MIN_REST_MS, REST_FACTOR * (performance.now() - started));
    this.geometries.set(owner, { handle, version, pass: this.pass, restsUntil });
    return handle;
  }

  /** `read` is called at most once in a pass. */
  material(owner: object, read: () => MaterialState): Handle {
    const known = this.materials.get(owner);
    if (known?.pass === this.pass) return known.handle;
    const [handle, state] = [known?.handle ?? ++this.lastHandle, read()];
    const version = JSON.stringify(state);
    if (version !== known?.version) this.draft.materials.push({ ...state, handle });
    this.materials.set(owner, { handle, version, pass: this.pass });
    return handle;
  }

  /** Each `variant` of an image is read once, so put its size in that, and whatever else changes what is sent. */
  image(owner: object, variant: string, name: string, read: () => ImageReading | Promise<ImageReading>): Handle {
    const variants = this.images.get(owner) ?? new Map<string, Handle>();
    const known = variants.get(variant);
    if (known) return known;
    const handle = ++this.lastHandle;
    this.images.set(owner, variants.set(variant, handle));
    const encode = async (): Promise<Update['images']> => [{ handle, name, bytes: await this.encode(await read()) }];
    this.encodings.push(
      encode().catch(() => {
        this.omit('Textures that the browser lets no script read', name);
        return [];
      }),
    );
    return handle;
  }

  /** `what` starts a sentence, such as "Displacement in a shader". */
  omit(what: string, name = ''): void {
    this.omissions.set(what, (this.omissions.get(what) ?? new Set<string>()).add(name));
  }

  /** `owner` is a light or a node. `ofNode` keeps the fault until the next exact pass, for use while describing a node. */
  fault(code: FaultCode, owner?: object, ofNode = false): void {
    this.faults.set(`${code} ${this.handleOf(owner)}`, { code, owner, ofNode });
  }

  /** A cured fault stays in the list, so that the cure can be taken back. */
  setCured(code: FaultCode, subject: Handle, cured: boolean): void {
    if (cured) this.cured.set(`${code} ${subject}`, { code, subject, cured });
    else this.cured.delete(`${code} ${subject}`);
  }

  /** Undefined if the handle names nothing any more. */
  subject(handle: Handle): Subject | undefined {
    if (handle === 0) return { owner: undefined, index: -1 };
    const light = [...this.lights].find(([, state]) => state.handle === handle);
    return light ? { owner: light[0], index: -1 } : this.nodes.subject(handle);
  }

  private handleOf(owner: object | undefined): Handle {
    return (owner && (this.lights.get(owner)?.handle ?? this.nodes.handleOf(owner))) ?? 0;
  }

  private listFaults(): PageFault[] {
    const found = [...this.faults].flatMap(([key, { code, owner }]) => {
      const subject = this.handleOf(owner);
      return this.cured.has(key) || (owner && !subject) ? [] : [{ code, subject, cured: false }];
    });
    const cured = [...this.cured.values()].filter(({ subject }) => this.subject(subject));
    return [...found, ...cured].sort((a, b) => a.subject - b.subject || a.code.localeCompare(b.code));
  }

  private listOmissions(): string[] {
    return [...this.omissions].map(([what, all]) => {
      const names = [...all].filter(Boolean);
      const rest = names.length > MAX_NAMES_LISTED ? ` and ${names.length - MAX_NAMES_LISTED} more` : '';
      return `${what}${names.length > 0 ? `: ${names.slice(0, MAX_NAMES_LISTED).join(', ')}${rest}` : ''}.`;
    });
  }

  private ifChanged<Value>(key: string, value: Value): Value | undefined {
    const text = JSON.stringify(value);
    if (text === this.texts.get(key)) return undefined;
    this.texts.set(key, text);
    return value;
  }

  private releaseUnused(): Handle[] {
    if (!this.nodes.restructured) return [];
    this.nodes.restructured = false;
    const used = this.nodes.usedHandles();
    return [this.geometries, this.materials].flatMap((table) =>
      [...table].flatMap(([owner, { handle }]) => (!used.has(handle) && table.delete(owner) ? [handle] : [])),
    );
  }
}
