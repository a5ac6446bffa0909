import { describe, expect, test } from 'vitest';
import { materialImages } from '../../scene/material.ts';
import { parseScene } from '../scene/parse.ts';
import { serializeScene } from '../scene/serialize.ts';
import { EXPECTED, hasModels, NO_MODELS, openShared } from './testing/sharedModels.ts';

/** Every other model must load whole. */
const LEFT_OUT = {
  'b3d-desk/IntroDesk.b3d': [/Full-bright/, /Lightmaps/],
  'b3d-level/pocketdimension5.b3d': [/Full-bright/, /Lightmaps/],
  'lights-chair-room/MixedLightingExample.gltf': [/KHR_materials_sheen and KHR_materials_variants/],
  'town-webp/town_model.gltf': [/OMI_physics_body/],
  'primitive-modes/MeshPrimitiveModes.gltf': [/points and lines/],
};

describe.skipIf(!hasModels)(hasModels ? 'the shared models' : NO_MODELS, () => {
  test('include all that have something left out', () => {
    expect(Object.keys(EXPECTED)).toEqual(expect.arrayContaining(Object.keys(LEFT_OUT)));
  });

  test.each(Object.entries(EXPECTED))('%s keeps its lights and textures, and can be saved', async (path, expected) => {
    const opened = await openShared(path);
    const { scene } = opened;
    for (const [type, count] of Object.entries(expected.lightTypes ?? {})) {
      expect(scene.lights.filter((light) => light.type === type)).toHaveLength(count);
    }
    const images = scene.entities.flatMap((entity) =>
      [entity.material, ...entity.extraMaterials].flatMap(materialImages),
    );
    expect(images.map((image) => scene.assets[image].name)).toEqual(
      expect.arrayContaining(expected.texturesNamed ?? []),
    );
    expect(opened.warnings).toEqual((LEFT_OUT[path] ?? []).map((pattern) => expect.stringMatching(pattern)));

    const reopened = parseScene(serializeScene(scene));
    expect(reopened.warnings).toEqual([]);
    expect({ ...reopened.scene, assets: null }).toEqual({ ...scene, assets: null });
  });
});
