import type { Camera, Scene } from '../../engine/index.ts';
import { allRules, type RulesPresentation, rulesOf, type Settings } from '../../engine/index.ts';
import { useScene } from './document.ts';

type RulesName = Settings['rules'];

/** The rules to choose from, each under its engine's name. */
export function rulesOptions(): { value: RulesName; label: string }[] {
  return [...allRules()].map(([name, { presentation }]) => ({ value: name as RulesName, label: presentation.title }));
}

/** Whether a field outside `settings` and `shadows`, given as "owner.field", is read only by rules that are not in force. */
export function isIgnored(scene: Scene, field: string): boolean {
  const readers = [...allRules().values()].filter(({ presentation }) => presentation.otherFields?.includes(field));
  return readers.length > 0 && !readers.includes(rulesOf(scene));
}

/** Whether a camera's shadow gate is off, under rules that have one. */
export const isGated = (scene: Scene, camera: Camera): boolean =>
  !camera.shadows && !isIgnored(scene, 'camera.shadows');

/** What the rules call lighting per vertex, while the scene is lit that way. */
export function perVertexName(scene: Scene): string | undefined {
  const { lightsPerVertex, presentation } = rulesOf(scene);
  return lightsPerVertex(scene.settings) ? presentation.perVertexName : undefined;
}

/** How the open scene's rules are shown. */
export const usePresentation = (): RulesPresentation => useScene((scene) => rulesOf(scene).presentation);
