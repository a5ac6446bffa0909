import type { Camera, OrthographicCamera } from 'three';
import { nextSurveyTime } from '../branches.ts';
import { cameraState, linearColor } from '../conversions.ts';
import type { CameraState, Handle, NodeState } from '../protocol.ts';
import type { Recorder } from '../recorder.ts';
import { recordBatchedGeometry, recordGeometry } from './geometry.ts';
import { isPunctual, recordLight, usesLegacyLights } from './lights.ts';
import { isUnlit, recordMaterial } from './material.ts';
import { Survey } from './survey.ts';
import {
  type BatchedMesh,
  type Drawn,
  type InstancedMesh,
  type Light,
  type Material,
  type Mesh,
  materialsOf,
  type Node,
  nameOf,
  type Renderer,
  SHADOW_TYPES,
} from './types.ts';

const FIRST_CURRENT_REVISION = 182;
/** The ambient light that stands in for an environment map. */
const ENVIRONMENT_AMBIENT = 0.3;

/** The material of each part of a mesh's geometry. */
export function partMaterials({ material, geometry }: Mesh): (Material | undefined)[] {
  return Array.isArray(material) ? geometry.groups.map(({ materialIndex = 0 }) => material[materialIndex]) : [material];
}

export function readCamera(out: Recorder, camera: Camera): CameraState {
  const { near, far, matrixWorld, projectionMatrix } = camera as OrthographicCamera;
  return cameraState(out, [...matrixWorld.elements], projectionMatrix.elements, near, far);
}

const patchedPrograms = new WeakMap<object, boolean>();

/** A patch to three.js's shader chunks shows only in the compiled programs. */
function hasPatchedFilter(renderer: Renderer): boolean {
  return !!renderer.info?.programs?.some((program) => {
    if (!patchedPrograms.has(program))
      patchedPrograms.set(
        program,
        /\bPCSS\b/.test(renderer.getContext().getShaderSource(program.fragmentShader) ?? ''),
      );
    return patchedPrograms.get(program);
  });
}

function recordSettings(out: Recorder, drawn: Drawn, fills: Light[]): void {
  const { scene, renderer, revision } = drawn;
  const ambient = { r: 0, g: 0, b: 0 };
  const addAmbient = (color: typeof ambient, intensity: number): void => {
    for (const channel of ['r', 'g', 'b'] as const) ambient[channel] += color[channel] * intensity;
  };
  for (const light of fills) {
    const intensity = light.intensity / (usesLegacyLights(drawn) ? 1 : Math.PI);
    if (light.isAmbientLight) addAmbient(light.color, intensity);
    else if (light.groundColor) addAmbient(light.color.clone().lerp(light.groundColor, 0.25), intensity);
    else out.omit('Area lights and light probes, which cast no shadows', nameOf(light));
  }
  if (scene.environment) addAmbient({ r: 1, g: 1, b: 1 }, ENVIRONMENT_AMBIENT * (scene.environmentIntensity ?? 1));
  if (renderer && !renderer.shadowMap.enabled) out.fault('shadows-off');
  else if (renderer?.shadowMap.autoUpdate === false && !renderer.shadowMap.needsUpdate) out.fault('frozen-maps');
  if (renderer && hasPatchedFilter(renderer))
    out.omit('Soft shadows (PCSS) that are patched into three.js’s shaders, as by drei’s SoftShadows');
  if (renderer?.clippingPlanes?.length) out.omit('Clipping planes', 'the renderer');
  const { background } = scene;
  out.settings({
    rules: revision < FIRST_CURRENT_REVISION ? 'three-legacy' : 'three',
    ambient: linearColor(ambient),
    background: background && 'isColor' in background ? linearColor(background) : undefined,
    ...(renderer && {
      toneMapping: renderer.toneMapping === 0 ? 'none' : 'neutral',
      exposure: (renderer.toneMapping !== 0 && renderer.toneMappingExposure) || 1,
      three: { type: SHADOW_TYPES[renderer.shadowMap.type], renderer: renderer.isWebGPURenderer ? 'webgpu' : 'webgl' },
    }),
  });
}

/** Tells the recorder a scene. It is kept between passes, so that its survey and callbacks are. */
export class SceneReader {
  private out!: Recorder;
  private drawn!: Drawn;
  private survey: Survey | undefined;
  private dueAt = 0;

  read(out: Recorder, drawn: Drawn): void {
    Object.assign(this, { out, drawn });
    const { scene, camera } = drawn;
    const now = performance.now();
    if (this.survey?.scene !== scene || out.exact || now > this.dueAt) {
      this.survey = new Survey(scene);
      this.dueAt = nextSurveyTime(now);
    }
    const { survey } = this;
    const { nodes, parents, worlds, instanced } = survey;
    const handles = new Uint32Array(nodes.length);
    for (let i = 0; i < nodes.length; i++) {
      handles[i] = out.node(nodes[i], parents[i] < 0 ? 0 : handles[parents[i]], worlds[i], this.describe);
      if (instanced[i]) this.visitInstances(nodes[i] as Mesh, handles[i]);
    }
    const fills: Light[] = [];
    for (const light of survey.lights) {
      const shown = survey.isShown(light) && this.isInLayers(light);
      if (isPunctual(light)) recordLight(out, drawn, light, shown);
      else if (shown) fills.push(light);
    }
    for (const node of survey.otherCasters)
      if (survey.isShown(node)) out.omit('Lines, points and sprites that cast', nameOf(node));
    if (camera) out.camera(readCamera(out, camera));
    recordSettings(out, drawn, fills);
  }

  private visitInstances(mesh: Mesh, handle: Handle): void {
    const { out, describe } = this;
    if (mesh.isInstancedMesh) {
      const { count, instanceMatrix, morphTexture } = mesh as InstancedMesh;
      if (morphTexture) out.omit('Morph weights for each instance', nameOf(mesh));
      for (let i = 0; i < Math.min(count, instanceMatrix.count); i++)
        out.instance(mesh, i, handle, instanceMatrix.array, describe);
      return;
    }
    const { _instanceInfo: instances, _matricesTexture: texture } = mesh as BatchedMesh;
    if (!instances) out.omit('A BatchedMesh from before three.js 0.170', nameOf(mesh));
    instances?.forEach(({ active }, i) => {
      if (active) out.instance(mesh, i, handle, texture.image.data as Float32Array, describe);
    });
  }

  private isInLayers(node: Node): boolean {
    return this.drawn.camera?.layers.test(node.layers) ?? true;
  }

  private readonly describe = (node: Node, index: number): NodeState => {
    const { out } = this;
    const { name, type, visible, castShadow: castShadows, receiveShadow: receiveShadows } = node;
    const state: NodeState = { name, type, visible, castShadows, receiveShadows, geometry: 0, materials: [] };
    if (!node.isMesh || !this.isInLayers(node)) return state;
    const mesh = node as Mesh;
    const hasInstances = node.isInstancedMesh || node.isBatchedMesh;
    if (index < 0) {
      this.noteMesh(mesh);
      if (hasInstances) return { ...state, type: node.isInstancedMesh ? 'InstancedMesh' : 'BatchedMesh' };
    } else Object.assign(state, { name: `${name || 'Instance'} ${index}`, type: 'Instance' });
    const batched = node.isBatchedMesh ? (mesh as BatchedMesh)._instanceInfo?.[index] : undefined;
    state.visible = index < 0 ? visible : (batched?.visible ?? true);
    state.materials = partMaterials(mesh).map((material) =>
      recordMaterial(out, material, !!this.drawn.scene.environment),
    );
    if (state.materials.some(Boolean))
      state.geometry = batched
        ? recordBatchedGeometry(out, mesh as BatchedMesh, batched.geometryIndex)
        : recordGeometry(out, mesh);
    return state;
  };

  private noteMesh(mesh: Mesh): void {
    const { out } = this;
    if (mesh.castShadow && (mesh.customDepthMaterial || mesh.customDistanceMaterial))
      out.omit('Custom depth materials', nameOf(mesh));
    const count = (mesh as { count?: number }).count ?? 1;
    if ('isInstancedBufferGeometry' in mesh.geometry || (!mesh.isInstancedMesh && count > 1))
      out.omit('Instances that a shader places, so one copy stands for them', nameOf(mesh));
    const materials = materialsOf(mesh);
    if (
      materials.length > 0 &&
      materials.every((material) => isUnlit(material) && !material.transparent && !material.isShaderMaterial)
    )
      out.fault('unlit-material', mesh, true);
  }
}
