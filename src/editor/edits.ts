import { type Entity, type Light, type Settings, withSettingAt, withSettings } from '../../engine/index.ts';
import { edit } from './document.ts';

export function editSettings(label: string, changes: Partial<Settings>): void {
  edit(label, (scene) => withSettings(scene, changes));
}

/** Sets a setting that the rules' presentation names. */
export function editSettingAt({ path, label }: { path: string; label: string }, value: unknown): void {
  edit(`Change ${label.replace(/ \(.*/, '').replace(/^./, (first) => first.toLowerCase())}`, (scene) =>
    withSettingAt(scene, path, value),
  );
}

export function editLight(label: string, id: string, change: (light: Light) => Light): void {
  edit(label, (scene) => ({ ...scene, lights: changeById(scene.lights, id, change) }));
}

export function editEntity(label: string, id: string, change: (entity: Entity) => Entity): void {
  edit(label, (scene) => ({ ...scene, entities: changeById(scene.entities, id, change) }));
}

export function changeById<Item extends { id: string }>(
  items: Item[],
  id: string,
  change: (item: Item) => Item,
): Item[] {
  return items.map((item) => (item.id === id ? change(item) : item));
}

/** `base`, or `base-2`, `base-3` and so on. The id is added to `taken`. */
export function claimId(base: string, taken: { has(id: string): boolean; add(id: string): unknown }): string {
  const stem = base.replace(/-\d+$/, '');
  let id = base;
  for (let n = 2; taken.has(id); n++) id = `${stem}-${n}`;
  taken.add(id);
  return id;
}

/** Returns a function that gives `base`, or `base 2`, `base 3` and so on: never one of `names`, and none twice. */
export function nameClaimer(names: Iterable<string>): (base: string) => string {
  const taken = new Set(names);
  const lastNumbers = new Map<string, number>();
  return (base) => {
    let name = base;
    let number = lastNumbers.get(base) ?? 1;
    while (taken.has(name)) name = `${base} ${++number}`;
    lastNumbers.set(base, number);
    taken.add(name);
    return name;
  };
}

/** "spot-light-2" reads "Spot light 2". */
export const titleOf = (id: string): string => id[0].toUpperCase() + id.slice(1).replaceAll('-', ' ');
