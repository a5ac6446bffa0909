import { RADIANS } from '../math/vectors.ts';
import { assetReference } from '../scene/assets.ts';
import { withFaceNormals } from '../scene/faceNormals.ts';
import { displayName } from '../scene/fields.ts';
import { classicLayers, type Material, type TextureUse } from '../scene/material.ts';
import { encodeMesh } from '../scene/mesh.ts';
import { resolveMesh } from '../scene/primitives.ts';
import { type Entity, partMaterial, type Scene } from '../scene/schema.ts';
import { type Casting, castingFaces } from './casting.ts';
import type { Cause, ProblemPoint } from './problems.ts';
import type { EditRemedy } from './remedy.ts';

/** A little under the angle at which the judge calls a normal bent. */
const MAX_NORMAL_LEAN = 10 * RADIANS;

/** Edits to the receiver or the blocker, which hold under any rules. */
export function entityRemedies(scene: Scene, casting: Casting, cause: Cause, point: ProblemPoint): EditRemedy[] {
  const [receiver, blocker] = [point.receiverId, point.blocker?.id].map((id) =>
    scene.entities.find((entity) => entity.id === id),
  );
  if (receiver && cause === 'receiver-flag')
    return [flagRemedy(receiver, `Let ${displayName(receiver)} receive shadows`, { receiveShadows: true })];
  if (receiver && cause === 'normals') return [faceNormalRemedy(receiver)];
  if (!blocker) return [];

  const name = displayName(blocker);
  const { part = 0, alpha = 1 } = point.blocker ?? {};
  const material = partMaterial(blocker, part);
  const change = (label: string, effect: string, changes: Partial<Material>): EditRemedy[] => [
    { label, effect, apply: (now) => withEntity(now, blocker.id, (entity) => withMaterial(entity, part, changes)) },
  ];
  const lowerCutOff = (): EditRemedy[] => {
    const alphaCutoff = Math.ceil(alpha * 20 - 1.001) / 20;
    if (alphaCutoff <= 0) return [];
    return change(`Lower the cut-off of ${name} to ${alphaCutoff}`, 'It then casts a full shadow here.', {
      alphaCutoff,
    });
  };

  switch (cause) {
    case 'caster-flag':
      return [flagRemedy(blocker, `Let ${name} cast shadows`, { castShadows: true })];
    case 'side':
      if (castingFaces(casting, { ...material, twoSided: true }) !== 'both') return [];
      return change(`Make ${name} two-sided`, 'Its back faces show in the picture too.', { twoSided: true });
    case 'transparent':
      if (casting.blended === 'solid') return [flagRemedy(blocker, `Stop ${name} casting`, { castShadows: false })];
      if (casting.blended === 'none')
        return change(`Make ${name} a cut-out`, 'It is then solid wherever it shows.', { alphaMode: 'mask' });
      return alpha < material.alphaCutoff ? lowerCutOff() : mipRemedy();
    case 'cut-out':
      return mipRemedy();
    case 'cut-off':
      return lowerCutOff();
    default:
      return [];
  }

  function mipRemedy(): EditRemedy[] {
    if (classicLayers(material).every(({ mipmapFilter }) => mipmapFilter === 'none')) return [];
    const sharp = <Use extends TextureUse>(use: Use): Use => ({ ...use, mipmapFilter: 'none' });
    const { layers, maps } = material;
    return change(`Turn off mipmaps for ${name}`, 'It keeps its coverage, but sparkles at a distance.', {
      layers: layers.map(sharp),
      maps: { ...maps, baseColor: maps.baseColor && sharp(maps.baseColor) },
    });
  }
}

function withEntity(scene: Scene, id: string, change: (entity: Entity) => Entity): Scene {
  return { ...scene, entities: scene.entities.map((entity) => (entity.id === id ? change(entity) : entity)) };
}

function withMaterial(entity: Entity, part: number, changes: Partial<Material>): Entity {
  const material = { ...partMaterial(entity, part), ...changes };
  const isExtra = part > 0 && part <= entity.extraMaterials.length;
  return isExtra
    ? { ...entity, extraMaterials: entity.extraMaterials.with(part - 1, material) }
    : { ...entity, material };
}

function flagRemedy({ id }: Entity, label: string, changes: Partial<Entity>): EditRemedy {
  const apply = (scene: Scene): Scene => withEntity(scene, id, (entity) => ({ ...entity, ...changes }));
  return { label, effect: 'This holds for every light.', apply };
}

function faceNormalRemedy(receiver: Entity): EditRemedy {
  const name = displayName(receiver);
  return {
    label: `Straighten the normals of ${name}`,
    effect: 'Its large triangles then look flat.',
    apply(scene) {
      const mesh = resolveMesh(receiver.mesh, scene.assets);
      if (!mesh) return scene;
      const bytes = encodeMesh(withFaceNormals(mesh, MAX_NORMAL_LEAN));
      const reference = assetReference(bytes);
      const assets = { ...scene.assets, [reference]: { type: 'mesh' as const, name, bytes } };
      return withEntity({ ...scene, assets }, receiver.id, (entity) => ({ ...entity, mesh: reference }));
    },
  };
}
