import type { Matrix4 } from 'three';
import type { Handle, PageNode, Update } from '../../../link/protocol.ts';
import { InputError } from '../../scene/inputError.ts';
import { placedEntity } from '../../scene/placement.ts';
import { createEntity, type Entity } from '../../scene/schema.ts';
import { checkLimit } from '../limits.ts';
import { Ids } from './ids.ts';
import type { PageAssets } from './pageAssets.ts';
import { invertible, placementUnder, steady } from './placement.ts';

interface Row {
  node: PageNode;
  entity: Entity;
  /** Null while it is scaled to nothing. */
  matrix: Matrix4 | null;
}

const BLANK_ENTITY = createEntity({ id: 'blank' });

/** A page's nodes as entities. One that has not changed keeps its identity. */
export class PageEntities {
  entities: Entity[] = [];
  /** The names of those whose shear an entity cannot hold. */
  readonly sheared = new Set<string>();
  private readonly rows = new Map<Handle, Row>();
  private readonly handles = new Map<string, Handle>();
  private readonly ids = new Ids();

  /** `changed` holds the handles of the geometries and materials that the update has replaced. */
  apply({ released, nodes, moved, matrices }: Update, assets: PageAssets, changed: Set<Handle>): void {
    const { rows } = this;
    for (const handle of released) this.remove(handle);
    for (const node of nodes) this.put(node);
    checkLimit('entities', rows.size, 'The scene');
    moved.forEach((handle, place) => {
      const row = rows.get(handle);
      if (row) row.matrix = invertible(matrices, 16 * place);
    });
    if (released.length + nodes.length + moved.length + changed.size === 0) return;

    const [described, placed] = [new Set(nodes.map(({ handle }) => handle)), new Set(moved)];
    for (const row of rows.values()) {
      const { handle, parent, instance, geometry, materials } = row.node;
      const isNew = described.has(handle);
      if (isNew || (changed.size > 0 && [geometry, ...materials].some((each) => changed.has(each))))
        this.describe(row, assets);
      if (isNew || placed.has(handle) || (!instance && placed.has(parent))) this.place(row);
    }
    this.entities = Array.from(rows.values(), ({ entity }) => entity);
  }

  nodeOf(id: string): PageNode | undefined {
    return this.rows.get(this.handles.get(id) ?? 0)?.node;
  }

  idOf(handle: Handle): string | undefined {
    return this.rows.get(handle)?.entity.id;
  }

  private put(node: PageNode): void {
    let depth = 0;
    for (let above = node.parent; above !== 0; above = this.rows.get(above)?.node.parent ?? 0) {
      if (above === node.handle || !this.rows.has(above))
        throw new InputError(`The page sent "${node.name}" with a parent that cannot be.`);
      checkLimit('nesting', ++depth, 'The scene');
    }
    const known = this.rows.get(node.handle);
    if (known) {
      known.node = node;
      return;
    }
    const id = this.ids.take(node.name, node.type);
    this.rows.set(node.handle, { node, entity: { ...BLANK_ENTITY, id }, matrix: null });
    this.handles.set(id, node.handle);
  }

  private remove(handle: Handle): void {
    const id = this.idOf(handle);
    if (id === undefined) return;
    this.rows.delete(handle);
    this.handles.delete(id);
    this.ids.free(id);
  }

  private describe(row: Row, assets: PageAssets): void {
    const { node, entity } = row;
    const [, count] = entity.id.split('_');
    const name = node.name || (count ? `${node.type} ${count}` : node.type);
    row.entity = {
      ...entity,
      name,
      parent: this.idOf(node.parent) ?? null,
      castShadows: node.castShadows,
      ...assets.drawn(node),
    };
  }

  private place(row: Row): void {
    const { node, matrix } = row;
    const visible = node.visible && !!matrix;
    const entity = row.entity.visible === visible ? row.entity : { ...row.entity, visible };
    row.entity = entity;
    if (!matrix) return;
    const now = placementUnder(matrix, node.instance ? null : this.rows.get(node.parent)?.matrix);
    if (now.sheared) this.sheared.add(entity.name);
    const [position, rotation, scale] = [
      steady(entity.position, now.position),
      steady(entity.rotation, now.rotation),
      steady(entity.scale, now.scale),
    ];
    if (position !== entity.position || rotation !== entity.rotation || scale !== entity.scale)
      row.entity = placedEntity(entity, position, rotation, scale);
  }
}
