import { nextSurveyTime } from '../branches.ts';
import { cameraState, clamp, linearColor } from '../conversions.ts';
import { pick } from '../edits.ts';
import type { CameraState, Fields, Handle, NodeState } from '../protocol.ts';
import type { Recorder } from '../recorder.ts';
import { instanceMatrices, recordGeometry } from './geometry.ts';
import { recordLight, surveyLights } from './lights.ts';
import { isUnlit, recordMaterial } from './material.ts';
import { componentOf, isInstance, Survey } from './survey.ts';
import {
  type App,
  type Camera,
  flagName,
  GAMMA,
  type MeshInstance,
  NO_TONE_MAPPING,
  type Node,
  SHADOW_TYPES,
} from './types.ts';

/** The ambient light that stands in for an environment map. */
const ENVIRONMENT_AMBIENT = 0.3;

export const LIGHTING_NAMES = ['shadowsEnabled', 'shadowAtlasResolution'];

/** `settings.playcanvas`. */
export const lightingFields = ({ scene: { lighting } }: App): Fields => ({
  ...pick(lighting, LIGHTING_NAMES),
  ...{ shadowType: SHADOW_TYPES[lighting.shadowType], atlasSplit: lighting.atlasSplit && [...lighting.atlasSplit] },
});

/** A node's own flag, whatever its ancestors' are. */
export const isEnabled = (node: Node): boolean => Reflect.get(node, '_enabled');

export function nodeFlags(
  survey: Survey,
  owner: Node | MeshInstance,
): Omit<NodeState, 'name' | 'type' | 'geometry' | 'materials'> {
  const instance = survey.instanceOf(owner);
  // A mesh instance that is not in the scene is in no layer, which says nothing of whether it would cast.
  const isListed = !!instance && (survey.castsIn.has(instance) || !survey.drawnIn.has(instance));
  return {
    visible: isInstance(owner) ? owner.visible : isEnabled(owner),
    castShadows: isListed && instance[flagName(instance, 'castShadows')],
    receiveShadows: !!instance?.[flagName(instance, 'receiveShadows')],
  };
}

function readCamera(out: Recorder, app: App, camera: Camera): CameraState {
  const { entity, projectionMatrix, nearClip, farClip } = camera;
  for (const other of app.scene.layers.cameras) if (other !== camera) out.omit('Other cameras', other.entity.name);
  // A camera's scale plays no part in its view.
  const unit = entity.getPosition().clone().set(1, 1, 1);
  const { data } = projectionMatrix.clone().setTRS(entity.getPosition(), entity.getRotation(), unit);
  return cameraState(out, [...data], projectionMatrix.data, nearClip, farClip);
}

function recordSettings(out: Recorder, { app, camera }: Survey): void {
  const { scene } = app;
  if (!scene.clusteredLightingEnabled)
    out.omit('Lighting that is not clustered, so spot and omni lights share an atlas here and not in the page');
  const exposure = scene.physicalUnits && camera ? camera.camera.getExposure() : scene.exposure;
  const sky =
    scene.envAtlas || scene.skybox ? ENVIRONMENT_AMBIENT * (scene.physicalUnits ? 1 : scene.skyboxIntensity) : 0;
  out.settings({
    ...{ rules: 'playcanvas', playcanvas: lightingFields(app), exposure: exposure || 1 },
    ambient: linearColor(scene.ambientLight, GAMMA).map((value) => clamp(sky || value)),
    background: camera && linearColor(camera.clearColor, GAMMA),
    toneMapping: (camera?.toneMapping ?? 0) % NO_TONE_MAPPING === 0 ? 'none' : 'neutral',
  });
}

/** Tells the recorder a scene. It is kept between passes, so that its survey and callbacks are. */
export class SceneReader {
  private out!: Recorder;
  private survey: Survey | undefined;
  private dueAt = 0;
  /** For each of the survey's nodes: what places it, and its mesh instance if that has hardware instances. */
  private places: Node[] = [];
  private instanced: (MeshInstance | null | undefined)[] = [];

  read(out: Recorder, app: App): void {
    this.out = out;
    const now = performance.now();
    if (!this.survey || out.exact || now > this.dueAt) {
      const made = new Survey(app, out);
      surveyLights(out, made);
      this.survey = made;
      this.places = made.branches.nodes.map((owner) => (isInstance(owner) ? owner.node : owner));
      this.instanced = made.branches.nodes
        .map((owner) => made.instanceOf(owner))
        .map((each) => each?.instancingData && each);
      this.dueAt = nextSurveyTime(now);
    }
    const { survey } = this;
    const { nodes, parents } = survey.branches;
    const handles: Handle[] = [];
    nodes.forEach((owner, i) => {
      const { data } = this.places[i].getWorldTransform();
      handles[i] = out.node(owner, parents[i] < 0 ? 0 : handles[parents[i]], data, this.describe);
      const instance = this.instanced[i];
      const matrices = instance && instanceMatrices(instance);
      if (!matrices) return;
      for (let index = 0; index < Math.min(instance.instancingCount, matrices.length / 16); index++)
        out.instance(owner, index, handles[i], matrices, this.describe);
    });
    for (const light of survey.lights) if (light.entity.light === light) recordLight(out, survey, light);
    if (survey.camera?.entity.camera) out.camera(readCamera(out, app, survey.camera));
    recordSettings(out, survey);
  }

  private readonly describe = (owner: Node | MeshInstance, index: number): NodeState => {
    const { out } = this;
    const survey = this.survey as Survey;
    const instance = survey.instanceOf(owner);
    // The code for a mesh instance finds its node by this name.
    const { name } = isInstance(owner) ? owner.node : owner;
    const type = isInstance(owner) ? 'MeshInstance' : 'Entity';
    const state: NodeState = { name, type, ...nodeFlags(survey, owner), geometry: 0, materials: [] };
    if (index >= 0) Object.assign(state, { name: `${name} ${index}`, type: 'Instance', visible: true });
    if (!instance?.mesh || !instance.material || (!instance.visible && !isInstance(owner))) return state;
    if (!survey.drawnIn.has(instance)) {
      if (survey.castsIn.has(instance)) out.omit('Casters that the camera does not draw', name);
      // Only what is hidden by its own or an ancestor's flag is kept, to be shown again.
      const made = componentOf(instance);
      if (instance.node.enabled || !made?.holder[made.kind]?.enabled) return state;
    }
    const { material, instancingData } = instance;
    if (index < 0 && material.diffuse && isUnlit(material) && !material.transparent)
      out.fault('unlit-material', owner, true);
    if (instancingData && index < 0) {
      if (!instanceMatrices(instance)) out.omit('Instances that a shader places', name);
      return state;
    }
    if ((instance.shadowCascadeMask ?? 255) !== 255) out.omit('shadowCascadeMask', name);
    state.materials = [recordMaterial(out, instance)];
    if (state.materials[0]) state.geometry = recordGeometry(out, instance);
    return state;
  };
}
