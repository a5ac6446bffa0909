import { type Bounds, emptyBounds, isEmptyBounds } from '../../../math/bounds.ts';
import { type Basis, dot, lookBasis, RADIANS, scaled, type Vec3 } from '../../../math/vectors.ts';
import type { SceneGraph } from '../../../scene/graph.ts';
import type { Light } from '../../../scene/schema.ts';
import type { CoverBox } from '../../coverage.ts';
import type { FittedView, ShadowScene } from '../../plan.ts';
import { CUBE_FACES } from '../common/cubeFaces.ts';
import { askedPlanes, fitsPlanes } from './generator.ts';

/** Keeps a projection finite where the settings leave it no depth or width. */
export const MIN_SPAN = 1e-4;
/** A perspective map cannot span 180°. */
export const MAX_HALF_ANGLE = 89.9;
const MAX_USEFUL_ANGLE = 80;

/** Y is up. Straight up or down, right is Babylon.js's +X, which its glTF loader makes of our −X. */
export function lightBasis(direction: Vec3): Basis {
  const basis = lookBasis(direction);
  if (Math.abs(basis.forward[1]) < 1) return basis;
  return { right: [-1, 0, 0], up: [0, 0, -basis.forward[1]], forward: scaled([0, 1, 0], basis.forward[1]) };
}

/** The box about every caster's oriented box, along the light's right, up and forward from its position. */
export function casterExtents(graph: SceneGraph, { position, direction }: Light): Bounds {
  const { right, up, forward } = lightBasis(direction);
  const { entities, meshes, shown, matrices } = graph;
  const extents = emptyBounds();
  [right, up, forward].forEach((axis, a) => {
    const along = (at: number): number =>
      matrices[at] * axis[0] + matrices[at + 1] * axis[1] + matrices[at + 2] * axis[2];
    const eye = dot(position, axis);
    meshes.forEach((mesh, index) => {
      if (!mesh || !shown[index] || !entities[index].castShadows || isEmptyBounds(mesh.bounds)) return;
      let low = along(index * 16 + 12) - eye;
      let high = low;
      for (let column = 0; column < 3; column++) {
        const scale = along(index * 16 + column * 4);
        low += scale * (scale < 0 ? mesh.bounds.max : mesh.bounds.min)[column];
        high += scale * (scale < 0 ? mesh.bounds.min : mesh.bounds.max)[column];
      }
      extents.min[a] = Math.min(extents.min[a], low);
      extents.max[a] = Math.max(extents.max[a], high);
    });
  });
  return isEmptyBounds(extents) ? { min: [-1, -1, 0], max: [1, 1, 1] } : extents;
}

/** A directional light's `orthoLeft` and so on, before `shadowOrthoScale` widens them, and its planes. */
export function orthoBox(scene: ShadowScene, light: Light, graph: SceneGraph): CoverBox {
  const { autoUpdateExtends, orthoLeft, orthoRight, orthoBottom, orthoTop } = light.shadows.babylon;
  const { min, max } = casterExtents(graph, light);
  const side = (given: number | null, fitted: number): number => (autoUpdateExtends ? fitted : (given ?? fitted));
  return {
    left: side(orthoLeft, min[0]),
    right: side(orthoRight, max[0]),
    bottom: side(orthoBottom, min[1]),
    top: side(orthoTop, max[1]),
    ...(fitsPlanes(light) ? { near: min[2], far: max[2] } : askedPlanes(scene, light)),
  };
}

export type PlacedView = Omit<FittedView, 'reach'>;

export function fitBox(scene: ShadowScene, light: Light, graph: SceneGraph): PlacedView {
  const { shadowFrustumSize, shadowOrthoScale } = light.shadows.babylon;
  const { left, right, bottom, top, near, far } = orthoBox(scene, light, graph);
  const fixed = shadowFrustumSize > 0;
  const half = (span: number): number =>
    fixed ? shadowFrustumSize / 2 : Math.max(Math.abs(span) * (0.5 + shadowOrthoScale), MIN_SPAN);
  return {
    ...lightBasis(light.direction),
    ...{ label: 'Map', slice: null, eye: light.position, perspective: false },
    centre: fixed ? [0, 0] : [(left + right) / 2, (bottom + top) / 2],
    halfWidth: half(right - left),
    halfHeight: half(top - bottom),
    near,
    far: Math.max(far, near + MIN_SPAN),
  };
}

/** Half the angle of a spot light's map, in degrees. */
export const spotHalfAngle = ({ outerAngle, shadows }: Light): number => outerAngle * shadows.babylon.shadowAngleScale;

/** The `shadowAngleScale` that covers a cone as far as a map usefully can: texels grow with the angle's tangent. */
export const coveringAngleScale = ({ outerAngle }: Light): number =>
  Math.min(Math.floor((100 * MAX_USEFUL_ANGLE) / outerAngle) / 100, 1);

/** A spot light's map, or a point light's six faces. The light's range plays no part. */
export function fitPerspective(scene: ShadowScene, light: Light): PlacedView[] {
  const asked = askedPlanes(scene, light);
  const near = Math.max(asked.near, MIN_SPAN);
  const isSpot = light.type === 'spot';
  const half = isSpot ? Math.tan(Math.min(spotHalfAngle(light), MAX_HALF_ANGLE) * RADIANS) : 1;
  const faces: [string, Vec3][] = isSpot ? [['Map', light.direction]] : CUBE_FACES;
  return faces.map(([label, direction]) => ({
    ...lightBasis(direction),
    ...{ label, slice: null, eye: light.position, perspective: true, halfWidth: half, halfHeight: half },
    near,
    far: Math.max(asked.far, near + MIN_SPAN),
  }));
}
