import * as THREE from 'three/webgpu';
import { RADIANS } from '../../../engine/math/vectors.ts';
import { INFLUENCES } from '../../stage/crowd/body.ts';
import { CLIP_SECONDS, looped } from '../../stage/crowd/clip.ts';
import { type Crowd, POSE_BOUNDS } from '../../stage/crowd/crowd.ts';
import type { Joint } from '../../stage/crowd/skeleton.ts';
import { type Content, toGeometry } from './content.ts';

/** A track's name cannot hold a space. */
const boneName = (joint: Joint): string => THREE.PropertyBinding.sanitizeNodeName(joint.name);

function rigged(geometry: THREE.BufferGeometry, material: THREE.Material, skeleton: Joint[]): THREE.SkinnedMesh {
  const mesh = new THREE.SkinnedMesh(geometry, material);
  const bones = skeleton.map(() => new THREE.Bone());
  for (const [i, joint] of skeleton.entries()) {
    bones[i].name = boneName(joint);
    bones[i].position.set(...joint.offset);
    (bones[joint.parent] ?? mesh).add(bones[i]);
  }
  mesh.bind(new THREE.Skeleton(bones));
  // Otherwise the bounds are those of the first pose that is drawn.
  mesh.boundingSphere = new THREE.Sphere(new THREE.Vector3(...POSE_BOUNDS.centre), POSE_BOUNDS.radius);
  return mesh;
}

export function crowdContent({ floor, body, skeleton, clip, characters }: Crowd, material: THREE.Material): Content {
  const geometry = toGeometry(body)
    .setAttribute('skinIndex', new THREE.Uint16BufferAttribute(body.joints, INFLUENCES))
    .setAttribute('skinWeight', new THREE.BufferAttribute(body.weights, INFLUENCES));
  const tracks = skeleton.map(
    (joint, i) => new THREE.QuaternionKeyframeTrack(`${boneName(joint)}.quaternion`, clip.times, clip.rotations[i]),
  );
  const stride = new THREE.AnimationClip('Stride', CLIP_SECONDS, tracks);
  const root = new THREE.Group();
  const mixer = new THREE.AnimationMixer(root);
  for (const { position, yaw, phase } of characters) {
    const mesh = rigged(geometry, material, skeleton);
    mesh.position.set(...position);
    mesh.rotation.y = yaw * RADIANS;
    root.add(mesh);
    mixer.clipAction(stride, mesh).play().time = phase;
  }
  return {
    objects: [new THREE.Mesh(toGeometry(floor), material), root],
    animate: (seconds) => mixer.update(looped(seconds - mixer.time)),
  };
}
