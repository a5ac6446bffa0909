import type { Scene } from 'three';
import { Overrides } from '../overrides.ts';
import type { FaultCode, Step } from '../protocol.ts';
import type { Cure } from '../stage.ts';
import { isShadowCatcher, isUnlit } from './material.ts';
import { type Drawn, forEachMaterial, type Light, type Material, type Mesh } from './types.ts';
import { recompileMaterials } from './write.ts';
import { dropMap } from './writeLight.ts';

/** The link has none of three.js's classes, so it borrows that of a lit material in the scene. */
export function newLitMaterial(scene: Scene): Material | undefined {
  let model: Material | undefined;
  forEachMaterial(scene, (material) => {
    if (!isUnlit(material) && !isShadowCatcher(material) && /^Mesh\w+Material$/.test(material.type)) model ??= material;
  });
  return model && new (model.constructor as new () => Material)();
}

function lightMesh(scene: Scene, mesh: Mesh, changes: Overrides): Step[] | null {
  const lit = newLitMaterial(scene);
  if (!lit || Array.isArray(mesh.material)) return null;
  const { color, map = null, side, alphaTest, vertexColors } = mesh.material;
  Object.assign(lit, { map, side, alphaTest, vertexColors }, color && { color: color.clone() });
  changes.set(mesh, 'material', lit);
  changes.set(mesh, 'receiveShadow', true);
  const kept = ['color', 'map'].filter((key) => Reflect.get(lit, key)).map((key) => `${key}: this.material.${key}`);
  return [
    { path: 'this.material', value: { name: `new THREE.${lit.type}({ ${kept.join(', ')} })` } },
    { path: 'this.receiveShadow', value: true },
  ];
}

function mend(drawn: Drawn, code: FaultCode, owner: object | undefined, changes: Overrides): Step[] | null {
  const { scene, renderer } = drawn;
  if (!renderer) return null;
  const light = owner as Light;
  switch (code) {
    case 'shadows-off':
      changes.onRestore(() => recompileMaterials(drawn));
      changes.set(renderer.shadowMap, 'enabled', true);
      recompileMaterials(drawn);
      return [{ path: 'renderer.shadowMap.enabled', value: true }];
    case 'frozen-maps':
      changes.set(owner ? light.shadow : renderer.shadowMap, 'autoUpdate', true);
      return [{ path: owner ? 'this.shadow.autoUpdate' : 'renderer.shadowMap.autoUpdate', value: true }];
    case 'unlit-material':
      return lightMesh(scene, owner as Mesh, changes);
    case 'target-outside-scene': {
      const { target } = light;
      if (!target) return null;
      changes.set(target, 'matrixWorld', target.matrixWorld.clone());
      changes.onRestore(() => scene.remove(target));
      scene.add(target).updateMatrixWorld();
      return [{ path: 'scene.add', args: [{ name: 'this.target' }] }];
    }
    case 'stale-projection': {
      const { camera } = light.shadow;
      changes.set(camera, 'projectionMatrix', camera.projectionMatrix.clone());
      camera.updateProjectionMatrix();
      return [{ path: 'this.shadow.camera.updateProjectionMatrix', args: [] }];
    }
    case 'stale-map-size':
      changes.set(light.shadow, 'map', null);
      changes.set(light.shadow, 'mapPass', null);
      changes.onRestore(() => dropMap(drawn, light));
      return [
        { path: 'this.shadow.map.dispose', args: [] },
        { path: 'this.shadow.map', value: null },
      ];
  }
}

export function cureThree(drawn: Drawn, code: FaultCode, owner: object | undefined): Cure | null {
  const changes = new Overrides();
  const steps = mend(drawn, code, owner, changes);
  return steps && { steps, undo: changes.restore };
}
