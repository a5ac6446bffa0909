import { type FieldGroup, type Light, poseScene, rulesOf, type Scene, type ShownField } from '../../../engine/index.ts';
import { rulesOptions } from '../../editor/rules.ts';
import { labelOf } from './presentation.ts';

// Joins the fields that the rules in force name to those that hold under all rules.

const PICTURE_FIELDS = ['ambient', 'toneMapping', 'exposure', 'background', 'antialias'];

const common = (owner: string, path: string): ShownField => ({ path, label: labelOf(owner, path) });

export function settingGroups(scene: Scene): FieldGroup[] {
  const [first, ...others] = rulesOf(scene).presentation.settingGroups(scene.settings);
  const names = Object.fromEntries(rulesOptions().map(({ value, label }) => [value, label]));
  const fields = [{ ...common('settings', 'rules'), names }, ...(first?.fields ?? []), common('settings', 'budgetMiB')];
  return [
    { title: labelOf('scene', 'settings'), fields },
    ...others,
    { title: 'Picture', fields: PICTURE_FIELDS.map((path) => common('settings', path)) },
  ];
}

export function shadowFields(scene: Scene, light: Light): ShownField[] {
  return [common('shadows', 'enabled'), ...rulesOf(scene).presentation.lightFields(poseScene(scene), light)];
}
