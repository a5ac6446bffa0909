import type { Material, TextureUse } from '../../scene/material.ts';
import type { Scene } from '../../scene/schema.ts';

/** Given a reference to a mesh or an image, returns the one to keep, or null for none. */
export type ReferenceVisitor = (reference: string, kind: 'mesh' | 'image', path: () => string) => string | null;

/** Calls `visit` for every material, with its path in the file. */
export function forEachMaterial(scene: Scene, visit: (material: Material, path: () => string) => void): void {
  scene.entities.forEach((entity, index) => {
    visit(entity.material, () => `entities[${index}].material`);
    entity.extraMaterials.forEach((material, part) => {
      visit(material, () => `entities[${index}].extraMaterials[${part}]`);
    });
  });
}

/** Replaces every mesh and image reference in place, so it is only for a scene that is still being read. */
export function replaceReferences(scene: Scene, visit: ReferenceVisitor): void {
  scene.lights.forEach((light, index) => {
    light.cookie &&= visit(light.cookie, 'image', () => `lights[${index}].cookie`);
  });
  scene.entities.forEach((entity, index) => {
    entity.mesh &&= visit(entity.mesh, 'mesh', () => `entities[${index}].mesh`);
  });
  forEachMaterial(scene, (material, path) => {
    const replace = <Use extends TextureUse>(use: Use, field: string): Use | null => {
      const image = visit(use.image, 'image', () => `${path()}.${field}.image`);
      return image === null ? null : { ...use, image };
    };
    material.layers = material.layers.flatMap((layer, index) => replace(layer, `layers[${index}]`) ?? []);
    for (const name of Object.keys(material.maps) as (keyof Material['maps'])[]) {
      material.maps[name] &&= replace(material.maps[name], `maps.${name}`);
    }
  });
}
