import type { Fog, FogExp2 } from 'three';
import { Overrides } from '../overrides.ts';
import type { Rig } from '../stage.ts';
import { newLitMaterial } from './cures.ts';
import { cascadesOf, csmOf, isPunctual, usesLegacyLights } from './lights.ts';
import { isShadowCatcher } from './material.ts';
import { type Drawn, type Light, type Mesh, materialsOf, type Node, type Renderer } from './types.ts';
import { recompileMaterials } from './write.ts';

/** Brings a white matte surface that faces the light to 0.9. */
const INTENSITY = 0.9 * Math.PI;
const SRGB_ENCODING = 3001;

function plainOutput(drawn: Drawn, renderer: Renderer, changes: Overrides): void {
  const { scene } = drawn;
  changes.set(renderer, 'toneMapping', 0);
  if (drawn.revision >= 152) changes.set(renderer, 'outputColorSpace', 'srgb');
  else {
    changes.onRestore(() => recompileMaterials(drawn));
    changes.set(renderer, 'outputEncoding', SRGB_ENCODING);
    recompileMaterials(drawn);
  }
  if ('environmentIntensity' in scene) changes.set(scene, 'environmentIntensity', 0);
  const fog = scene.fog as (Fog & FogExp2) | null;
  if (fog?.isFogExp2) changes.set(fog, 'density', 0);
  else if (fog) changes.set(fog, 'far', 1e30);
}

/** `draw` draws the scene straight to the whole canvas. */
export function rigThree(drawn: Drawn, renderer: Renderer, draw: () => void): Rig {
  const { scene } = drawn;
  const changes = new Overrides();
  plainOutput(drawn, renderer, changes);
  const nodes: Node[] = [];
  scene.traverse((node) => nodes.push(node));
  // A ShadowMaterial shows every light's shadow at once, however dark the light.
  const catchers = (nodes as Mesh[]).filter((mesh) => materialsOf(mesh).some(isShadowCatcher));
  const lit = catchers.length > 0 && newLitMaterial(scene);
  if (lit) {
    for (const mesh of catchers) changes.set(mesh, 'material', lit);
    changes.onRestore(() => lit.dispose());
  }
  for (const light of nodes as Light[]) if (light.isLight) changes.set(light, 'intensity', 0);

  return {
    restore: changes.restore,
    draw(owner, shadows) {
      const forOne = new Overrides();
      const chosen = owner as Light | undefined;
      for (const light of chosen && isPunctual(chosen) ? (csmOf(drawn, chosen)?.lights ?? [chosen]) : []) {
        const color = light.color.clone();
        forOne.onRestore(() => light.color.copy(color));
        light.color.setRGB(1, 1, 1);
        forOne.set(light, 'intensity', INTENSITY / (usesLegacyLights(drawn) ? Math.PI : 1));
        if (light.decay) forOne.set(light, 'decay', 0);
        const hasStrength = 'intensity' in light.shadow;
        for (const { shadow } of hasStrength ? [light, ...(cascadesOf(drawn, light)?.lights ?? [])] : [])
          forOne.set(shadow, 'intensity', shadows ? 1 : 0);
        if (!hasStrength && !shadows) for (const node of nodes) forOne.set(node, 'receiveShadow', false);
      }
      try {
        draw();
      } finally {
        forOne.restore();
      }
    },
  };
}
