import { withLight } from '../../../scene/lights.ts';
import type { Light, Scene } from '../../../scene/schema.ts';
import type { PlayCanvasLighting, PlayCanvasShadow } from './settings.ts';

export function changedLight(light: Light, changes: Partial<PlayCanvasShadow>): Light {
  return { ...light, shadows: { ...light.shadows, playcanvas: { ...light.shadows.playcanvas, ...changes } } };
}

export function withShadow(scene: Scene, id: string, changes: Partial<PlayCanvasShadow>): Scene {
  return withLight(scene, id, (light) => changedLight(light, changes));
}

export function withLighting(scene: Scene, changes: Partial<PlayCanvasLighting>): Scene {
  return { ...scene, settings: { ...scene.settings, playcanvas: { ...scene.settings.playcanvas, ...changes } } };
}
