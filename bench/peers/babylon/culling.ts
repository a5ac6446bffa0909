import { CascadedShadowGenerator } from '@babylonjs/core/Lights/Shadows/cascadedShadowGenerator.js';
import type { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { Frustum } from '@babylonjs/core/Maths/math.frustum.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';

/** Babylon.js draws a map's whole render list into each cascade and face, unless it is given a list for each. */
export function cullCasters(generator: ShadowGenerator): void {
  const map = generator.getShadowMap();
  if (!map) return;
  const planes = Frustum.GetPlanes(Matrix.Identity());
  map.getCustomRenderList = (layer, meshes) => {
    const cascade = generator instanceof CascadedShadowGenerator && generator.getCascadeTransformMatrix(layer);
    Frustum.GetPlanesToRef(cascade || generator.getTransformMatrix(), planes);
    // The first plane is the near one. A cascade clamps depth, so what lies before that plane still casts.
    if (cascade) planes[0].d = Infinity;
    return meshes?.filter((mesh) => mesh.isInFrustum(planes)) ?? null;
  };
}
