import type { Scene, Settings } from '../scene/schema.ts';
import { allRules } from './rules/registry.ts';

/** Brings every setting that another bounds back into range. A file holds the settings of all rules, in force or not. */
export function constrainSettings(settings: Settings): Settings {
  return [...allRules().values()].reduce((now, rules) => rules.constrain?.(now) ?? now, settings);
}

/** Changes some settings, and with them any that they bound. */
export function withSettings(scene: Scene, changes: Partial<Settings>): Scene {
  return { ...scene, settings: constrainSettings({ ...scene.settings, ...changes }) };
}

type Fields = Record<string, unknown>;

/** The value at a path such as "three.camera.left". */
export function valueAt(owner: unknown, path: string): unknown {
  return path.split('.').reduce((value, key) => (value as Fields | null)?.[key], owner);
}

/** Like `withSettings`, for a setting that the rules' presentation names by its path. */
export function withSettingAt(scene: Scene, path: string, value: unknown): Scene {
  const replace = (owner: unknown, [key, ...rest]: string[]): unknown =>
    key === undefined ? value : { ...(owner as Fields), [key]: replace((owner as Fields)[key], rest) };
  return withSettings(scene, replace(scene.settings, path.split('.')) as Settings);
}
