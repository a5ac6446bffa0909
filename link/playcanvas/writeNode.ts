import { type Edit, type Editors, isClose } from '../edits.ts';
import type { Transform } from '../protocol.ts';
import { instanceMatrices } from './geometry.ts';
import { xyz } from './lights.ts';
import { CULL } from './material.ts';
import { componentOf, isInstance, type Survey } from './survey.ts';
import { flagName, type Material, type MeshInstance, type Node } from './types.ts';
import { listed, place, setColor } from './writeLight.ts';

const BLEND = { normal: 2, none: 3 };
const DEFAULT_CUT_OFF = 0.5;

/** How the code reaches a mesh instance and its component from `this`, which is its node. */
export function pathsTo(instance: MeshInstance): { component?: string; instance: string } {
  const made = componentOf(instance);
  if (!made) return { instance: 'meshInstance' };
  let holder = 'this';
  for (let node: Node = instance.node; node !== made.holder; node = node.parent as Node) holder += '.parent';
  const component = `${holder}.${made.kind}`;
  return {
    component,
    instance: `${component}.meshInstances[${made.holder[made.kind]?.meshInstances?.indexOf(instance)}]`,
  };
}

/** A batch is a copy of its members, and must be made again when one of them changes. */
export function rebatch(edit: Edit, { app }: Survey, nodes: Node[]): void {
  const groups = new Set(nodes.map(({ render, model }) => (render ?? model)?.batchGroupId ?? -1));
  for (const id of groups)
    if (id >= 0) edit.call('app.batcher.markGroupDirty', () => app.batcher?.markGroupDirty(id), [id], [id]);
}

function setFlag(
  edit: Edit,
  survey: Survey,
  instance: MeshInstance,
  flag: 'castShadows' | 'receiveShadows',
  value: boolean,
): void {
  const [made, paths, key] = [componentOf(instance), pathsTo(instance), flagName(instance, flag)];
  const component = made?.holder[made.kind];
  if (component && (component[flag] !== value || instance[key] === value))
    edit.assign(component, `${paths.component}.${flag}`, value);
  if (!component || instance[key] !== value) edit.assign(instance, `${paths.instance}.${key}`, value);
  if (made) rebatch(edit, survey, [made.holder]);
  // Only a component tells the layers.
  for (const layer of flag === 'castShadows' && value ? (survey.drawnIn.get(instance) ?? []) : []) {
    if (!layer.meshInstances.includes(instance) || layer.shadowCasters.includes(instance)) continue;
    layer.addShadowCasters([instance]);
    edit.onRestore(() => layer.removeShadowCasters([instance]));
    edit.steps.push({
      path: `app.scene.layers.getLayerById(${layer.id}).addShadowCasters`,
      args: [{ name: `[${paths.instance}]` }],
    });
  }
}

function placeNode(
  edit: Edit,
  survey: Survey,
  node: Node,
  { position, quaternion: [x, y, z, w], scale }: Transform,
): void {
  const now = node.getLocalRotation();
  if (Math.abs(now.x * x + now.y * y + now.z * z + now.w * w) < 1 - 1e-10)
    place(edit, node, 'setLocalEulerAngles', xyz(now.clone().set(x, y, z, w).getEulerAngles()));
  if (!isClose(xyz(node.getLocalScale()), scale)) place(edit, node, 'setLocalScale', scale);
  if (!isClose(xyz(node.getLocalPosition()), position) || edit.steps.length === 0)
    place(edit, node, 'setLocalPosition', position);
  rebatch(
    edit,
    survey,
    node.find(() => true),
  );
}

function placeInstance(edit: Edit, instance: MeshInstance, index: number, transform: Transform): void {
  const { node, instancingData } = instance;
  const [x, y, z, w] = transform.quaternion;
  const vector = ([x, y, z]: number[]): ReturnType<Node['getPosition']> => node.getPosition().clone().set(x, y, z);
  const { data } = node
    .getWorldTransform()
    .clone()
    .setTRS(vector(transform.position), node.getRotation().clone().set(x, y, z, w), vector(transform.scale));
  instanceMatrices(instance)?.set(data, 16 * index);
  instancingData?.vertexBuffer?.unlock();
  edit.steps.push({ path: 'instanceMatrices.set', args: [{ name: `[${listed([...data])}]` }, 16 * index] });
}

/** `index` is a hardware instance's, or −1. */
export function nodeEditors(edit: Edit, survey: Survey, owner: Node | MeshInstance, index: number): Editors {
  const instance = survey.instanceOf(owner);
  return {
    transform(value) {
      if (index >= 0 && instance) placeInstance(edit, instance, index, value as Transform);
      else if (!isInstance(owner)) placeNode(edit, survey, owner, value as Transform);
    },
    visible(value) {
      if (index >= 0) return;
      if (isInstance(owner)) return edit.assign(owner, `${pathsTo(owner).instance}.visible`, !!value);
      // `enabled` reads as false under a disabled parent, whatever it was set to.
      owner.enabled = !!value;
      edit.steps.push({ path: 'this.enabled', value: !!value });
    },
    ...(instance && {
      castShadows: (value) => setFlag(edit, survey, instance, 'castShadows', !!value),
      receiveShadows: (value) => setFlag(edit, survey, instance, 'receiveShadows', !!value),
    }),
  };
}

/** A material takes up a change only when it is told to. */
export function changeMaterial(edit: Edit, material: Material, path: string, change: () => unknown): void {
  edit.refreshing(() => material.update(), change);
  if (edit.steps.length > 0) edit.steps.push({ path: `${path}.update`, args: [] });
}

export function materialEditors(edit: Edit, material: Material, path: string): Editors {
  const set = (key: string, value: unknown, code?: string): void =>
    edit.assign(material, `${path}.${key}`, value, code);
  const editors: Editors = {
    color: (value) => material.diffuse && setColor(edit, material, `${path}.diffuse`, value),
    opacity: (value) => material.diffuse && set('opacity', value),
    alphaCutoff: (value) => material.alphaTest > 0 && set('alphaTest', value),
    alphaMode(value) {
      set('alphaTest', value === 'mask' ? DEFAULT_CUT_OFF : 0);
      if (value === 'blend') set('blendType', BLEND.normal, 'pc.BLEND_NORMAL');
      if (value === 'opaque') set('blendType', BLEND.none, 'pc.BLEND_NONE');
    },
    'layers.0.mipmapFilter'(value) {
      const [filter, name] = value === 'none' ? [1, 'LINEAR'] : [5, 'LINEAR_MIPMAP_LINEAR'];
      if (material.opacityMap)
        edit.assign(material.opacityMap, `${path}.opacityMap.minFilter`, filter, `pc.FILTER_${name}`);
    },
    twoSided: (value) => set('cull', value ? CULL.none : CULL.back, `pc.CULLFACE_${value ? 'NONE' : 'BACK'}`),
  };
  return Object.fromEntries(
    Object.entries(editors).map(([key, editor]) => [
      key,
      (value: unknown) => changeMaterial(edit, material, path, () => editor(value)),
    ]),
  );
}
