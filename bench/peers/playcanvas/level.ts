import * as pc from 'playcanvas';
import type { SceneEdits } from '../../harness/entrant.ts';
import { batchModels } from '../../stage/level/batches.ts';
import type { Level } from '../../stage/level/level.ts';
import { ALPHA_CUTOFF, ANISOTROPY, type LevelMaterial } from '../../stage/level/textures.ts';
import { ORIGIN, type Placement, placementMatrices } from '../../stage/placement.ts';
import { addModel, createMaterial, place, toMesh } from './content.ts';

function toMaterial(device: pc.GraphicsDevice, { image: { width, height, data }, cutOut }: LevelMaterial): pc.Material {
  const map = new pc.Texture(device, {
    width,
    height,
    format: pc.PIXELFORMAT_SRGBA8,
    levels: [data],
    anisotropy: ANISOTROPY,
  });
  return createMaterial({
    diffuseMap: map,
    ...(cutOut && { opacityMap: map, alphaTest: ALPHA_CUTOFF, cull: pc.CULLFACE_NONE, twoSidedLighting: true }),
  });
}

/** Instances are culled together, by a box that the user has to supply. */
function addInstances(app: pc.AppBase, mesh: pc.Mesh, material: pc.Material, placements: Placement[]): void {
  const matrices = placementMatrices(placements);
  const [bounds, ...others] = placements.map((_, i) => {
    const box = new pc.BoundingBox();
    box.setFromTransformedAabb(mesh.aabb, new pc.Mat4().set([...matrices.subarray(i * 16, i * 16 + 16)]));
    return box;
  });
  for (const box of others) bounds.add(box);
  const format = pc.VertexFormat.getDefaultInstancingFormat(app.graphicsDevice);
  const instance = new pc.MeshInstance(mesh, material);
  const { render } = addModel(app, instance);
  if (render) render.customAabb = bounds;
  instance.setInstancing(
    new pc.VertexBuffer(app.graphicsDevice, format, placements.length, { data: matrices.buffer }),
    true,
  );
}

export function addLevel(app: pc.AppBase, level: Level, setUp: string): SceneEdits {
  const materials = level.materials.map((material) => toMaterial(app.graphicsDevice, material));
  const tuned = setUp !== 'objects';
  for (const { geometry, material, placements } of tuned
    ? batchModels(level.models, setUp === 'culled')
    : level.models) {
    const mesh = toMesh(app.graphicsDevice, geometry);
    if (tuned && placements) addInstances(app, mesh, materials[material], placements);
    else
      for (const placement of placements ?? [ORIGIN])
        place(addModel(app, new pc.MeshInstance(mesh, materials[material])), placement);
  }
  return {};
}
