import { pick } from '../edits.ts';
import type { Fields } from '../protocol.ts';
import type { Recorder } from '../recorder.ts';
import { isDeformed } from './geometry.ts';
import { cameraOf, hasGeometry, renderListOf, type Survey } from './survey.ts';
import type { Generator, Light, Mesh } from './types.ts';

/** By their numbers in Babylon.js. */
export const FILTERS = [
  ...['NONE', 'EXPONENTIALSHADOWMAP', 'POISSONSAMPLING', 'BLUREXPONENTIALSHADOWMAP'],
  ...['CLOSEEXPONENTIALSHADOWMAP', 'BLURCLOSEEXPONENTIALSHADOWMAP', 'PCF', 'PCSS'],
].map((name) => `FILTER_${name}`);
export const QUALITIES = ['QUALITY_HIGH', 'QUALITY_MEDIUM', 'QUALITY_LOW'];

export const GENERATOR_NAMES = [
  ...['bias', 'normalBias', 'blurScale', 'contactHardeningLightSizeUVRatio'],
  ...['darkness', 'frustumEdgeFalloff', 'forceBackFacesOnly', 'transparencyShadow'],
];
export const CASCADE_NAMES = [
  'lambda',
  'cascadeBlendPercentage',
  'stabilizeCascades',
  'depthClamp',
  'penumbraDarkness',
];
export const BOX_NAMES = ['shadowFrustumSize', 'shadowOrthoScale', 'autoUpdateExtends', 'autoCalcShadowZBounds'];
const FLOAT_TYPE = 1;

export const isCascaded = (generator: Generator | null): boolean => generator?.numCascades !== undefined;

/** Maps are drawn from a left-handed view, so in a right-handed scene the box's left is our right. */
export function boxSides(light: Light): [ours: string, theirs: 'orthoLeft', sign: number][] {
  const swaps = light.getScene().useRightHandedSystem;
  const sides = ['orthoLeft', 'orthoRight', 'orthoBottom', 'orthoTop'] as 'orthoLeft'[];
  return sides.map((side, i) => (swaps && i < 2 ? [side, sides[1 - i], -1] : [side, side, 1]));
}

const fitsBox = (light: Light, generator: Generator | null): boolean =>
  !!generator && !isCascaded(generator) && light.autoUpdateExtends && !light.shadowFrustumSize;

/**
 * Whether Babylon.js fits the box in a way that the captured casters do not repeat. It counts hidden and empty meshes,
 * takes a skin's bounds at rest, and has one box for all of a mesh's thin instances.
 */
export function isFitLost({ casters }: Survey, light: Light, generator: Generator | null): boolean {
  if (!generator || !fitsBox(light, generator)) return false;
  const list = renderListOf(generator);
  const { m } = generator.viewMatrix ?? Reflect.get(generator, '_viewMatrix');
  const ends = [
    [light.orthoLeft, light.orthoRight],
    [light.orthoBottom, light.orthoTop],
    light.autoCalcShadowZBounds ? [light.shadowMinZ, light.shadowMaxZ] : [],
  ];
  const setsSide = (mesh: Mesh): boolean =>
    mesh.getBoundingInfo().boundingBox.vectorsWorld.some(({ x, y, z }) =>
      ends.some(([low, high], i) => {
        const at = m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i];
        return Math.min(at - low, high - at) < 1e-4 * (high - low);
      }),
    );
  const misleads = (mesh: Mesh): boolean =>
    hasGeometry(mesh) && mesh.isVisible && mesh.isEnabled()
      ? isDeformed(mesh) || mesh.hasThinInstances || mesh.hasLODLevels
      : setsSide(mesh);
  return list.length > 0 && (new Set(list).size < casters.size || list.some(misleads));
}

/** `isPinned` gives the box that the fit came to, in place of the fit. */
function projectionFields(light: Light, generator: Generator | null, isPinned: boolean): Fields {
  const { shadowMinZ = null, shadowMaxZ = null, shadowAngleScale = 1, autoUpdateExtends } = light;
  const fitsPlanes = fitsBox(light, generator) && light.autoCalcShadowZBounds && !isPinned;
  const planes = fitsPlanes ? { shadowMinZ: null, shadowMaxZ: null } : { shadowMinZ, shadowMaxZ };
  if (autoUpdateExtends === undefined) return { ...planes, shadowAngleScale };
  const hasSides = (isPinned || !autoUpdateExtends) && light.orthoLeft !== Number.MAX_VALUE;
  const sides = boxSides(light).map(([ours, theirs, sign]) => [ours, hasSides ? sign * light[theirs] : null]);
  return {
    ...{ ...planes, ...pick(light, BOX_NAMES), ...Object.fromEntries(sides) },
    ...(isPinned && { autoUpdateExtends: false, autoCalcShadowZBounds: false }),
  };
}

export function generatorFields(generator: Generator): Fields {
  const map = generator.getShadowMap();
  const cascaded = isCascaded(generator);
  const isRed = !!Reflect.get(generator, '_useRedTextureType');
  const far = cameraOf(generator.getLight().getScene())?.maxZ;
  return {
    generator: cascaded ? 'CascadedShadowGenerator' : 'ShadowGenerator',
    mapSize: generator.mapSize,
    useFloat32TextureType: map?.textureType === FLOAT_TYPE,
    useRedTextureFormat: isRed === cascaded ? null : isRed,
    filter: FILTERS[generator.filter],
    filteringQuality: QUALITIES[generator.filteringQuality],
    ...pick(generator, GENERATOR_NAMES),
    ...(cascaded && {
      cascaded: {
        ...pick(generator, ['numCascades', ...CASCADE_NAMES]),
        shadowMaxZ: generator.shadowMaxZ === far ? null : generator.shadowMaxZ || null,
      },
    }),
  };
}

/** A light's `shadows.babylon`. */
export const shadowFields = (light: Light, generator: Generator | null, isPinned: boolean): Fields => ({
  ...projectionFields(light, generator, isPinned),
  ...(generator && generatorFields(generator)),
});

export function noteGenerator(out: Recorder, { scene, casters }: Survey, light: Light, generator: Generator): void {
  const omit = (found: unknown, what: string): unknown => found && out.omit(what, light.name);
  const map = generator.getShadowMap();
  const own = new Set(renderListOf(generator));
  for (const mesh of casters)
    if (!own.has(mesh) && hasGeometry(mesh))
      out.omit(`A render list for each light, so these cast for ${light.name} here and not in the page`, mesh.name);
  omit(!map?.renderList || map.getCustomRenderList || generator.customAllowRendering, 'Casters that code chooses');
  omit(light.customProjectionMatrixBuilder || generator.customShaderOptions, 'A custom shadow projection or shader');
  omit(generator.enableSoftTransparentShadow, 'enableSoftTransparentShadow');
  omit(generator.useOpacityTextureForTransparentShadow, 'useOpacityTextureForTransparentShadow');
  omit(generator.minDistance > 0 || generator.maxDistance < 1, 'autoCalcDepthBounds and setMinMaxDistance');
  omit(generator.freezeShadowCastersBoundingInfo, 'freezeShadowCastersBoundingInfo');
  omit(light.getTypeID() === 0 && light.direction, 'The single map of a point light with a direction');
  omit(
    generator.forceBackFacesOnly && scene.useRightHandedSystem,
    'forceBackFacesOnly in a right-handed scene, where it draws the front faces of glTF meshes',
  );
}
