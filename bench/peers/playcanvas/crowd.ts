import * as pc from 'playcanvas';
import type { SceneEdits } from '../../harness/entrant.ts';
import { CLIP_SECONDS } from '../../stage/crowd/clip.ts';
import { type Crowd, POSE_BOUNDS } from '../../stage/crowd/crowd.ts';
import { inverseBinds, type Joint } from '../../stage/crowd/skeleton.ts';
import { addModel, place, toMesh } from './content.ts';

function toSkin(device: pc.GraphicsDevice, skeleton: Joint[]): pc.Skin {
  const matrices = [...inverseBinds(skeleton)];
  const binds = skeleton.map((_, i) => new pc.Mat4().set(matrices.slice(i * 16, i * 16 + 16)));
  return new pc.Skin(
    device,
    binds,
    skeleton.map((joint) => joint.name),
  );
}

function toTrack({ skeleton, clip }: Crowd): pc.AnimTrack {
  const pathTo = (joint: number): string[] =>
    joint < 0 ? [] : [...pathTo(skeleton[joint].parent), skeleton[joint].name];
  const curves = skeleton.map((_, i) => {
    const path = { entityPath: pathTo(i), component: 'graph', propertyPath: ['localRotation'] };
    return new pc.AnimCurve([path], 0, i, pc.INTERPOLATION_LINEAR);
  });
  const outputs = clip.rotations.map((values) => new pc.AnimData(4, Float32Array.from(values)));
  return new pc.AnimTrack('Stride', CLIP_SECONDS, [new pc.AnimData(1, Float32Array.from(clip.times))], outputs, curves);
}

/** The characters play by themselves, as the application is updated. */
export function addCrowd(app: pc.AppBase, crowd: Crowd, material: pc.Material, setUp: string): SceneEdits {
  const device = app.graphicsDevice;
  addModel(app, new pc.MeshInstance(toMesh(device, crowd.floor), material));
  const mesh = toMesh(device, crowd.body);
  mesh.skin = toSkin(device, crowd.skeleton);
  const track = toTrack(crowd);
  const { centre, radius } = POSE_BOUNDS;

  for (const character of crowd.characters) {
    const entity = addModel(app, new pc.MeshInstance(mesh, material));
    place(entity, character);
    const bones = crowd.skeleton.map(({ name }) => new pc.Entity(name));
    for (const [i, { parent, offset }] of crowd.skeleton.entries()) {
      bones[i].setLocalPosition(...offset);
      (bones[parent] ?? entity).addChild(bones[i]);
    }
    const render = entity.render as pc.RenderComponent;
    render.rootBone = entity;
    // Otherwise the bounds are worked out from the bones each frame.
    if (setUp !== 'objects')
      render.customAabb = new pc.BoundingBox(new pc.Vec3(...centre), new pc.Vec3(radius, radius, radius));
    const anim = entity.addComponent('anim', { activate: true }) as pc.AnimComponent;
    anim.assignAnimation('Stride', track);
    // The first update enters the state, and the second plays it as far as the phase.
    anim.update(0);
    anim.update(character.phase);
  }
  return {};
}
