import { submittedLights } from '../../../scene/lights.ts';
import type { Light } from '../../../scene/schema.ts';
import { formatMapSize } from '../../../text/format.ts';
import type { Admission, LightVerdict, ShadowScene } from '../../plan.ts';
import { isCascaded, type Technique, techniqueOf, texelBytes, usesRedFormat } from './generator.ts';

export const TECHNIQUE_NAMES: Record<Technique, string> = {
  none: 'no filter',
  poisson: 'Poisson sampling',
  pcf1: 'PCF 1 × 1',
  pcf3: 'PCF 3 × 3',
  pcf5: 'PCF 5 × 5',
  pcss16: 'PCSS with 16 taps',
  pcss32: 'PCSS with 32 taps',
  pcss64: 'PCSS with 64 taps',
};

export function explain(scene: ShadowScene, { limits }: Admission, verdict: LightVerdict): string {
  const light = scene.lights.find(({ id }) => id === verdict.id) as Light;
  if (verdict.reason === 'disabled') return 'Switched off: no light and no shadow.';
  if (!verdict.illuminates) {
    const place = submittedLights(scene).indexOf(light) + 1;
    const waste = verdict.reason ? '' : ' Its map is still drawn.';
    return `No light and no shadow: it is light ${place}, and maxSimultaneousLights gives a mesh only the first ${scene.settings.babylon.maxSimultaneousLights}.${waste}`;
  }
  if (verdict.reason) return 'No shadow: this light has no shadow generator.';
  if (verdict.status === 'reduced')
    return `Reduced to ${formatMapSize(verdict)}: the adapter’s textures stop at ${limits.maxTextureDimension2D} texels a side.`;
  const format = `${usesRedFormat(light) ? 'R' : 'RGBA'}${light.shadows.babylon.useFloat32TextureType ? 32 : 16}F`;
  return `Has a ${isCascaded(light) ? 'Cascaded' : ''}ShadowGenerator with ${TECHNIQUE_NAMES[techniqueOf(light)]}: ${format} and depth, ${texelBytes(light)} bytes a texel.`;
}
