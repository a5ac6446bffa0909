import { type Bounds, boundsCorners } from '../../../math/bounds.ts';
import type { Frustum } from '../../../math/frustum.ts';
import type { Vec3 } from '../../../math/vectors.ts';
import { add, type Basis, distance, dot, lookBasis, RADIANS, scaled } from '../../../math/vectors.ts';
import { cameraFrustum } from '../../../scene/camera.ts';
import type { Light, Settings } from '../../../scene/schema.ts';
import type { FittedView, Framing, MapSize, ShadowScene } from '../../plan.ts';
import { CUBE_FACES } from '../common/cubeFaces.ts';
import { boxFootprint, type Footprint, footprintSquare, shadowedDepths } from './cascadeFocus.ts';
import { surveyCasters } from './casterSurvey.ts';
import { CONTACT_REACH } from './contactShader.ts';
import { edgeOnWalls } from './edgeOnWalls.ts';
import { activeFilter, FILTER_REACH } from './filters.ts';
import { HEMICUBE_FACES, hemicubeFaces } from './hemicube.ts';
import { lastFit } from './lastFit.ts';

/** The part of a cascade's depth over which it fades out. */
const FADE_SHARE = 0.15;
/** A snapped cascade moves by this share of its width, a whole number of texels, so most camera moves redraw nothing. */
const CASCADE_STEP = 1 / 16;
/** A perspective map's texels grow with the tangent of its angle, so a single one shadows only this far from its axis. */
export const MAX_SPOT_SHADOW_ANGLE = 85;
/** A clamped lamp's casters start at this share of its near plane. A surface that the lamp lies in still casts nothing. */
const CLAMPED_NEAR = 0.01;

/** Fits a source's cascades, cone or cube faces. */
export function fitShadowLayers(
  scene: Pick<ShadowScene, 'settings' | 'camera'>,
  light: Light,
  size: MapSize,
  framing: Framing,
): FittedView[] {
  if (light.type === 'directional') return fitSun(scene, light, size, framing);
  return lastFit(fitLamp, light, scene.settings, size.resolution, size.layers, lampNearPlane(light, framing.casters));
}

function fitLamp(light: Light, settings: Settings, resolution: number, layers: number, near: number): FittedView[] {
  const reach = lookupReach(settings, light);
  const widen = widening(reach, 0, resolution);
  const face = (label: string, direction: Vec3, halfWidth: number): FittedView => ({
    ...lookBasis(direction),
    label,
    eye: light.position,
    perspective: true,
    halfWidth,
    halfHeight: halfWidth,
    near,
    ...(settings.nearClamping && { casterNear: near * CLAMPED_NEAR }),
    far: light.range,
    reach,
    slice: null,
  });
  const faceWidth = settings.seamMargin ? widen : 1;
  if (light.type === 'point') return CUBE_FACES.map(([label, direction]) => face(label, direction, faceWidth));
  const cone = face(
    'Spot',
    light.direction,
    Math.tan(Math.min(light.outerAngle, MAX_SPOT_SHADOW_ANGLE) * RADIANS) * widen,
  );
  if (layers !== HEMICUBE_FACES) return [cone];
  return hemicubeFaces(lookBasis(light.direction), faceWidth).map((side) => ({ ...cone, ...side }));
}

/**
 * Depth steps at a distance z are about z² ÷ near × 2⁻²⁴: this keeps them near a texel, and the near plane near the bulb.
 * A range far beyond the casters is first cut down, by powers of 16 so that moving a caster seldom changes it.
 */
function lampNearPlane({ position, range }: Light, casterBounds: Bounds): number {
  const farthest = Math.max(1e-6, ...boundsCorners(casterBounds).map((corner) => distance(corner, position)));
  const reach = range / 16 ** Math.max(0, Math.floor(Math.log2(range / farthest) / 4));
  return Math.min(reach / 1000, Math.max(0.02, reach / 10_000));
}

/**
 * How many texels from a receiver's own position its lookup can read. The normal offset counts one and a half times:
 * at the edge of a cube face, a step sideways moves up to √2 as far across the map as it does on the axis.
 */
function lookupReach(settings: Settings, light: Light): number {
  const filtered = FILTER_REACH[activeFilter(settings)] + 1.5 * light.shadows.normalBias + 1;
  return Math.max(filtered, settings.contactHardening ? CONTACT_REACH : 0);
}

/** The growth of a layer that leaves `reach` and `slack` spare texels on every side. The first is rounded up so that small bias edits redraw nothing. */
function widening(reach: number, slack: number, resolution: number): number {
  const margin = Math.min(Math.ceil(reach / 8) * 8, resolution / 4) + slack;
  return resolution / (resolution - 2 * margin);
}

/** The camera depths at which cascades start and end: Zhang's practical split scheme, a mix of even and logarithmic spacing. */
function cascadeSplits(near: number, far: number, count: number, logarithmic: number): number[] {
  // From a very close near plane, logarithmic spacing would spend whole cascades on the first centimetres.
  const start = Math.max(near, far / 200);
  return Array.from({ length: count + 1 }, (_, i) => {
    const share = i / count;
    return i === 0
      ? near
      : logarithmic * start * (far / start) ** share + (1 - logarithmic) * (near + (far - near) * share);
  });
}

function fitSun(
  { settings, camera }: Pick<ShadowScene, 'settings' | 'camera'>,
  light: Light,
  { resolution, layers }: MapSize,
  framing: Framing,
): FittedView[] {
  const { aspect, casters, receivers } = framing;
  const survey = surveyCasters(framing, light.direction);
  const seen = settings.cascadeFitting ? survey.footprint : null;
  const cascades = lastFit(fitCascades, light, settings, camera, aspect, resolution, layers, casters, receivers, seen);
  if (!settings.contactHardening) return cascades;

  const texelAt = (depth: number): number =>
    (2 * cascades[cascades.slice(0, -1).filter(({ slice }) => slice && slice.to < depth).length].halfWidth) /
    resolution;
  const walls = edgeOnWalls(survey.grazed(), cascades[0].forward, shadowedView(settings, camera, aspect), texelAt);
  return walls.length > 0 ? cascades.with(0, { ...cascades[0], walls }) : cascades;
}

/** The camera's view, as far as shadows reach. */
function shadowedView(settings: Settings, camera: ShadowScene['camera'], aspect: number): Frustum {
  const view = cameraFrustum(camera, aspect);
  view.far = Math.min(Math.max(settings.shadowDistance, view.near * 2), view.far);
  return view;
}

/** Stabilised cascaded shadow maps (Valient, ShaderX6): a bounding sphere for each slice, moved in whole texels. */
function fitCascades(
  light: Light,
  settings: Settings,
  viewer: ShadowScene['camera'],
  aspect: number,
  resolution: number,
  layers: number,
  casters: Bounds,
  receivers: Framing['receivers'],
  fromVertices: Footprint | null,
): FittedView[] {
  const camera = shadowedView(settings, viewer, aspect);
  const limit = camera.far;
  const basis = lookBasis(light.direction);
  const reach = lookupReach(settings, light);
  const widen = widening(reach, (resolution * CASCADE_STEP) / 2, resolution);
  const footprint = settings.cascadeFitting ? (fromVertices ?? boxFootprint(casters, basis)) : null;
  const [near, far] =
    footprint && receivers ? shadowedDepths(camera, receivers, basis, footprint) : [camera.near, limit];
  const splits = cascadeSplits(near, far, layers, settings.cascadeSplit);
  // The first and last cascades also serve the depths at which there is nothing to shadow.
  const ends = [camera.near, ...splits.slice(1, -1), limit];
  const fadeStart = (i: number): number =>
    ends[i + 1] - (settings.cascadeBlending ? FADE_SHARE * (ends[i + 1] - splits[i]) : 0);

  return splits.slice(1).map((to, i): FittedView => {
    const { centre, radius } = sliceSphere(camera, i === 0 ? near : fadeStart(i - 1), to);
    const square = footprint && footprintSquare(footprint, radius);
    const halfWidth = (square?.radius ?? radius) * widen;
    const step = 2 * halfWidth * CASCADE_STEP;
    const snap = (value: number): number => (settings.cascadeSnapping ? Math.round(value / step) * step : value);
    const [x, y] = (square?.middle ?? [dot(centre, basis.right), dot(centre, basis.up)]).map(snap);
    const firstCaster = entryDepth(casters, basis, fromBasis(basis, x, y, 0), halfWidth);

    // The depth range moves in whole radii, and reaches back to the casters in powers of two, so that it seldom changes.
    const unit = radius * widen;
    const back = (Math.ceil(dot(centre, basis.forward) / unit) + 1) * unit;
    const depth = unit * 2 ** Math.ceil(Math.log2(Math.max(3, (back - firstCaster) / unit + 0.5)));
    return {
      right: basis.right,
      up: basis.up,
      forward: basis.forward,
      label: `Cascade ${i + 1}`,
      eye: fromBasis(basis, x, y, back - depth),
      perspective: false,
      halfWidth,
      halfHeight: halfWidth,
      near: 0,
      far: depth,
      reach,
      holdsAllCasters: Boolean(square),
      slice: { from: ends[i], fadeFrom: fadeStart(i), to: ends[i + 1] },
    };
  });
}

/**
 * How far from `start` a square beam runs before it can touch a box: it must first be within the box's span on every axis.
 * What lies beside the beam thus costs a cascade no depth precision, however far away it is.
 */
function entryDepth({ min, max }: Bounds, { right, up, forward }: Basis, start: Vec3, halfWidth: number): number {
  const byAxis = forward.map((step, axis) => {
    const spread = halfWidth * (Math.abs(right[axis]) + Math.abs(up[axis]));
    return step === 0 ? -Infinity : ((step > 0 ? min[axis] - spread : max[axis] + spread) - start[axis]) / step;
  });
  return Math.max(...byAxis);
}

/**
 * The smallest sphere about a slice of the camera's view. Its size does not depend on where the camera points.
 * With k the slope of a corner ray, the point on the axis as far from the near corners as from the far ones is at
 * (near + far)(1 + k²) ÷ 2; past the far plane, the far corners alone decide. An orthographic slice is a box.
 */
function sliceSphere(camera: Frustum, near: number, far: number): { centre: Vec3; radius: number } {
  if (!camera.perspective) {
    const radius = Math.hypot(camera.halfWidth, camera.halfHeight, (far - near) / 2);
    return { centre: add(camera.eye, scaled(camera.forward, (near + far) / 2)), radius };
  }
  const slopeSquared = camera.halfWidth ** 2 + camera.halfHeight ** 2;
  const depth = Math.min(far, ((near + far) * (1 + slopeSquared)) / 2);
  return {
    centre: add(camera.eye, scaled(camera.forward, depth)),
    radius: Math.sqrt((far - depth) ** 2 + slopeSquared * far ** 2),
  };
}

function fromBasis({ right, up, forward }: Basis, x: number, y: number, z: number): Vec3 {
  return add(add(scaled(right, x), scaled(up, y)), scaled(forward, z));
}
