import { sameItems } from '../../cache/equality.ts';
import type { Camera, Entity, Light, Scene } from '../schema.ts';
import type { Field } from './schema.ts';

type Item = Entity | Light | Camera;
type Values = Record<string, number[] | number | boolean>;

/** Tracks and rest values last from frame to frame, and a key that is kept need not be joined and hashed again. */
const keys = new WeakMap<Field, string>();

export function fieldKey(field: Field): string {
  let key = keys.get(field);
  if (key === undefined) {
    key = `${field.kind} ${field.property} ${field.target}`;
    keys.set(field, key);
  }
  return key;
}

/** Where each id was in the last list that had to be searched. Playing keeps the order, so it searches nothing. */
let hints = new Map<string, number>();

/** Reads a scene's fields as lists of numbers, and collects writes to them into a new scene. */
export class SceneFields {
  private readonly scene: Scene;
  private readonly written = new Map<Item, Item>();
  private indices: Map<string, number> | undefined;

  constructor(scene: Scene) {
    this.scene = scene;
  }

  /** As it was before any write. Undefined if the scene lacks the field's owner. */
  read(field: Field): number[] | undefined {
    const owner = this.owners(field).at(0);
    const value = owner && (owner as unknown as Values)[field.property];
    return value === undefined || Array.isArray(value) ? value : [Number(value)];
  }

  write(field: Field, numbers: number[]): void {
    const { property } = field;
    for (const owner of this.owners(field)) {
      const item = this.written.get(owner) ?? owner;
      const before = (item as unknown as Values)[property];
      const value = Array.isArray(before) ? numbers : typeof before === 'boolean' ? numbers[0] >= 0.5 : numbers[0];
      if (Array.isArray(before) ? sameItems(before, numbers) : before === value) continue;
      const copy = { ...item };
      (copy as unknown as Values)[property] = value;
      this.written.set(owner, copy);
    }
  }

  /** It shares everything whose value has not changed. */
  result(): Scene {
    const { scene, written } = this;
    if (written.size === 0) return scene;
    const latest = <Kind extends Item>(item: Kind): Kind => (written.get(item) as Kind) ?? item;
    const list = <Kind extends Item>(items: Kind[]): Kind[] =>
      items.some((item) => written.has(item)) ? items.map(latest) : items;
    let { entities } = scene;
    for (const item of written.values()) {
      if (!('mesh' in item)) continue;
      if (entities === scene.entities) entities = entities.slice();
      entities[this.entityIndex(item.id)] = item;
    }
    return {
      ...scene,
      entities,
      lights: list(scene.lights),
      camera: latest(scene.camera),
      cameras: list(scene.cameras),
    };
  }

  private owners({ kind, target }: Field): Item[] {
    const { entities, lights, camera, cameras } = this.scene;
    if (kind === 'light') return lights.filter(({ id }) => id === target);
    if (kind === 'camera') return [camera, ...cameras].filter(({ parent }) => parent === target);
    const index = this.entityIndex(target);
    return index < 0 ? [] : [entities[index]];
  }

  private entityIndex(id: string): number {
    const { entities } = this.scene;
    const hint = hints.get(id) ?? -1;
    if (entities[hint]?.id === id) return hint;
    this.indices ??= new Map(entities.map((entity, index) => [entity.id, index]));
    hints = this.indices;
    return hints.get(id) ?? -1;
  }
}
