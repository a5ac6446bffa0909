import { Edit, type EditHistory, type Editors, plainEditors } from '../edits.ts';
import type { FaultCode, Step, Write } from '../protocol.ts';
import type { Cure, Subject } from '../stage.ts';
import { lightFields } from './lights.ts';
import { materialFields } from './material.ts';
import { LIGHTING_NAMES, lightingFields, nodeFlags } from './read.ts';
import type { Survey } from './survey.ts';
import { type App, type Camera, type Light, type MeshInstance, type Node, UPDATE } from './types.ts';
import { lightEditors, shadowTypeEditor } from './writeLight.ts';
import { changeMaterial, materialEditors, nodeEditors, pathsTo } from './writeNode.ts';

const LIGHTING = 'app.scene.lighting.';

const lightingEditors = (edit: Edit, { scene: { lighting } }: App): Editors => ({
  ...plainEditors(edit, lighting, 'playcanvas.', LIGHTING, LIGHTING_NAMES),
  'playcanvas.shadowType': shadowTypeEditor(edit, lighting, `${LIGHTING}shadowType`),
  'playcanvas.atlasSplit'(value) {
    const split = Array.isArray(value) ? value.map(Number) : null;
    edit.assign(lighting, `${LIGHTING}atlasSplit`, split, split ? `[${split.join(', ')}]` : undefined);
  },
});

/** In the steps, `this` is the camera's entity. An orthographic camera's planes may have been read from further back. */
const cameraEditors = (edit: Edit, camera: Camera): Editors =>
  camera.nearClip > 0
    ? {
        near: (value) => edit.assign(camera, 'this.camera.nearClip', value),
        far: (value) => edit.assign(camera, 'this.camera.farClip', value),
        fov: (value) => !camera.horizontalFov && edit.assign(camera, 'this.camera.fov', value),
      }
    : {};

export function writePlayCanvas(
  survey: Survey,
  history: EditHistory,
  { target, property, value }: Write,
  { owner, index }: Subject,
): Step[] | null {
  const { app, camera } = survey;
  const write = (subject: object, fields: object, editors: (edit: Edit) => Editors): Step[] | null =>
    history.write(subject, fields, property, value, editors);
  if (target === 'settings')
    return write(app, { playcanvas: lightingFields(app) }, (edit) => lightingEditors(edit, app));
  if (target === 'camera' && camera) return write(camera, {}, (edit) => cameraEditors(edit, camera));
  const [light, node] = [owner as Light, owner as Node | MeshInstance];
  if (!owner || (target === 'light') !== survey.lights.includes(light)) return null;
  if (target === 'light') return write(light, lightFields(survey, light), (edit) => lightEditors(edit, survey, light));
  if (target === 'node') return write(node, nodeFlags(survey, node), (edit) => nodeEditors(edit, survey, node, index));
  const instance = survey.instanceOf(node);
  if (!instance) return null;
  const [{ material }, path] = [instance, `${pathsTo(instance).instance}.material`];
  return write(material, materialFields(material), (edit) => materialEditors(edit, material, path));
}

export function curePlayCanvas(survey: Survey, code: FaultCode, owner: object | undefined): Cure | null {
  const edit = new Edit();
  if (code === 'frozen-maps' && survey.lights.includes(owner as Light))
    edit.assign(owner as Light, 'this.light.shadowUpdateMode', UPDATE.realtime, 'pc.SHADOWUPDATE_REALTIME');
  const instance = code === 'unlit-material' && owner && survey.instanceOf(owner as Node);
  if (instance) {
    const { material } = instance;
    const path = `${pathsTo(instance).instance}.material`;
    changeMaterial(edit, material, path, () => edit.assign(material, `${path}.useLighting`, true));
    if (!nodeFlags(survey, owner as Node).receiveShadows)
      nodeEditors(edit, survey, owner as Node, -1).receiveShadows(true);
  }
  return edit.steps.length > 0 ? { steps: edit.steps, undo: edit.restore } : null;
}
