import { boundsCentre } from '../../../math/bounds.ts';
import type { Vec3 } from '../../../math/vectors.ts';
import { RADIANS, scaled, subtract } from '../../../math/vectors.ts';
import { lightOutput, submittedLights } from '../../../scene/lights.ts';
import { LIGHT_TYPES } from '../../../scene/schema.ts';
import type { StructValues } from '../../../shaders/layout/structLayout.ts';
import { layOutStructs } from '../../../shaders/layout/structLayout.ts';
import { SHADOW_SLOTS, wgslEnum } from '../../../shaders/layout/structs.ts';
import type { EdgeOnWall, ShadowScene, ShadowView } from '../../plan.ts';
import type { FittedSource } from '../shadowRules.ts';
import { MAX_EDGE_ON_WALLS } from './edgeOnWalls.ts';
import { activeFilter } from './filters.ts';
import { SHADOW_FILTERS } from './settings.ts';

const EXTENSION_VERSION = 1;
const MAX_LAYERS = 6;

const LAYOUTS = /* wgsl */ `
struct ShadowLayer {
  eye: vec3f,
  near: f32,
  right: vec3f,
  far: f32,
  up: vec3f,
  halfWidth: f32,
  forward: vec3f,
  texelSize: f32,
  // Cascades only: the camera depths at which it starts to fade, and ends.
  fadeFrom: f32,
  fadeTo: f32,
  // Depth is depthOffset + depthScale × z, or if perspective, × 1 ÷ z.
  depthScale: f32,
  depthOffset: f32,
}

// A face that is edge-on to a directional light: its box, and its normal on the half of an octahedron where z > 0.
struct ShadowWall {
  middle: vec3f,
  normalX: f32,
  halfSize: vec3f,
  normalY: f32,
}

// All zeros is neutral.
struct ShadowSource {
  tint: vec3f,
  strength: f32,
  lightIndex: u32,
  kind: u32,
  layerCount: u32,
  resolution: f32,
  normalBias: f32,
  depthBias: f32,
  // PCSS: the light's radius in metres, or if directional, the tangent of its angular radius.
  lightSize: f32,
  inverseResolution: f32,
  // As in the Light. Its position, range and direction, where its kind uses them, are the first layer's.
  radiance: vec3f,
  cosOuter: f32,
  coneScale: f32,
  faceNormalBias: u32,
  contactHardening: u32,
  wallCount: u32,
  @align(16) layers: array<ShadowLayer, ${MAX_LAYERS}>,
  walls: array<ShadowWall, ${MAX_EDGE_ON_WALLS}>,
}

struct Shadows {
  version: u32,
  sourceCount: u32,
  filterKind: u32,
  receiverPlaneBias: u32,
  sources: array<ShadowSource, ${SHADOW_SLOTS}>,
}
`;

/** The extension's constant buffer: 7312 bytes, a 16-byte header and eight records. */
export const RECORD_STRUCTS = layOutStructs(LAYOUTS);

export const RECORDS_WGSL = /* wgsl */ `
${wgslEnum('FILTER', SHADOW_FILTERS)}
${LAYOUTS}
// What a specialised pipeline fixes: the filter, how many sources are planned, and two bits for the kind of each.
override b3dFixedFilter = FILTER_AUTO;
override b3dSourceCount = 0u;
override b3dSourceKinds = 0u;
// False leaves out the code for a remedy that is switched off, or that no source needs.
override b3dFaceNormalBias = true;
override b3dReceiverPlaneBias = true;
override b3dContactHardening = true;
override b3dHemicubes = true;
// Only a general pipeline has to read from the records whether a remedy is on.
override b3dSpecialised = b3dFixedFilter != FILTER_AUTO;
`;

export function recordValues(scene: ShadowScene, sources: FittedSource[], origin: Vec3): StructValues {
  const lights = submittedLights(scene);
  const { faceNormalBias, contactHardening } = scene.settings;
  return {
    version: EXTENSION_VERSION,
    sourceCount: sources.filter(({ views }) => views.length > 0).length,
    filterKind: SHADOW_FILTERS.indexOf(activeFilter(scene.settings)),
    receiverPlaneBias: scene.settings.receiverPlaneBias,
    sources: sources.map(({ light, views }): StructValues => {
      if (views.length === 0) return {};
      const { tint, strength, normalBias, depthBias, softness } = light.shadows;
      const resolution = views[0].viewport.width;
      const { walls = [] } = views[0];
      return {
        ...{ tint, strength, normalBias, depthBias, resolution, faceNormalBias, contactHardening },
        ...lightOutput(light, scene.settings.exposure),
        lightIndex: lights.indexOf(light),
        kind: LIGHT_TYPES.indexOf(light.type),
        layerCount: views.length,
        inverseResolution: 1 / resolution,
        lightSize:
          light.type === 'directional' ? Math.tan(Math.min(softness, 45) * RADIANS) : (softness / 100) * light.range,
        layers: views.map((view) => layerValues(view, origin)),
        wallCount: walls.length,
        walls: walls.map((wall) => wallValues(wall, origin)),
      };
    }),
  };
}

function wallValues({ normal: [x, y, z], bounds }: EdgeOnWall, origin: Vec3): StructValues {
  const scale = (z < 0 ? -1 : 1) / (Math.abs(x) + Math.abs(y) + Math.abs(z));
  return {
    middle: subtract(boundsCentre(bounds), origin),
    halfSize: scaled(subtract(bounds.max, bounds.min), 0.5),
    normalX: x * scale,
    normalY: y * scale,
  };
}

function layerValues(view: ShadowView, origin: Vec3): StructValues {
  const { eye, right, up, forward, near, far, halfWidth, texelSize, slice, perspective } = view;
  return {
    ...{ right, up, forward, near, far, halfWidth, texelSize },
    eye: subtract(eye, origin),
    fadeFrom: slice?.fadeFrom ?? 0,
    fadeTo: slice?.to ?? 0,
    depthScale: (perspective ? -far * near : 1) / (far - near),
    depthOffset: (perspective ? far : -near) / (far - near),
  };
}
