import { dequal } from 'dequal';
import type { CameraState, Handle, PageFault, Update } from '../../../link/protocol.ts';
import { boundsCentre, isEmptyBounds } from '../../math/bounds.ts';
import { clamp, dot, subtract } from '../../math/vectors.ts';
import { cameraBasis } from '../../scene/camera.ts';
import { SceneGraph } from '../../scene/graph.ts';
import type { CapturedFault, CapturedPage } from '../../scene/page.ts';
import { type Camera, createScene, type Light, type Scene } from '../../scene/schema.ts';
import { listNames } from '../../text/format.ts';
import { checkLimit } from '../limits.ts';
import { Ids } from './ids.ts';
import { toCamera, toLight, toSettings } from './items.ts';
import { PageAssets } from './pageAssets.ts';
import { PageEntities } from './pageEntities.ts';

/** A light or a node, in the page's own terms. `name` is empty if the page gives it none. */
export interface PageObject {
  handle: Handle;
  name: string;
  type: string;
}

const unlessSame = <Value>(old: Value, now: Value): Value => (dequal(old, now) ? old : now);

/** The scene that a page's updates add up to. Make a new one for an update that is `fresh`. */
export class PageMirror {
  scene: Scene = createScene();
  page: Update['page'];
  private readonly assets = new PageAssets();
  private readonly entities = new PageEntities();
  private readonly lightIds = new Ids();
  private lights = new Map<Handle, PageObject & { light: Light }>();
  private camera: CameraState | undefined;
  private targetDistance: number | undefined;
  private faults: PageFault[] = [];
  private omitted: string[] = [];
  private readonly notes = new Set<string>();

  /** Throws an `InputError` for a value that is not valid, or a scene past the limits. `scene` is then as it was. */
  apply(update: Update): Scene {
    const changed = this.assets.apply(update);
    this.entities.apply(update, this.assets, changed);
    if (update.lights) this.applyLights(update.lights);
    this.page = update.page ?? this.page;
    this.camera = update.camera ?? this.camera;
    this.faults = update.faults ?? this.faults;
    this.omitted = update.omitted ?? this.omitted;

    const old = this.scene;
    const hasNewAssets = changed.size + update.nodes.length + update.images.length + update.released.length > 0;
    const scene: Scene = {
      ...old,
      name: this.page?.title || this.page?.url || '',
      entities: this.entities.entities,
      lights: update.lights ? Array.from(this.lights.values(), ({ light }) => light) : old.lights,
      assets: hasNewAssets ? this.assets.assets() : old.assets,
      settings: update.settings ? toSettings(update.settings, this.notes) : old.settings,
    };
    if (update.camera) scene.camera = this.placeCamera(update.camera, scene);
    this.scene = { ...scene, page: unlessSame(old.page, this.describePage()) };
    return this.scene;
  }

  /** What could not be carried, as sentences. */
  omissions(): string[] {
    const { sheared } = this.entities;
    return [
      ...this.omitted,
      ...this.notes,
      ...(sheared.size > 0 ? [`Shear in a matrix: ${listNames([...sheared])}.`] : []),
    ];
  }

  lightObject(id: string): PageObject | undefined {
    return [...this.lights.values()].find(({ light }) => light.id === id);
  }

  lightIdOf(handle: Handle): string | undefined {
    return this.lights.get(handle)?.light.id;
  }

  /** An instance has no flags or material of its own, so the code for those names its parent. */
  nodeObject(id: string): (PageObject & { owner: PageObject }) | undefined {
    const node = this.entities.nodeOf(id);
    const parent = node?.instance ? this.entities.nodeOf(this.entities.idOf(node.parent) ?? '') : undefined;
    return node && { ...node, owner: parent ?? node };
  }

  private applyLights(sent: NonNullable<Update['lights']>): void {
    checkLimit('lights', sent.length, 'The scene');
    const [old, kept] = [this.lights, new Set(sent.map(({ handle }) => handle))];
    for (const [handle, { light }] of old) if (!kept.has(handle)) this.lightIds.free(light.id);
    this.lights = new Map(
      sent.map(({ handle, type, fields }) => {
        const [known, name] = [old.get(handle)?.light, String(fields.name ?? '')];
        const id = known?.id ?? this.lightIds.take(name, type);
        const [, count] = id.split('_');
        const light = toLight(
          id,
          { ...fields, name: name || (count ? `${type} ${count}` : type) },
          this.assets.findImage,
          this.notes,
        );
        return [handle, { handle, name, type, light: unlessSame(known ?? light, light) }];
      }),
    );
  }

  /** The target is put level with the middle of the casters, once. */
  private placeCamera(state: CameraState, scene: Scene): Camera {
    if (this.targetDistance === undefined) {
      const camera = toCamera(state, 1, this.notes);
      const graph = new SceneGraph(scene);
      const bounds = [graph.meshBounds(undefined, ({ castShadows }) => castShadows), graph.meshBounds()].find(
        (box) => !isEmptyBounds(box),
      );
      const depth = bounds ? dot(subtract(boundsCentre(bounds), camera.position), cameraBasis(camera).forward) : 0;
      this.targetDistance =
        depth > 10 * camera.near ? Math.min(depth, camera.far) : clamp(10, 10 * camera.near, camera.far);
    }
    return toCamera(state, this.targetDistance, this.notes);
  }

  private describePage(): CapturedPage | null {
    const stage = this.page?.stages.find(({ id }) => id === this.page?.stage);
    if (!this.page || !stage) return null;
    const { engine, version, fiber, size } = stage;
    const aspect = this.camera?.aspect ?? 1;
    const fits = Math.abs((aspect * size[1]) / size[0] - 1) < 0.005;
    const side = (pixels: number): number => clamp(Math.round(pixels), 1, 65_536);
    return {
      ...{ url: this.page.url, engine, version, fiber, omitted: this.omissions() },
      size: [side(fits ? size[0] : size[1] * aspect), side(size[1])],
      faults: this.faults.flatMap(({ code, subject: handle, cured }): CapturedFault[] => {
        const subject = handle === 0 ? null : (this.lightIdOf(handle) ?? this.entities.idOf(handle));
        return subject === undefined ? [] : [{ id: subject ? `${code}:${subject}` : code, code, subject, cured }];
      }),
    };
  }
}
