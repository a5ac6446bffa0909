import '@babylonjs/core/Animations/animatable.js';
import { Animation } from '@babylonjs/core/Animations/animation.js';
import { AnimationGroup } from '@babylonjs/core/Animations/animationGroup.js';
import { BakedVertexAnimationManager } from '@babylonjs/core/BakedVertexAnimation/bakedVertexAnimationManager.js';
import { VertexAnimationBaker } from '@babylonjs/core/BakedVertexAnimation/vertexAnimationBaker.js';
import { Bone } from '@babylonjs/core/Bones/bone.js';
import { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import { Matrix, Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { CLIP_SECONDS, type Clip, looped, STEPS_A_SECOND } from '../../stage/crowd/clip.ts';
import type { Crowd } from '../../stage/crowd/crowd.ts';
import type { Joint } from '../../stage/crowd/skeleton.ts';
import { placementMatrices } from '../../stage/placement.ts';
import { addMesh, type Content, copyOf, place } from './content.ts';

function toAnimations({ times, rotations }: Clip): Animation[] {
  return rotations.map((values) => {
    const animation = new Animation('Turn', 'rotationQuaternion', STEPS_A_SECOND, Animation.ANIMATIONTYPE_QUATERNION);
    animation.setKeys(
      times.map((time, key) => ({ frame: time * STEPS_A_SECOND, value: Quaternion.FromArray(values, key * 4) })),
    );
    return animation;
  });
}

/** Gives the mesh a skeleton, and returns what poses it. A playing group follows the wall clock, so this one is paused. */
function rig(mesh: Mesh, joints: Joint[], animations: Animation[]): (seconds: number) => void {
  const skeleton = new Skeleton('Skeleton', `${mesh.uniqueId}`, mesh.getScene());
  const group = new AnimationGroup('Stride', mesh.getScene());
  for (const [i, { name, parent, offset }] of joints.entries())
    group.addTargetedAnimation(
      animations[i],
      new Bone(name, skeleton, skeleton.bones[parent], Matrix.Translation(...offset)),
    );
  mesh.skeleton = skeleton;
  group.start(true).pause();
  return (seconds) => group.goToFrame(looped(seconds) * STEPS_A_SECOND);
}

function separate({ skeleton, clip, characters }: Crowd, source: Mesh, tuned: boolean): Content {
  const animations = toAnimations(clip);
  const meshes = characters.map((_, i) => (i === 0 ? source : copyOf(source)));
  const poses = meshes.map((mesh, i) => {
    place(mesh, characters[i]);
    if (tuned) mesh.freezeWorldMatrix();
    return rig(mesh, skeleton, animations);
  });
  return {
    animate(seconds) {
      for (const [i, pose] of poses.entries()) pose(seconds + characters[i].phase);
    },
  };
}

/** Thin instances that read their joints' matrices from a baked texture, with a row for each step. */
function baked({ skeleton, clip, characters }: Crowd, mesh: Mesh): Content {
  const pose = rig(mesh, skeleton, toAnimations(clip));
  const frames = CLIP_SECONDS * STEPS_A_SECOND;
  const rows = Array.from({ length: frames }, (_, frame) => {
    pose(frame / STEPS_A_SECOND);
    mesh.skeleton?.prepare(true);
    return [...(mesh.skeleton?.getTransformMatrices(mesh) ?? [])];
  });
  const manager = new BakedVertexAnimationManager(mesh.getScene());
  manager.texture = new VertexAnimationBaker(mesh.getScene(), mesh).textureFromBakedVertexData(
    Float32Array.from(rows.flat()),
  );
  mesh.bakedVertexAnimationManager = manager;
  mesh.thinInstanceSetBuffer('matrix', placementMatrices(characters), 16, true);
  const settings = characters.flatMap(({ phase }) => [0, frames - 1, phase * STEPS_A_SECOND, STEPS_A_SECOND]);
  mesh.thinInstanceSetBuffer('bakedVertexAnimationSettingsInstanced', Float32Array.from(settings), 4, true);
  return {
    animate(seconds) {
      // The shader rounds down to a row, so half a step keeps it clear of rounding error.
      manager.time = seconds + 0.5 / STEPS_A_SECOND;
    },
  };
}

export function crowdContent(crowd: Crowd, material: Material, setUp: string): Content {
  addMesh(material, crowd.floor);
  const mesh = addMesh(material, crowd.body);
  mesh.setVerticesData(VertexBuffer.MatricesIndicesKind, Float32Array.from(crowd.body.joints));
  mesh.setVerticesData(VertexBuffer.MatricesWeightsKind, crowd.body.weights);
  return setUp === 'instanced' ? baked(crowd, mesh) : separate(crowd, mesh, setUp !== 'objects');
}
