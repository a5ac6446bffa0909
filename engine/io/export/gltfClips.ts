import {
  type AnimationChannel,
  type Document,
  Extension,
  type GLTF,
  type Node,
  type WriterContext,
} from '@gltf-transform/core';
import { type Light as GltfLight, KHRLightsPunctual } from '@gltf-transform/extensions';
import { Quaternion } from 'three';
import { RADIANS } from '../../math/vectors.ts';
import { withoutPose } from '../../scene/animation/evaluate.ts';
import { type Curve, curveOf, valueWidth } from '../../scene/animation/keyframes.ts';
import { carried, quaternionOf } from '../../scene/animation/properties.ts';
import { SceneFields } from '../../scene/animation/sceneFields.ts';
import type { Field, Track } from '../../scene/animation/schema.ts';
import { displayName } from '../../scene/fields.ts';
import type { Scene } from '../../scene/schema.ts';
import type { AccessorWriter } from './gltfRigs.ts';

/** glTF's name for each field that it can animate, and what turns our units into its own. */
const PATHS: Record<Track['kind'], Partial<Record<Track['property'], [path: string, factor?: number]>>> = {
  entity: { position: ['translation'], rotation: ['rotation'], scale: ['scale'], morphWeights: ['weights'] },
  light: {
    color: ['color'],
    intensity: ['intensity'],
    range: ['range'],
    innerAngle: ['spot/innerConeAngle', RADIANS],
    outerAngle: ['spot/outerConeAngle', RADIANS],
  },
  camera: { fov: ['yfov', RADIANS], height: ['ymag', 0.5], near: ['znear'], far: ['zfar'] },
};
const INTERPOLATIONS = { linear: 'LINEAR', step: 'STEP', cubic: 'CUBICSPLINE' } as const;

export const gltfAnimates = ({ kind, property }: Field): boolean => property in PATHS[kind];

/** What glTF can animate goes back to rest, for the clips to start from. All else keeps the value that is shown. */
export function restForGltf(scene: Scene): Scene {
  const rest = scene.animation.rest?.filter(gltfAnimates);
  return rest ? withoutPose({ ...scene, animation: { ...scene.animation, rest } }) : scene;
}

/** The writer does not know this extension, so it rewrites the targets of the channels that need it. */
export class AnimationPointer extends Extension {
  static override readonly EXTENSION_NAME = 'KHR_animation_pointer';
  override readonly extensionName = AnimationPointer.EXTENSION_NAME;
  readonly pointers = new Map<AnimationChannel, string>();

  read(): this {
    return this;
  }

  write({ jsonDoc }: WriterContext): this {
    for (const [i, animation] of this.document.getRoot().listAnimations().entries()) {
      for (const [j, channel] of animation.listChannels().entries()) {
        const pointer = this.pointers.get(channel);
        const written = (jsonDoc.json.animations as GLTF.IAnimation[])[i].channels[j];
        if (pointer)
          Object.assign(written, { target: { path: 'pointer', extensions: { [this.extensionName]: { pointer } } } });
      }
    }
    return this;
  }
}

/** A JSON pointer to a field of a node's light or camera. Undefined if one of its type has no such field. */
function pointerTo(gltf: Document, node: Node, path: string): string | undefined {
  const camera = node.getCamera();
  if (camera) {
    const type = camera.getType();
    if (path === (type === 'perspective' ? 'ymag' : 'yfov')) return undefined;
    return `/cameras/${gltf.getRoot().listCameras().indexOf(camera)}/${type}/${path}`;
  }
  const light = node.getExtension(KHRLightsPunctual.EXTENSION_NAME) as GltfLight;
  if (path.startsWith('spot') ? light.getType() !== 'spot' : path === 'range' && light.getRange() === null)
    return undefined;
  const index = gltf.createExtension(KHRLightsPunctual).listProperties().indexOf(light);
  return `/extensions/${KHRLightsPunctual.EXTENSION_NAME}/lights/${index}/${path}`;
}

/** A track's values with the edits to its rest value worked in. */
function shiftedValues(track: Track, curve: Curve, rest: number[]): number[] {
  const { property, origin, interpolation } = track;
  const width = valueWidth(curve, interpolation);
  const turn = origin.length > 0 ? quaternionOf(rest).multiply(quaternionOf(origin).invert()) : new Quaternion();
  const offset = carried(property, new Array(width).fill(0), origin, rest);
  return Array.from({ length: curve.values.length / width }, (_, run) => {
    const value = Array.from({ length: width }, (_, i) => curve.values[run * width + i]);
    const isTangent = interpolation === 'cubic' && run % 3 !== 1;
    if (property === 'rotation') {
      const turned = new Quaternion().fromArray(value).premultiply(turn);
      return (isTangent ? turned : turned.normalize()).toArray();
    }
    return carried(property, value, origin, rest).map((number, i) => (isTangent ? number - offset[i] : number));
  }).flat();
}

/** glTF's times start at zero or later, and no two are equal. */
function risingTimes(given: ArrayLike<number>): Float32Array {
  const times = Float32Array.from(given, (time) => Math.max(time, 0));
  for (let i = 1; i < times.length; i++) if (times[i] <= times[i - 1]) times[i] = times[i - 1] * (1 + 2 ** -22) + 1e-9;
  return times;
}

/** `scene` is at rest, and `nodesOf` gives the nodes that were written for a field's owner. */
export function writeClips(
  gltf: Document,
  scene: Scene,
  nodesOf: (field: Field) => Node[],
  accessor: AccessorWriter,
): void {
  const fields = new SceneFields(scene);
  for (const clip of scene.animation.clips) {
    const animation = gltf.createAnimation(displayName(clip));
    // Of two tracks for one field, the later wins.
    const tracks = new Map(clip.tracks.map((track) => [`${track.kind} ${track.property} ${track.target}`, track]));
    for (const track of tracks.values()) {
      const [path, factor = 1] = PATHS[track.kind][track.property] ?? [];
      const curve = curveOf(clip, track, scene.assets);
      if (!path || curve.times.length === 0) continue;
      const width = valueWidth(curve, track.interpolation);
      for (const node of nodesOf(track)) {
        const pointer = track.kind === 'entity' ? undefined : pointerTo(gltf, node, path);
        if (track.kind === 'entity' ? path === 'weights' && node.getWeights().length !== width : !pointer) continue;
        const values = Float32Array.from(
          shiftedValues(track, curve, fields.read(track) ?? []),
          (value) => value * factor,
        );
        // A spline needs two keys.
        const lone = track.interpolation === 'cubic' && curve.times.length === 1;
        const type = path === 'weights' || width === 1 ? 'SCALAR' : width === 3 ? 'VEC3' : 'VEC4';
        const sampler = gltf
          .createAnimationSampler()
          .setInterpolation(lone ? 'STEP' : INTERPOLATIONS[track.interpolation])
          .setInput(accessor('SCALAR', risingTimes(curve.times)))
          .setOutput(accessor(type, lone ? values.subarray(width, width * 2) : values));
        const channel = gltf.createAnimationChannel().setSampler(sampler);
        if (pointer) gltf.createExtension(AnimationPointer).pointers.set(channel, pointer);
        else channel.setTargetNode(node).setTargetPath(path as GLTF.AnimationChannelTargetPath);
        animation.addSampler(sampler).addChannel(channel);
      }
    }
    if (animation.listChannels().length === 0) animation.dispose();
  }
}
