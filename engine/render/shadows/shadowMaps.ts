import { displayName } from '../../scene/fields.ts';
import type { Light, Scene } from '../../scene/schema.ts';
import { Ledger } from '../../shadows/ledger.ts';
import type { MapSize, Plan } from '../../shadows/plan.ts';
import { formatMapSize } from '../../text/format.ts';
import { DEPTH_FORMAT } from '../device/layouts.ts';
import type { Services } from '../device/services.ts';
import { watchAllocation } from '../device/tasks.ts';
import type { LayerReport, SourceReport } from '../report.ts';

/** One source's depth array. */
export interface ShadowMap extends MapSize {
  texture: GPUTexture;
  /** For sampling, and one view of each layer for drawing. */
  array: GPUTextureView;
  targets: GPUTextureView[];
  /** The device has accepted it. Until then it is not drawn to, since a refused texture would spoil the whole frame. */
  confirmed: boolean;
  /** What each layer holds now. */
  drawn: LayerReport[];
}

/** A planned source, in its slot. */
export interface Source {
  light: Light;
  slot: number;
  map: ShadowMap | undefined;
}

/** The depth arrays behind the ledger. */
export class ShadowMaps {
  readonly ledger = new Ledger<ShadowMap>({
    create: (id, size) => this.allocate(id, size),
    destroy: (map) => map.texture.destroy(),
  });
  private readonly services: Services;

  constructor(services: Services) {
    this.services = services;
  }

  sources(scene: Scene, plan: Plan): Source[] {
    return plan.sources.map((verdict, slot) => ({
      light: scene.lights[plan.lights.indexOf(verdict)],
      slot,
      map: this.ledger.mapOf(verdict.id)?.resource,
    }));
  }

  report({ light, slot, map }: Source): SourceReport {
    const entry = this.ledger.mapOf(light.id);
    const absent = this.ledger.isWaiting(light.id) ? 'waiting' : 'refused';
    return {
      lightId: light.id,
      slot,
      state: entry && entry.state !== 'retiring' ? entry.state : absent,
      resolution: entry?.resolution ?? 0,
      layers: entry?.layers ?? 0,
      bytes: entry?.bytes ?? 0,
      views: map?.drawn ?? [],
    };
  }

  warnings(sources: Source[]): string[] {
    return sources
      .filter(({ light }) => this.ledger.wasRefused(light.id))
      .map(({ light, map }) => {
        const outcome = map ? `it has ${formatMapSize(map)} instead` : 'it has no shadow';
        return `The device refused the memory for the planned map of ${displayName(light)}, so ${outcome}.`;
      });
  }

  private allocate(lightId: string, size: MapSize): ShadowMap {
    const { device, tasks } = this.services;
    const { value: map, refusal } = watchAllocation(device, (): ShadowMap => {
      const texture = createDepthArray(device, `shadow map of ${lightId}`, size);
      const targets = Array.from({ length: size.layers }, (_, baseArrayLayer) =>
        texture.createView({ dimension: '2d', baseArrayLayer, arrayLayerCount: 1 }),
      );
      return {
        ...size,
        texture,
        array: texture.createView({ dimension: '2d-array' }),
        targets,
        confirmed: false,
        drawn: [],
      };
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

export function createDepthArray(device: GPUDevice, label: string, { resolution, layers }: MapSize): GPUTexture {
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
  return device.createTexture({ label, size: [resolution, resolution, layers], format: DEPTH_FORMAT, usage });
}
