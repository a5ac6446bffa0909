import type * as THREE from 'three';
import type { CSM } from 'three/addons/csm/CSM.js';

// The page has its own three.js, of any release and perhaps minified, so its objects are told apart by their flags.

type Flags<Names extends string> = { [Name in Names as `is${Name}`]?: boolean };

export type Renderer = THREE.WebGLRenderer &
  Flags<'WebGPURenderer'> & {
    /** Before 0.152. */
    outputEncoding?: number;
    /** From 0.150 to 0.164, and before 0.150. */
    _useLegacyLights?: boolean;
    physicallyCorrectLights?: boolean;
    _nodes?: { nodeFrame: { update(): void } };
  };

export type Node = THREE.Object3D &
  Flags<'Mesh' | 'InstancedMesh' | 'BatchedMesh' | 'Light' | 'Camera' | 'Line' | 'Points' | 'Sprite' | 'Scene'> & {
    __r3f?: { root?: { getState(): { invalidate(): void } } };
  };

export type Material = THREE.Material &
  Partial<Omit<THREE.MeshPhysicalMaterial, keyof THREE.Material>> &
  Flags<
    'MeshStandardMaterial' | 'MeshStandardNodeMaterial' | 'ShadowMaterial' | 'ShadowNodeMaterial' | 'ShaderMaterial'
  > &
  Partial<Record<'positionNode' | 'vertexNode' | 'castShadowPositionNode' | 'opacityNode' | 'maskNode', unknown>> & {
    lights?: boolean;
    defines?: Record<string, unknown>;
  };

export type Mesh = THREE.Mesh<THREE.BufferGeometry, Material | Material[]> &
  Node &
  Partial<Pick<THREE.SkinnedMesh, 'isSkinnedMesh' | 'skeleton' | 'bindMatrix' | 'bindMatrixInverse'>>;

export type InstancedMesh = Mesh & Pick<THREE.InstancedMesh, 'count' | 'instanceMatrix' | 'morphTexture'>;

export type BatchedMesh = Mesh & {
  _matricesTexture: THREE.DataTexture;
  _instanceInfo?: { active: boolean; visible: boolean; geometryIndex: number }[];
  _geometryInfo?: { start: number; count: number; vertexStart: number; vertexCount: number }[];
};

/** What the CSM add-on and its WebGPU counterpart have in common. */
export type Cascades = Pick<CSM, 'cascades' | 'maxFar' | 'mode' | 'fade' | 'lightMargin' | 'updateFrustums'> &
  Partial<Pick<CSM, 'lightDirection' | 'shadowMapSize' | 'lightNear' | 'lightFar'>> & { lights: Light[] };

export type ShadowCamera = THREE.OrthographicCamera & Flags<'PerspectiveCamera'>;

export type Shadow = THREE.LightShadow<ShadowCamera> &
  Partial<Pick<THREE.SpotLightShadow, 'focus' | 'aspect'>> & { shadowNode?: Cascades; filterNode?: unknown };

export type Light = THREE.Light &
  Node &
  Flags<'DirectionalLight' | 'SpotLight' | 'PointLight' | 'SunLight' | 'AmbientLight' | 'HemisphereLight'> &
  Partial<Pick<THREE.SpotLight, 'target' | 'distance' | 'decay' | 'angle' | 'penumbra' | 'map'>> & {
    shadow: Shadow;
    groundColor?: THREE.Color;
  };

/** A scene as a renderer draws it. A `toJSON()` file has no renderer, and may have no camera. */
export interface Drawn {
  scene: THREE.Scene;
  camera?: THREE.Camera;
  renderer?: Renderer;
  revision: number;
  /** Every CSM that the page has made. */
  cascades: ReadonlySet<Cascades>;
}

export const SIDES = ['front', 'back', 'both'] as const;
export const SIDE_NAMES = ['THREE.FrontSide', 'THREE.BackSide', 'THREE.DoubleSide'];
export const SHADOW_TYPES = ['basic', 'pcf', 'pcf-soft', 'vsm'] as const;
export const SHADOW_TYPE_NAMES = ['BasicShadowMap', 'PCFShadowMap', 'PCFSoftShadowMap', 'VSMShadowMap'];

export const nameOf = ({ name, type }: { name: string; type: string }): string => name || type;
export const materialsOf = ({ material }: Partial<Mesh>): Material[] => [material ?? []].flat().filter(Boolean);

export function forEachMaterial(scene: THREE.Scene, visit: (material: Material) => void): void {
  scene.traverse((node) => materialsOf(node as Mesh).forEach(visit));
}
