import { nextSurveyTime } from '../branches.ts';
import { cameraState, clamp, linearColor } from '../conversions.ts';
import type { CameraState, Handle, NodeState } from '../protocol.ts';
import type { Recorder } from '../recorder.ts';
import { recordGeometry } from './geometry.ts';
import { lightLimit } from './lightLimit.ts';
import { DEFAULT_FAR, drawsMaps, recordLight, surveyLights } from './lights.ts';
import { recordMaterial } from './material.ts';
import { convertMatrix, worldSign } from './space.ts';
import { cameraOf, hasGeometry, isPunctual, materialsOf, Survey } from './survey.ts';
import type { Camera, Light, Mesh, Node, Scene } from './types.ts';

/** The ambient light that stands in for an environment map. */
const ENVIRONMENT_AMBIENT = 0.3;

export const hasChildMeshes = (node: Node): boolean => node.getChildMeshes(false, hasGeometry).length > 0;

/** A mesh that is not `isVisible` still shows its children. */
export const isShown = (node: Node): boolean =>
  node.isEnabled(false) && (!hasGeometry(node) || node.isVisible || hasChildMeshes(node));

function readCamera(out: Recorder, scene: Scene, camera: Camera): CameraState {
  const sign = worldSign(scene);
  const matrix = convertMatrix<number[]>([], camera.getWorldMatrix().m, sign, 1);
  // A left-handed camera looks along +Z.
  for (let i = 8; i < 11; i++) matrix[i] *= sign;
  for (const other of scene.activeCameras ?? []) if (other !== camera) out.omit('Other active cameras', other.name);
  return cameraState(out, matrix, camera.getProjectionMatrix().m, camera.minZ, camera.maxZ || DEFAULT_FAR);
}

function recordSettings(out: Recorder, { scene, lights, gammaLit }: Survey, maxSimultaneousLights: number): void {
  const ambient = Array<number>(3).fill(
    scene.environmentTexture ? ENVIRONMENT_AMBIENT * scene.environmentIntensity : 0,
  );
  for (const light of lights) {
    if (isPunctual(light) || !light.isEnabled() || light.isDisposed()) continue;
    if (!light.groundColor) out.omit('Area and clustered lights, which cast no shadows', light.name);
    else {
      const [sky, ground] = [linearColor(light.diffuse), linearColor(light.groundColor)];
      for (let i = 0; i < 3; i++) ambient[i] += 0.5 * (sky[i] + ground[i]) * light.intensity;
    }
  }
  const engine = scene.getEngine();
  if (!drawsMaps(scene)) out.fault('shadows-off');
  if (engine.isWebGPU || engine.useReverseDepthBuffer)
    out.omit('The depth range of WebGPUEngine or of reverse depth, in which a bias comes to another length');
  if (scene.particleSystems.length > 0) out.omit('Particles');
  const { toneMappingEnabled } = scene.imageProcessingConfiguration;
  out.settings({
    ...{
      rules: 'babylon',
      ambient: ambient.map((value) => clamp(value) ** (gammaLit ? 2.2 : 1)),
      babylon: { maxSimultaneousLights },
    },
    ...{ background: linearColor(scene.clearColor, 2.2), toneMapping: toneMappingEnabled ? 'neutral' : 'none' },
  });
}

/** Tells the recorder a scene. It is kept between passes, so that its survey and callbacks are. */
export class SceneReader {
  private out!: Recorder;
  private survey: Survey | undefined;
  private dueAt = 0;
  private pinned = new Set<Light>();
  private limit = 0;
  private camera: Camera | undefined;
  /** For each of the survey's nodes: its converted matrix, and the `updateFlag` of the one that it was made from. */
  private worlds: Float64Array[] = [];
  private flags: number[] = [];
  private instances = new Float32Array();

  read(out: Recorder, scene: Scene): void {
    this.out = out;
    this.camera = cameraOf(scene);
    const now = performance.now();
    if (!this.survey || out.exact || now > this.dueAt) {
      this.survey = new Survey(scene, out);
      this.pinned = surveyLights(out, this.survey);
      this.limit = lightLimit(this.survey, out);
      const all = new Float64Array(16 * this.survey.signs.length);
      this.worlds = this.survey.signs.map((_, i) => all.subarray(16 * i, 16 * i + 16));
      this.flags = [];
      this.dueAt = nextSurveyTime(now);
    }
    const { survey, camera, worlds, flags } = this;
    const sign = worldSign(scene);
    const { nodes, parents } = survey.branches;
    const handles: Handle[] = [];
    nodes.forEach((node, i) => {
      // Asking for a matrix checks the whole chain of parents, and the last frame has already done that.
      const matrix = out.exact ? node.getWorldMatrix() : node._worldMatrix;
      if (matrix.updateFlag !== flags[i]) convertMatrix(worlds[i], matrix.m, sign, survey.signs[i]);
      flags[i] = matrix.updateFlag;
      handles[i] = out.node(node, parents[i] < 0 ? 0 : handles[parents[i]], worlds[i], this.describe);
      if (survey.thin[i]) this.visitThinInstances(node as Mesh, handles[i], survey.signs[i]);
    });
    for (const light of survey.lights)
      if (isPunctual(light) && !light.isDisposed()) recordLight(out, survey, light, this.pinned.has(light));
    if (camera) out.camera(readCamera(out, scene, camera));
    recordSettings(out, survey, this.limit);
  }

  private visitThinInstances(mesh: Mesh, parent: Handle, sign: number): void {
    const { matrixData, instancesCount } = mesh._thinInstanceDataStorage;
    if (!matrixData) {
      this.out.omit('Instances that a shader places', mesh.name);
      return;
    }
    if (this.instances.length < matrixData.length) this.instances = new Float32Array(matrixData.length);
    for (let i = 0; i < instancesCount; i++)
      this.out.instance(mesh, i, parent, convertMatrix(this.instances, matrixData, sign, sign, 16 * i), this.describe);
  }

  private readonly describe = (node: Node, index: number): NodeState => {
    const { out, camera } = this;
    const survey = this.survey as Survey;
    const { name, receiveShadows = false } = node as Mesh;
    const state: NodeState = {
      ...(index < 0
        ? { name: name ?? '', type: node.getClassName(), visible: isShown(node) }
        : { name: `${name} ${index}`, type: 'Thin instance', visible: true }),
      ...{ castShadows: survey.casters.has(node as Mesh), receiveShadows, geometry: 0, materials: [] },
    };
    if (!hasGeometry(node) || node.isDisposed() || (index < 0 && state.visible && !node.isVisible)) return state;
    if (camera && !(camera.layerMask & node.layerMask)) {
      if (state.castShadows) out.omit('Casters that the camera’s layerMask hides', name);
      return state;
    }
    const mesh = (camera ? node.getLOD(camera) : (node.sourceMesh ?? node)) as Mesh | null;
    if (!mesh) return state;
    const materials = materialsOf(mesh);
    const isFlat = materials.every(
      (each) => each && (each.disableLighting || each.unlit) && !each.needAlphaBlendingForMesh(mesh),
    );
    if (index < 0 && isFlat) out.fault('unlit-material', node, true);
    if (index < 0 && node.hasThinInstances) return state;
    if (mesh.getClassName().includes('Line')) {
      if (state.castShadows) out.omit('Wireframes, points, lines and strips', name);
      return state;
    }
    state.receiveShadows = mesh.receiveShadows;
    state.materials = materials.map((material) => recordMaterial(out, material, mesh));
    if (state.materials.some(Boolean)) state.geometry = recordGeometry(out, mesh, survey.signOf(node));
    return state;
  };
}
