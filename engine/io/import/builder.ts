import { createSHA256, type IHasher } from 'hash-wasm';
import { type Curve, packCurves } from '../../scene/animation/keyframes.ts';
import { trackFault } from '../../scene/animation/properties.ts';
import type { Clip, Track } from '../../scene/animation/schema.ts';
import { type Asset, type Assets, type RgbaImage, readImageHeader, referenceFromHash } from '../../scene/assets.ts';
import { InputError } from '../../scene/inputError.ts';
import type { Material } from '../../scene/material.ts';
import { encodeMesh } from '../../scene/mesh.ts';
import {
  type Camera,
  createEntity,
  createLight,
  type Entity,
  type Light,
  type LightInput,
  type Scene,
} from '../../scene/schema.ts';
import { fileName } from '../folder.ts';
import { counted, truncateMessages } from '../json/wording.ts';
import { checkLimit, Tally } from '../limits.ts';
import { mergeSurfaces, type Surface, validTriangles } from './geometry.ts';
import type { AlphaRule } from './pixels.ts';
import type { Resources } from './resources.ts';
import { idStem } from './values.ts';

/** The file to import, and where to find the files that it names. */
export interface ModelFile {
  path: string;
  bytes: Uint8Array;
  resources: Resources;
  /** Says what is being done, and how much of the import is finished, from 0 to 1. */
  report(stage: string, fraction: number): void;
}

export interface Part extends Surface {
  material: Material;
}

/** The fields that make an entity draw a mesh. Empty for a mesh with no triangles. */
export type Drawn = Partial<Pick<Entity, 'mesh' | 'material' | 'extraMaterials'>>;

/** One animated field. By default it is an entity's, and linear. A rotation's values are quaternions: x, y, z, w. */
export interface Channel
  extends Curve,
    Pick<Track, 'target' | 'property'>,
    Partial<Pick<Track, 'kind' | 'interpolation'>> {}

const BLANK_ENTITY = createEntity({ id: 'blank' });
const MAX_WARNINGS = 100;

/** Collects what an importer finds, under the limits, along with a list of what had to be left out. */
export class ModelBuilder {
  readonly entities: Entity[] = [];
  readonly lights: Light[] = [];
  readonly cameras: Camera[] = [];
  readonly clips: Clip[] = [];
  readonly assets: Assets = {};
  /** The lights that the file gives no range. */
  readonly unranged = new Set<string>();
  /** Set if the file states its unit. Otherwise it is guessed. */
  metresPerUnit: number | undefined;
  /** Set if the file is our own export, which carries its scene's settings. */
  saved: Pick<Scene, 'settings' | 'fog' | 'notes'> | undefined;
  /** Settings that the file gives, over those that are fitted to it. */
  settings: Partial<Scene['settings']> = {};
  /** Each light's and camera's place in that scene's lists, where the file gives it. */
  readonly savedOrder = new Map<Light | Camera, number | undefined>();

  private readonly notes = new Set<string>();
  private readonly idCounts = new Map<string, number>();
  private readonly images = new Map<string, string | null>();
  private readonly stored = new Tally();
  /** The pixels of the images that have to be converted. */
  private readonly decoded = new Tally();
  private brokenTriangles = 0;
  private readonly sha256: IHasher;

  /** It hashes in WebAssembly, which has to be loaded first but is several times as fast as `assetReference`. */
  static async create(): Promise<ModelBuilder> {
    return new ModelBuilder(await createSHA256());
  }

  private constructor(sha256: IHasher) {
    this.sha256 = sha256;
  }

  warn(sentence: string): void {
    this.notes.add(sentence);
  }

  get warnings(): string[] {
    const all = [...this.notes];
    if (this.brokenTriangles > 0) {
      all.unshift(
        `Left out ${counted(this.brokenTriangles, 'triangle')} with a corner that is missing or out of range.`,
      );
    }
    return truncateMessages(all, MAX_WARNINGS);
  }

  /** Returns its id. Entities share their untouched fields, which keeps a large model small. */
  addEntity(fields: Partial<Entity> & { name: string }): string {
    checkLimit('entities', this.entities.length + 1, 'The model');
    const id = this.uniqueId(fields.name, fields.mesh ? 'mesh' : 'group');
    this.entities.push({ ...BLANK_ENTITY, ...fields, id });
    return id;
  }

  /** For an entity that already has an id, as its children know it. */
  adoptEntity(entity: Entity): void {
    const [stem, count = 1] = entity.id.split('_');
    this.idCounts.set(stem, Math.max(this.idCounts.get(stem) ?? 0, Number(count)));
    this.entities.push(entity);
  }

  /** Returns its id. */
  addLight(fields: Omit<LightInput, 'id'> & { name: string }): string {
    checkLimit('lights', this.lights.length + 1, 'The model');
    const id = this.uniqueId(fields.name, fields.type);
    this.lights.push(createLight({ ...fields, id }));
    if (fields.range === undefined) this.unranged.add(id);
    return id;
  }

  /** Makes an entity's mesh follow these entities, in the order of its inverse bind matrices. */
  setJoints(id: string, joints: string[]): void {
    checkLimit('joints', joints.length, 'The model');
    const entity = this.entities.findLast((each) => each.id === id);
    if (entity) entity.skin = { joints, space: null };
  }

  /** A channel that cannot be played is left out with a warning, and so is a clip with no other. */
  addClip(givenName: string, channels: readonly Channel[]): void {
    checkLimit('clips', this.clips.length + 1, 'The model');
    const name = givenName || `Clip ${this.clips.length + 1}`;
    const sound = channels.flatMap(({ kind = 'entity', interpolation = 'linear', target, property, times, values }) => {
      this.stored.add('tracks');
      this.stored.add('keyNumbers', times.length + values.length);
      const track = { kind, target, property, interpolation };
      const fault = trackFault(track, { times, values });
      if (fault) this.warn(`Left out the ${property} of "${target}" from the clip "${name}": it ${fault}.`);
      return fault ? [] : [{ track, times, values }];
    });
    if (sound.length === 0) {
      this.warn(`Left out the clip "${name}": it moves nothing that is here.`);
      return;
    }
    const { bytes, places } = packCurves(sound);
    this.clips.push({
      id: this.uniqueId(name, 'clip'),
      name,
      model: '',
      active: this.clips.length === 0,
      keyframes: this.addAsset({ type: 'keyframes', name, bytes }),
      tracks: sound.map(({ track }, i) => ({ ...track, times: [], values: [], stored: places[i], origin: [] })),
    });
  }

  /** With `inverseBinds`, sixteen numbers a joint, the mesh is skinned: give its entity `setJoints`. */
  addMesh(name: string, parts: readonly Part[], inverseBinds?: ArrayLike<number>): Drawn {
    for (const { indices } of parts) this.stored.add('triangles', Math.floor(indices.length / 3));
    const valid = parts.flatMap((part) => {
      const indices = validTriangles(part);
      this.brokenTriangles += Math.floor(part.indices.length / 3) - indices.length / 3;
      return indices.length > 0 ? [{ ...part, indices }] : [];
    });
    if (valid.length === 0) return {};
    const [material, ...extraMaterials] = valid.map((part) => part.material);
    const mesh = mergeSurfaces(valid, inverseBinds);
    this.stored.add('vertices', mesh.positions.length / 3);
    return { mesh: this.addAsset({ type: 'mesh', name, bytes: encodeMesh(mesh) }), material, extraMaterials };
  }

  /** The asset for the image that `reference` names in the file at `from`; or null, with a warning. */
  async addImageFile(resources: Resources, reference: string, from: string, rule?: AlphaRule): Promise<string | null> {
    const path = await this.loadOrWarn(`the texture "${reference}"`, () => resources.find(reference, from));
    if (path === null) return null;
    const key = `${rule} ${path}`;
    if (!this.images.has(key))
      this.images.set(key, await this.addImage(fileName(path), () => resources.read(path), rule));
    return this.images.get(key) ?? null;
  }

  /** The asset for an image, which becomes a PNG if browsers cannot show it as it is; or null, with a warning. */
  async addImage(name: string, read: () => Promise<Uint8Array>, rule?: AlphaRule): Promise<string | null> {
    const asset = await this.loadOrWarn(`the texture "${name}"`, async (): Promise<Asset> => {
      const bytes = await read();
      const header = readImageHeader(bytes);
      if (header) checkLimit('imageSide', Math.max(header.width, header.height), 'it');
      if (header && !rule) return { type: header.type, name, bytes };
      const { transcodeToPng } = await import('./pixels.ts');
      return { type: 'image/png', name, bytes: await transcodeToPng(bytes, name, this.decoded, rule) };
    });
    return asset && this.addAsset(asset);
  }

  /** The pixels of an image that has been added. Throws an `InputError` whose message is the reason. */
  async pixelsOf(reference: string): Promise<RgbaImage> {
    const { bytes, name } = this.assets[reference];
    return (await import('./pixels.ts')).readPixels(bytes, name, this.decoded);
  }

  async addPixels(name: string, image: RgbaImage): Promise<string> {
    return this.addAsset({ type: 'image/png', name, bytes: (await import('./pixels.ts')).toPng(image) });
  }

  /** Turns bad input in one part of a model into a warning and a null, so that the rest still loads. */
  async loadOrWarn<Result>(what: string, load: () => Promise<Result>): Promise<Result | null> {
    try {
      return await load();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.warn(`Left out ${what}: ${error.message.replace(/\.$/, '')}.`);
      return null;
    }
  }

  private addAsset(asset: Asset): string {
    this.stored.add('unpackedBytes', asset.bytes.length);
    const reference = referenceFromHash(this.sha256.init().update(asset.bytes).digest());
    this.assets[reference] ??= asset;
    return reference;
  }

  /** An id that can be typed on a command line: "Desk Lamp" is desk-lamp, and a second one desk-lamp_2. */
  private uniqueId(name: string, fallback: string): string {
    const stem = idStem(name, fallback);
    const count = (this.idCounts.get(stem) ?? 0) + 1;
    this.idCounts.set(stem, count);
    return count === 1 ? stem : `${stem}_${count}`;
  }
}
