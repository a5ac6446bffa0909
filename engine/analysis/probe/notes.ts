import type { DrawnFrame } from '../../gpu/drawnFrame.ts';
import { partMaterial } from '../../scene/schema.ts';
import { isLegacy, type Receiver } from './receiver.ts';
import { formatShare } from './wording.ts';

/** Whatever makes a pixel more than the plain sum of its lights. */
export function surfaceNotes({ scene, plan, prepared, resources }: DrawnFrame, receiver: Receiver): string[] {
  const { batches, batchOfSlot } = resources.world.batching;
  const asked = partMaterial(receiver.entity, batches[batchOfSlot[receiver.instance]].part).type;
  const mirrorShare = receiver.attributes.highlight[3];
  const opacity = receiver.attributes.shaded[3];
  const original = scene.settings.mode === 'original';
  const notes: [boolean, string][] = [
    [original, 'Original mode lights the vertices, so each light’s share is blended from the triangle’s corners.'],
    [
      !original && asked !== receiver.material.type,
      asked === 'standard'
        ? `Its Standard material is drawn as Classic under a limit of ${plan.tier.textureLimit} sampled textures.`
        : 'Its shader is off, missing or does not compile, so it is drawn as Classic.',
    ],
    [
      plan.diagnostics.some(({ code }) => code === 'cookies-omitted'),
      `Cookies are omitted under a limit of ${plan.tier.textureLimit} sampled textures.`,
    ],
    [
      receiver.manifest?.mode === 'raw',
      'A raw shader runs its own light loop, so each share is measured by drawing the pixel with that light alone.',
    ],
    [isLegacy(receiver), 'Its shader has not opted in, so the primary source’s factor darkens every term.'],
    [mirrorShare > 0, `${formatShare(mirrorShare)} of the pixel is a reflection, and mirror views show no shadows.`],
    [receiver.blended && opacity < 1, `It is ${formatShare(opacity)} opaque, and is blended with what lies behind.`],
    [prepared.targets.fog !== undefined, 'Fog is added to this colour afterwards.'],
    [prepared.view !== 'lit', 'The picture shows a debug view. These numbers are those of the lit picture.'],
  ];
  return notes.flatMap(([applies, note]) => (applies ? [note] : []));
}
