// Babylon.js's types, widened to what its releases and subclasses may have. Nothing of the engine is bundled.
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import type { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import type { CascadedShadowGenerator } from '@babylonjs/core/Lights/Shadows/cascadedShadowGenerator.js';
import type { ShadowLight } from '@babylonjs/core/Lights/shadowLight.js';
import type { SpotLight } from '@babylonjs/core/Lights/spotLight.js';
import type { Material as BaseMaterial } from '@babylonjs/core/Materials/material.js';
import type { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import type { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import type { Color3 } from '@babylonjs/core/Maths/math.color.js';
import type { Mesh as BaseMesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';

export type { Effect } from '@babylonjs/core/Materials/effect.js';
export type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
export type { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
export type { Node } from '@babylonjs/core/node.js';
export type { Camera, Scene };

type Extra<Type, Base> = Omit<Type, keyof Base>;

export type Light = ShadowLight &
  Extra<DirectionalLight, ShadowLight> &
  Extra<SpotLight, ShadowLight> &
  Partial<Pick<HemisphericLight, 'groundColor'>>;
export type Generator = CascadedShadowGenerator;
export type GeneratorClass = new (
  mapSize: number,
  light: Light,
  float32?: boolean,
  camera?: Camera | null,
  red?: boolean,
) => Generator;
export type Mesh = BaseMesh & { sourceMesh?: Mesh };
export type Material = BaseMaterial &
  Partial<Pick<StandardMaterial, 'diffuseColor' | 'emissiveColor' | 'emissiveTexture' | 'reflectionTexture'>> &
  Partial<Pick<StandardMaterial, 'disableLighting' | 'maxSimultaneousLights' | 'imageProcessingConfiguration'>> &
  Partial<Pick<PBRMaterial, 'albedoColor' | 'unlit' | 'alphaCutOff' | '_directIntensity'>> & { baseColor?: Color3 };

/** What the global build puts in `window.BABYLON`. */
export interface Library {
  EngineStore?: { Instances: { scenes: Scene[] }[] };
  ShadowGenerator?: GeneratorClass;
  CascadedShadowGenerator?: GeneratorClass;
}

export const globalLibrary = (): Library | undefined => Reflect.get(globalThis as object, 'BABYLON');

/** How the page's code names one of the engine's exports. */
export const exported = (name: string): string => (globalLibrary() ? `BABYLON.${name}` : name);

/** The link has none of Babylon.js's classes. These are the ones that it has seen the page define. */
export const seenClasses: Library = {};
