import type { GLTF, Node } from '@gltf-transform/core';
import { RADIANS } from '../../../math/vectors.ts';
import type { Track } from '../../../scene/animation/schema.ts';
import { listNames } from '../../../text/format.ts';
import type { Channel, ModelBuilder } from '../builder.ts';
import type { GltfDocument } from './document.ts';
import { valuesOf } from './surfaces.ts';

export const ANIMATION_POINTER = 'KHR_animation_pointer';

/** The ids that the import gave to what a node holds. */
export interface NodeIds {
  entity?: string;
  light?: string;
  /** The entities that draw its mesh: its own, or its instances. */
  meshes: string[];
}

/** What a channel drives, on each of `nodes`. Its values are multiplied by `factor` to be in the scene's units. */
interface Aim extends Pick<Track, 'kind' | 'property'> {
  nodes: Node[];
  factor: number;
}

type Fields = Record<string, [Track['property'], factor?: number] | undefined>;

const NODE_FIELDS: Fields = {
  translation: ['position'],
  rotation: ['rotation'],
  scale: ['scale'],
  weights: ['morphWeights'],
  'extensions/KHR_node_visibility/visible': ['visible'],
};
const LIGHT_FIELDS: Fields = {
  color: ['color'],
  intensity: ['intensity'],
  range: ['range'],
  'spot/innerConeAngle': ['innerAngle', 1 / RADIANS],
  'spot/outerConeAngle': ['outerAngle', 1 / RADIANS],
};
const CAMERA_FIELDS: Fields = {
  'perspective/yfov': ['fov', 1 / RADIANS],
  'perspective/znear': ['near'],
  'perspective/zfar': ['far'],
  'orthographic/ymag': ['height', 2],
  'orthographic/znear': ['near'],
  'orthographic/zfar': ['far'],
};

const extensionOf = <Value>(owner: GLTF.IProperty, name: string): Value | undefined =>
  owner.extensions?.[name] as Value | undefined;

/** By the start of a JSON pointer: the fields that can follow it, and which of its items a node uses. */
const OWNERS: Record<string, [Track['kind'], Fields, (node: GLTF.INode, index: number) => number | undefined]> = {
  '/nodes': ['entity', NODE_FIELDS, (_, index) => index],
  '/meshes': ['entity', { weights: NODE_FIELDS.weights }, ({ mesh }) => mesh],
  '/cameras': ['camera', CAMERA_FIELDS, ({ camera }) => camera],
  '/extensions/KHR_lights_punctual/lights': [
    'light',
    LIGHT_FIELDS,
    (node) => extensionOf<{ light: number }>(node, 'KHR_lights_punctual')?.light,
  ],
};

const INTERPOLATIONS = { LINEAR: 'linear', STEP: 'step', CUBICSPLINE: 'cubic' } as const;

function pointerOf({ target }: GLTF.IAnimationChannel): string {
  const pointer = extensionOf<{ pointer?: string }>(target, ANIMATION_POINTER)?.pointer;
  return String(pointer ?? `/nodes/${target.node}/${target.path}`);
}

/** A glTF's animations. They are read from its JSON, because the reader does not know KHR_animation_pointer. */
export class Animations {
  private readonly gltf: GltfDocument;
  private readonly aims = new Map<GLTF.IAnimationChannel, Aim>();
  private readonly morphed = new Set<Node>();
  private readonly moved = new Set<Node>();

  constructor(gltf: GltfDocument) {
    this.gltf = gltf;
    if (gltf.animations.length === 0) return;
    const users = new Map<string, Node[]>();
    for (const [index, node] of gltf.document.getRoot().listNodes().entries()) {
      for (const [list, [, , itemOf]] of Object.entries(OWNERS)) {
        const key = `${list}/${itemOf(gltf.nodes[index], index)}`;
        if (!users.get(key)?.push(node)) users.set(key, [node]);
      }
    }
    for (const channel of gltf.animations.flatMap(({ channels = [] }) => channels)) {
      const [, list, item, path] = /^(\/.*?)\/(\d+)\/(.*)$/.exec(pointerOf(channel)) ?? [];
      const [kind, fields] = OWNERS[list] ?? [];
      if (!kind || !Object.hasOwn(fields, path)) continue;
      const [property, factor = 1] = fields[path] as NonNullable<Fields[string]>;
      const nodes = users.get(`${list}/${item}`) ?? [];
      this.aims.set(channel, { kind, property, factor, nodes });
      if (kind !== 'light')
        for (const node of nodes) (property === 'morphWeights' ? this.morphed : this.moved).add(node);
    }
  }

  /** Whether a track needs the node to stay an entity. A camera's tracks find it by its parent. */
  needsEntity(node: Node): boolean {
    return this.moved.has(node);
  }

  morphs(node: Node): boolean {
    return this.morphed.has(node);
  }

  addClips(builder: ModelBuilder, ids: ReadonlyMap<Node, NodeIds>): void {
    const accessors = this.gltf.document.getRoot().listAccessors();
    const unknown = new Set<string>();
    for (const { name = '', channels = [], samplers = [] } of this.gltf.animations) {
      const converted = channels.flatMap((channel): Channel[] => {
        const aim = this.aims.get(channel);
        if (!aim) unknown.add(pointerOf(channel).replace(/\/\d+(?=\/)/g, ''));
        if (!aim) return [];
        const { input, output, interpolation = 'LINEAR' } = samplers[channel.sampler];
        const [times = [], stored = []] = [input, output].map((index) => valuesOf(accessors[index]));
        const values = aim.factor === 1 ? stored : Float64Array.from(stored, (value) => value * aim.factor);
        const keys = { times, values, interpolation: INTERPOLATIONS[interpolation] };
        return aim.nodes.flatMap((node) => fieldsOf(aim, node, ids).map((field) => ({ ...field, ...keys })));
      });
      builder.addClip(String(name), converted);
    }
    if (unknown.size > 0) builder.warn(`Left out the animation of ${listNames([...unknown], 6)}.`);
  }
}

/** A node that is hidden takes its lights with it, and those below it. */
function fieldsOf(
  { kind, property }: Aim,
  node: Node,
  ids: ReadonlyMap<Node, NodeIds>,
): Pick<Track, 'kind' | 'target' | 'property'>[] {
  const { entity, light, meshes = [] } = ids.get(node) ?? {};
  const targets = property === 'morphWeights' ? meshes : [kind === 'light' ? light : entity];
  const fields = targets.flatMap((target) => (target ? [{ kind, property, target }] : []));
  if (property !== 'visible') return fields;
  node.traverse((below) => {
    const target = ids.get(below)?.light;
    if (target) fields.push({ kind: 'light', property: 'enabled', target });
  });
  return fields;
}
