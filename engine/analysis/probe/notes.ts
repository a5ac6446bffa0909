import { Box3, Ray, Vector3 } from 'three';
import { rayStart } from '../../math/frustum.ts';
import type { DrawnFrame } from '../../render/frame/drawnFrame.ts';
import { displayName } from '../../scene/fields.ts';
import type { Entity } from '../../scene/schema.ts';
import { rulesOf } from '../../shadows/rules/registry.ts';
import { formatShare, listNames } from '../../text/format.ts';
import { isLegacy, type Receiver } from './receiver.ts';

/** Whatever makes a pixel more than the plain sum of its lights. */
export function surfaceNotes(drawn: DrawnFrame, receiver: Receiver): string[] {
  const { scene, plan, picture } = drawn;
  const veils = veilsBefore(drawn, receiver);
  const asked = receiver.material.type;
  const mirrorShare = receiver.attributes.highlight[3];
  const opacity = receiver.attributes.shaded[3];
  const original = rulesOf(scene).lightsPerVertex(scene.settings);
  const notes: [boolean, string][] = [
    [original, 'Original mode lights the vertices, so each light’s share is blended from the triangle’s corners.'],
    [
      !original && asked !== receiver.drawn.type,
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
    [
      receiver.material.alphaMode === 'blend' && opacity < 1,
      `It is ${formatShare(opacity)} opaque, and is blended with what lies behind.`,
    ],
    [
      veils.length > 0,
      `${listNames(veils)} may be blended over it: the probe looks through what is too faint to cast.`,
    ],
    [picture.particles, 'Particles may be blended over it.'],
    [picture.fog, 'Fog is added to this colour afterwards.'],
    [
      !!(drawn.view.aids?.headlight || drawn.view.aids?.wireframe),
      'The headlight and the wireframe are in the colour on screen only.',
    ],
    [picture.debugView !== 'lit', 'The picture shows a debug view. These numbers are those of the lit picture.'],
  ];
  return notes.flatMap(([applies, note]) => (applies ? [note] : []));
}

/** The names of the other see-through entities whose boxes lie between the eye and the receiver. */
function veilsBefore({ view, instances }: DrawnFrame, receiver: Receiver): string[] {
  const [point, eye] = [receiver.position, rayStart(view.frustum, receiver.position)].map(
    (place) => new Vector3(...place),
  );
  const toEye = new Ray(point).lookAt(eye);
  const veils = new Set<Entity>();
  for (let index = 0; index < instances.count; index++) {
    const { entity, material, shown, bounds } = instances.at(index);
    if (material.alphaMode !== 'blend' || !shown || entity === receiver.entity) continue;
    const hit = toEye.intersectBox(new Box3(new Vector3(...bounds.min), new Vector3(...bounds.max)), new Vector3());
    if (hit && hit.distanceTo(point) <= eye.distanceTo(point)) veils.add(entity);
  }
  return [...veils].map(displayName);
}
