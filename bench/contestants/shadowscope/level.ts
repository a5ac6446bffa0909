import { type Assets, assetReference, createEntity, type MaterialInput } from '../../../engine/index.ts';
import { encodePng } from '../../../node/images.ts';
import type { Level } from '../../stage/level/level.ts';
import { ALPHA_CUTOFF, type LevelMaterial } from '../../stage/level/textures.ts';
import { ORIGIN } from '../../stage/placement.ts';
import { MATERIAL } from '../../stage/setting.ts';
import { addMesh, type Content } from './content.ts';

async function addMaterial(assets: Assets, { image, cutOut }: LevelMaterial): Promise<MaterialInput> {
  const bytes = await encodePng(image);
  const reference = assetReference(bytes);
  assets[reference] = { type: 'image/png', name: 'Texture', bytes };
  return {
    ...MATERIAL,
    type: 'standard',
    color: [1, 1, 1],
    maps: { baseColor: { image: reference } },
    alphaMode: cutOut ? 'mask' : 'opaque',
    alphaCutoff: ALPHA_CUTOFF,
    twoSided: cutOut,
  };
}

/** One entity for each placement: any batching is the engine's own. */
export async function levelContent(level: Level): Promise<Content> {
  const assets: Assets = {};
  const materials = await Promise.all(level.materials.map((material) => addMaterial(assets, material)));
  const entities = level.models.flatMap(({ geometry, material, placements }, model) => {
    const mesh = addMesh(assets, geometry);
    return (placements ?? [ORIGIN]).map(({ position, yaw }, i) =>
      createEntity({ id: `model-${model}-${i}`, mesh, position, rotation: [0, yaw, 0], material: materials[material] }),
    );
  });
  return { entities, assets };
}
