import { DEGREES } from '../conversions.ts';
import { Edit, type EditHistory, type Editors } from '../edits.ts';
import type { FaultCode, Step, Write } from '../protocol.ts';
import type { Cure, Subject } from '../stage.ts';
import { isFitLost } from './generator.ts';
import { lightLimit, pageLimit } from './lightLimit.ts';
import { lightFields } from './lights.ts';
import { materialFields } from './material.ts';
import { isShown } from './read.ts';
import { cameraOf, generatorOf, materialsOf, type Survey } from './survey.ts';
import { type Camera, exported, type Light, type Material, type Mesh, type Scene } from './types.ts';
import { GENERATOR } from './writeGenerator.ts';
import { lightEditors, turnMapsOn } from './writeLight.ts';
import { materialEditors, materialPath, nodeEditors, sourcePath } from './writeNode.ts';

function setLightLimit(edit: Edit, survey: Survey, value: number): void {
  const limit = pageLimit(survey, value);
  for (const material of survey.scene.materials as Material[])
    if (material.maxSimultaneousLights) edit.set(material, 'maxSimultaneousLights', limit);
  edit.steps.push({ path: 'for (const material of scene.materials) material.maxSimultaneousLights', value: limit });
}

/** An orthographic camera's planes may have been read from further back. */
const cameraEditors = (edit: Edit, camera: Camera): Editors =>
  camera.mode === 0 || camera.minZ > 0
    ? {
        near: (value) => edit.assign(camera, 'this.minZ', value),
        far: (value) => edit.assign(camera, 'this.maxZ', value),
        fov: (value) => camera.fovMode === 0 && edit.assign(camera, 'this.fov', Number(value) / DEGREES),
      }
    : {};

export function writeBabylon(
  survey: Survey,
  history: EditHistory,
  { target, property, value, part = 0 }: Write,
  { owner, index }: Subject,
): Step[] | null {
  const { scene } = survey;
  const write = (subject: object, fields: object, editors: (edit: Edit) => Editors): Step[] | null =>
    history.write(subject, fields, property, value, editors);
  const camera = cameraOf(scene);
  if (target === 'settings')
    return write(scene, { babylon: { maxSimultaneousLights: lightLimit(survey) } }, (edit) => ({
      'babylon.maxSimultaneousLights': (limit) => setLightLimit(edit, survey, Number(limit)),
    }));
  if (target === 'camera' && camera) return write(camera, {}, (edit) => cameraEditors(edit, camera));
  const [light, mesh] = [owner as Light, owner as Mesh];
  if (!owner || (target === 'light') !== scene.lights.includes(light)) return null;
  if (target === 'light') {
    const isPinned = isFitLost(survey, light, generatorOf(light));
    return write(light, lightFields(survey, light, isPinned), (edit) => lightEditors(edit, survey, light, isPinned));
  }
  if (target === 'node') {
    const fields = { visible: isShown(mesh), castShadows: survey.casters.has(mesh) };
    return write(mesh, fields, (edit) => nodeEditors(edit, survey, mesh, index));
  }
  const material = materialsOf(mesh)[part];
  if (!material) return null;
  const path = materialPath(mesh, part);
  return write(material, materialFields(material, mesh), (edit) => materialEditors(edit, mesh, material, path));
}

export function cureBabylon(scene: Scene, code: FaultCode, owner: object | undefined): Cure | null {
  const edit = new Edit();
  if (code === 'shadows-off') turnMapsOn(edit, scene);
  const map = code === 'frozen-maps' && owner && generatorOf(owner as Light)?.getShadowMap();
  const everyFrame = exported('RenderTargetTexture.REFRESHRATE_RENDER_ONEVERYFRAME');
  if (map) edit.assign(map, `${GENERATOR}getShadowMap().refreshRate`, 1, everyFrame);
  if (code === 'unlit-material' && owner) {
    const mesh = owner as Mesh;
    materialsOf(mesh).forEach((material, part) => {
      for (const key of ['disableLighting', 'unlit'] as const)
        if (material?.[key]) edit.assign(material, `${materialPath(mesh, part)}.${key}`, false);
    });
    if (!mesh.receiveShadows) edit.assign(mesh.sourceMesh ?? mesh, `${sourcePath(mesh)}.receiveShadows`, true);
  }
  return edit.steps.length > 0 ? { steps: edit.steps, undo: edit.restore } : null;
}
