import { cameraFrustum } from '../../../scene/camera.ts';
import type { Light } from '../../../scene/schema.ts';
import type { Allocation, LightVerdict, OmitReason, PlanLimits, ShadowScene, ViewPlace } from '../../plan.ts';
import { MIB } from '../../plan.ts';
import { type MapRequest, packMaps } from '../common/packing.ts';
import { FILTERS, filterOf } from './filters.ts';
import { atlasSlots, cascadeCount, directionalViews, placeOf, type Square, slotViews } from './layout.ts';
import { screenSize } from './visibility.ts';

/** A light with its part of a texture. */
interface Granted {
  light: Light;
  views: Omit<ViewPlace, 'texture'>[];
  /** The side that each view would have if the adapter's textures were large enough. */
  wanted: number;
  bytes: number;
}

function whyNotCasting({ settings }: ShadowScene, light: Light): OmitReason | null {
  if (!light.enabled) return 'disabled';
  const allowed = light.type === 'directional' || settings.playcanvas.shadowsEnabled;
  return light.shadows.enabled && allowed ? null : 'shadows-off';
}

/** The spot and omni lights that want a slot whenever they are in view. */
export function atlasLights(scene: ShadowScene): Light[] {
  return scene.lights.filter((light) => light.type !== 'directional' && !whyNotCasting(scene, light));
}

/** Those in view, largest on screen first. Ties, as between all that fill the screen, keep their scene order. */
export function rankAtlasLights(scene: ShadowScene, aspect: number): Light[] {
  const camera = cameraFrustum(scene.camera, aspect);
  return atlasLights(scene)
    .flatMap((light) => {
      const size = screenSize(camera, light);
      return size === null ? [] : [{ light, size }];
    })
    .sort((a, b) => b.size - a.size)
    .map(({ light }) => light);
}

/**
 * Each directional light has a map of its own, and the others share the atlas. This is PlayCanvas's first frame: later,
 * a light may keep an earlier slot of the same size, which moves its map and does not change it.
 */
export function admit(scene: ShadowScene, limits: PlanLimits, aspect: number): Allocation {
  const { settings } = scene;
  const grant = (light: Light, asked: number, share: number, layOut: (side: number) => Square[]): Granted => {
    const side = Math.min(asked, limits.maxTextureDimension2D);
    return {
      light,
      views: layOut(side).map((square) => placeOf(square, side)),
      wanted: placeOf(layOut(asked)[0], asked).viewport.width,
      bytes: Math.floor((side * share) ** 2 * filterOf(settings, light).texelBytes),
    };
  };
  const texture = (id: string, asked: number, texelBytes: number, held: Granted[]): MapRequest => {
    const side = Math.min(asked, limits.maxTextureDimension2D);
    const [lightIds, views] = [held.map(({ light }) => light.id), held.map((each) => each.views)];
    return { id, lightIds, views, width: side, height: side, layers: 1, bytes: side ** 2 * texelBytes };
  };

  const suns = scene.lights.filter((light) => light.type === 'directional' && !whyNotCasting(scene, light));
  const granted = suns.map((sun) =>
    grant(sun, sun.shadows.playcanvas.shadowResolution, 1, (side) => directionalViews(sun, side)),
  );
  // A new number of cascades makes a new texture, so that the quarters not in use are empty.
  const requests = suns.map((sun, i) => {
    const id = `${sun.id}, ${cascadeCount(sun)} in a map`;
    return texture(id, sun.shadows.playcanvas.shadowResolution, filterOf(settings, sun).texelBytes, [granted[i]]);
  });

  const { atlasSplit, shadowAtlasResolution, shadowType } = settings.playcanvas;
  const ranked = rankAtlasLights(scene, aspect);
  if (ranked.length > 0) {
    const held = atlasSlots(atlasSplit, ranked.length)
      .slice(0, ranked.length)
      .map((slot, i) => grant(ranked[i], shadowAtlasResolution, slot.side, (side) => slotViews(ranked[i], slot, side)));
    granted.push(...held);
    requests.push(texture('atlas', shadowAtlasResolution, FILTERS[shadowType].texelBytes, held));
  }

  const ranks = new Map([...suns, ...ranked].map((light, i) => [light, i + 1]));
  const lights = scene.lights.map((light) => verdictOf(scene, light, ranks.get(light) ?? null, granted));
  const sources = lights.filter(({ reason }) => !reason).sort((a, b) => Number(a.rank) - Number(b.rank));
  const { textures, places } = packMaps(
    requests,
    sources.map(({ id }) => id),
  );
  return {
    ...{ lights, sources, textures },
    places: places.map((packed, i) => packed.map((place, view) => ({ ...granted[i].views[view], ...place }))),
    budgetBytes: Math.floor(settings.budgetMiB * MIB),
    allocatedBytes: requests.reduce((sum, { bytes }) => sum + bytes, 0),
  };
}

function verdictOf(scene: ShadowScene, light: Light, rank: number | null, granted: Granted[]): LightVerdict {
  const basics = { id: light.id, illuminates: light.enabled, rank };
  const got = rank ? granted[rank - 1] : undefined;
  if (!got) {
    const reason = whyNotCasting(scene, light) ?? (rank ? 'no-slot' : 'out-of-view');
    return { ...basics, status: 'omitted', reason, resolution: 0, layers: 0, bytes: 0, request: null };
  }
  const [resolution, layers] = [got.views[0].viewport.width, got.views.length];
  const status = resolution < got.wanted ? 'reduced' : 'admitted';
  return { ...basics, status, reason: null, resolution, layers, bytes: got.bytes, request: null };
}
