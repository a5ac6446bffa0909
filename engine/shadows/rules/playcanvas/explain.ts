import type { Light } from '../../../scene/schema.ts';
import { formatMapSize } from '../../../text/format.ts';
import type { Admission, LightVerdict, ShadowScene } from '../../plan.ts';
import { atlasSlots } from './layout.ts';

export function explain(scene: ShadowScene, plan: Admission, verdict: LightVerdict): string {
  const light = scene.lights.find(({ id }) => id === verdict.id) as Light;
  const { atlasSplit, shadowAtlasResolution } = scene.settings.playcanvas;
  const inView = plan.lights.filter(({ rank }, i) => rank && scene.lights[i].type !== 'directional');
  const slots = atlasSlots(atlasSplit, inView.length).length;
  const place = inView.filter(({ rank }) => Number(rank) <= Number(verdict.rank)).length;
  const size = formatMapSize(verdict);

  if (verdict.reason === 'disabled') return 'Switched off: no light and no shadow.';
  if (verdict.reason === 'out-of-view') return 'No shadow: its reach is out of view, so it takes no slot of the atlas.';
  if (verdict.reason === 'no-slot') {
    const made = slots === 1 ? 'one slot' : `${slots} slots`;
    return `No shadow: atlasSplit makes ${made}, and by size on screen this is light ${place} of ${inView.length}.`;
  }
  if (verdict.reason)
    return `No shadow: ${light.shadows.enabled ? 'scene.lighting.shadowsEnabled' : 'its castShadows'} is off.`;
  if (verdict.status === 'reduced')
    return `Reduced to ${size}: the adapter’s textures stop at ${plan.limits.maxTextureDimension2D} texels a side.`;
  if (light.type === 'directional') {
    const map = `a ${light.shadows.playcanvas.shadowResolution}² map of its own`;
    return verdict.layers === 1 ? `Casts shadows with ${map}.` : `Casts shadows with ${size} cascades in ${map}.`;
  }
  const slot = slots === 1 ? 'the whole' : `slot ${place} of ${slots} in the`;
  return `Casts shadows at ${size}, with ${slot} ${shadowAtlasResolution}² atlas.`;
}
