import { sameNumbers } from '../../cache/equality.ts';
import { placedEntity } from '../placement.ts';
import type { Camera, Entity, Light, Scene } from '../schema.ts';
import type { Field } from './schema.ts';

type Item = Entity | Light | Camera;
type Values = Record<string, number[] | number | boolean>;

export const fieldKey = ({ kind, property, target }: Field): string => `${kind} ${property} ${target}`;

/** Where each id was in the last list that had to be searched. Playing keeps the order, so it searches nothing. */
let hints = new Map<string, number>();

/** Reads a scene's fields as lists of numbers, and collects writes to them into a new scene. */
export class SceneFields {
  private readonly scene: Scene;
  /** The lights and cameras that have changed, and a copy of the list of entities once one has. */
  private readonly written = new Map<Item, Item>();
  private entities: Entity[] | undefined;
  private indices: Map<string, number> | undefined;

  constructor(scene: Scene) {
    this.scene = scene;
  }

  /** As it was before any write. Undefined if the scene lacks the field's owner. */
  read(field: Field): number[] | undefined {
    const owner =
      field.kind === 'entity' ? this.scene.entities[this.entityIndex(field)] : this.attachments(field).at(0);
    const value = owner && (owner as unknown as Values)[field.property];
    return value === undefined || Array.isArray(value) ? value : [Number(value)];
  }

  write(field: Field, numbers: number[]): void {
    const { property } = field;
    if (field.kind !== 'entity') {
      for (const owner of this.attachments(field)) {
        const item = this.written.get(owner) ?? owner;
        const value = changedValue(item, property, numbers);
        if (value !== undefined) this.written.set(owner, { ...item, [property]: value });
      }
      return;
    }
    const index = this.entityIndex(field);
    if (index >= 0) this.writeEntity(index, property, numbers);
  }

  /** -1 for a field of a light or camera, or of an entity that the scene lacks. */
  entityIndex({ kind, target }: Field): number {
    if (kind !== 'entity') return -1;
    const { entities } = this.scene;
    const hint = hints.get(target) ?? -1;
    if (entities[hint]?.id === target) return hint;
    this.indices ??= new Map(entities.map(({ id }, index) => [id, index]));
    hints = this.indices;
    return hints.get(target) ?? -1;
  }

  writeEntity(index: number, property: Field['property'], numbers: number[]): void {
    const original = this.scene.entities[index];
    let entity = this.entities?.[index] ?? original;
    const value = changedValue(entity, property, numbers);
    if (value === undefined) return;
    if (Object.is(entity, original)) {
      entity = placedEntity(original, original.position);
      this.entities ??= this.scene.entities.slice();
      this.entities[index] = entity;
    }
    (entity as unknown as Values)[property] = value;
  }

  /** It shares everything whose value has not changed. Nothing may be written after it. */
  result(): Scene {
    const { scene, written, entities = scene.entities } = this;
    if (written.size === 0) return entities === scene.entities ? scene : { ...scene, entities };
    const latest = <Kind extends Item>(item: Kind): Kind => (written.get(item) as Kind) ?? item;
    const list = <Kind extends Item>(items: Kind[]): Kind[] =>
      items.some((item) => written.has(item)) ? items.map(latest) : items;
    return {
      ...scene,
      entities,
      lights: list(scene.lights),
      camera: latest(scene.camera),
      cameras: list(scene.cameras),
    };
  }

  private attachments({ kind, target }: Field): Item[] {
    const { lights, camera, cameras } = this.scene;
    if (kind === 'light') return lights.filter(({ id }) => id === target);
    return [camera, ...cameras].filter(({ parent }) => parent === target);
  }
}

/** `numbers` in the field's own type, or undefined if the field has that value already. */
function changedValue(item: Item, property: Field['property'], numbers: number[]): Values[string] | undefined {
  const before = (item as unknown as Values)[property];
  if (Array.isArray(before)) return sameNumbers(before, numbers) ? undefined : numbers;
  const value = typeof before === 'boolean' ? numbers[0] >= 0.5 : numbers[0];
  return value === before ? undefined : value;
}
