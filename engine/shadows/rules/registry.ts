import { InputError } from '../../scene/inputError.ts';
import type { Scene } from '../../scene/schema.ts';
import { listNames } from '../../text/format.ts';
import { babylonRules } from './babylon/rules.ts';
import { blitz3dRules } from './blitz3d/rules.ts';
import { playCanvasRules } from './playcanvas/rules.ts';
import type { ShadowRules } from './shadowRules.ts';
import { threeLegacyRules, threeRules } from './three/rules.ts';

const RULES = new Map<string, ShadowRules>([
  ['blitz3d', blitz3dRules],
  ['three', threeRules],
  ['three-legacy', threeLegacyRules],
  ['babylon', babylonRules],
  ['playcanvas', playCanvasRules],
]);

/** Makes `rules` the ones that a scene follows when its `settings.rules` is `name`. */
export function registerRules(name: string, rules: ShadowRules): void {
  RULES.set(name, rules);
}

export function rulesOf({ settings }: Pick<Scene, 'settings'>): ShadowRules {
  const rules = RULES.get(settings.rules);
  if (!rules)
    throw new InputError(
      `There are no shadow rules "${settings.rules}". The rules are ${listNames([...RULES.keys()])}.`,
    );
  return rules;
}

/** Every set of rules, by the name that `settings.rules` gives it. */
export const allRules = (): ReadonlyMap<string, ShadowRules> => RULES;
