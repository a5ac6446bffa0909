import { dequal } from 'dequal';
import { stable } from '../../cache/cached.ts';
import { displayName } from '../../scene/fields.ts';
import { Ledger } from '../../shadows/ledger.ts';
import type { Framing, MapSize, Plan, ShadowScene, ShadowTexture, ShadowView, ViewPlace } from '../../shadows/plan.ts';
import { MIB } from '../../shadows/plan.ts';
import { fitViews, sourceLights } from '../../shadows/planner.ts';
import type { FittedSource } from '../../shadows/rules/shadowRules.ts';
import { formatMapSize } from '../../text/format.ts';
import { DEPTH_FORMAT } from '../device/layouts.ts';
import type { Services } from '../device/services.ts';
import { watchAllocation } from '../device/tasks.ts';
import type { LayerReport, SourceReport } from '../report.ts';
import { SpareMaps } from './spareMaps.ts';
import { StillMaps } from './stillMaps.ts';

/** One of the plan's textures, on the GPU. */
export interface DepthTexture {
  texture: GPUTexture;
  /** The texture's own, which are slow to ask it for. */
  width: number;
  height: number;
  /** For sampling, and one view of each layer for drawing. */
  array: GPUTextureView;
  targets: GPUTextureView[];
  /** The device has accepted it. Until then it is not drawn to, since a refused texture would spoil the whole frame. */
  confirmed: boolean;
  /** The layers that have been cleared. A new one holds depth 0, which would shadow everything. */
  cleared: Set<number>;
  /** The views that it holds now, by light. */
  contents: Map<string, LayerReport[]>;
}

/** A planned source, with what the GPU holds for it. One with no map has no views. */
export interface Source extends FittedSource {
  index: number;
  /** Its texture in the plan, and that texture's place among the depth arrays. */
  textureId: string;
  slot: number;
  map: DepthTexture | undefined;
}

/** All shadow depth memory outside the budget is held to 64 MiB. The rest of that is for the neutral map and for exports. */
const MAX_CACHED_BYTES = 48 * MIB;

/** The depth textures behind the ledger, and those that are cached beside it. */
export class ShadowMaps {
  readonly ledger = new Ledger<DepthTexture>({
    create: (planned) => this.spares.take(planned) ?? this.allocate(planned),
    destroy: (map) => this.spares.give(map),
  });
  readonly still: StillMaps;
  private readonly spares: SpareMaps;
  private readonly keepSources = stable<Source[]>(
    (a, b) => a.length === b.length && a.every((source, i) => sameSource(source, b[i])),
  );
  private readonly services: Services;

  constructor(services: Services) {
    this.services = services;
    // A software adapter's frames are too slow for either cache to show.
    const room = (): number => (services.software ? 0 : MAX_CACHED_BYTES - this.cachedBytes);
    this.still = new StillMaps(services, room);
    this.spares = new SpareMaps(room);
  }

  get cachedBytes(): number {
    return this.still.bytes + this.spares.bytes;
  }

  /** Starts a frame: moves the textures toward the plan. */
  reconcile(plan: Plan, frame: number, holdFrames?: number): void {
    this.ledger.reconcile(plan, frame, holdFrames);
    this.spares.keepFor(plan.textures);
  }

  /** By source index. A texture that the device gave smaller than planned has its views fitted again. */
  sources(scene: ShadowScene, plan: Plan, framing: Framing): Source[] {
    const sources = sourceLights(scene, plan).map((light, index): Source => {
      const places = plan.places[index];
      const textureId = places[0].texture;
      const slot = plan.textures.findIndex(({ id }) => id === textureId);
      const map = this.ledger.mapOf(textureId)?.resource;
      const scale = (map?.width ?? 0) / plan.textures[slot].width;
      const views =
        scale === 1 ? plan.views[index] : map ? fitViews(scene, light, scalePlaces(places, scale), framing) : [];
      return { light, index, textureId, slot, map, views };
    });
    return this.keepSources(sources);
  }

  stateOf({ textureId }: Source): SourceReport['state'] {
    const state = this.ledger.mapOf(textureId)?.state;
    if (state && state !== 'retiring') return state;
    return this.ledger.isWaiting(textureId) ? 'waiting' : 'refused';
  }

  report(plan: Plan, source: Source): SourceReport {
    const { light, index, slot, map, views } = source;
    const share = (this.ledger.mapOf(source.textureId)?.bytes ?? 0) / plan.textures[slot].bytes;
    return {
      lightId: light.id,
      slot: index,
      state: this.stateOf(source),
      ...sizeOfViews(views),
      bytes: plan.sources[index].bytes * share,
      views: map?.contents.get(light.id) ?? [],
    };
  }

  warnings(sources: Source[]): string[] {
    return sources
      .filter(({ textureId }) => this.ledger.wasRefused(textureId))
      .map(({ light, map, views }) => {
        const outcome = map ? `it has ${formatMapSize(sizeOfViews(views))} instead` : 'it has no shadow';
        return `The device refused the memory for the planned map of ${displayName(light)}, so ${outcome}.`;
      });
  }

  destroy(): void {
    this.ledger.destroy();
    this.spares.keepFor([]);
    this.still.destroy();
  }

  private allocate({ id, width, height, layers }: ShadowTexture): DepthTexture {
    const { device, tasks } = this.services;
    const { value: map, refusal } = watchAllocation(device, (): DepthTexture => {
      const texture = createDepthArray(device, `shadow map of ${id}`, [width, height, layers]);
      const targets = Array.from({ length: layers }, (_, baseArrayLayer) =>
        texture.createView({ dimension: '2d', baseArrayLayer, arrayLayerCount: 1 }),
      );
      const array = texture.createView({ dimension: '2d-array' });
      return { texture, width, height, array, targets, confirmed: false, cleared: new Set(), contents: new Map() };
    });
    tasks.start(
      refusal.then((error) => {
        if (error) this.ledger.markRefused(map);
        else map.confirmed = true;
      }),
    );
    return map;
  }
}

export function createDepthArray(device: GPUDevice, label: string, size: number[]): GPUTexture {
  const { RENDER_ATTACHMENT, TEXTURE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
  const usage = RENDER_ATTACHMENT | TEXTURE_BINDING | COPY_SRC | COPY_DST;
  return device.createTexture({ label, size, format: DEPTH_FORMAT, usage });
}

export const sizeOfViews = (views: ShadowView[]): MapSize => ({
  resolution: views.at(0)?.viewport.width ?? 0,
  layers: views.length,
});

const sameSource = (a: Source, b: Source): boolean =>
  a.light === b.light &&
  a.slot === b.slot &&
  a.textureId === b.textureId &&
  a.map === b.map &&
  dequal(a.views, b.views);

function scalePlaces(places: ViewPlace[], scale: number): ViewPlace[] {
  return places.map((place) => {
    const { x, y, width, height } = place.viewport;
    const [left, top, across, down] = [x, y, width, height].map((texels) => Math.floor(texels * scale));
    return { ...place, viewport: { x: left, y: top, width: Math.max(across, 1), height: Math.max(down, 1) } };
  });
}
