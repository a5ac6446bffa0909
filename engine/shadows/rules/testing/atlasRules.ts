import { lookBasis, RADIANS } from '../../../math/vectors.ts';
import { layOutStructs } from '../../../shaders/layout/structLayout.ts';
import { GLTF_FALLOFF_WGSL } from '../../../shaders/lighting/incident.ts';
import { PLAIN_CASTING } from '../../casting.ts';
import { registerRules } from '../registry.ts';

// A second set of rules, unlike Blitz3D's wherever the interface allows: every light shares one 16-bit atlas of oblong
// tiles, every frustum is off centre, and the filter is one tap. It shows that nothing outside rules/ assumes otherwise.

export const TILE = { width: 256, height: 192 };
export const COLUMNS = 4;
/** A directional light's box, in metres from its axis. */
export const BOX = { left: -2, right: 6, bottom: -3, top: 3 };
/** A spot's frustum is this much wider than its cone, all on the right. */
export const SPOT_SLACK = 0.5;

const RECORDS = 'struct Shadows { sourceCount: u32 }';

const WGSL = /* wgsl */ `
${RECORDS}
${GLTF_FALLOFF_WGSL}

fn anyShadowMaps() -> bool { return b0_space5.sourceCount != 0u; }

fn sampleShadow(source: i32, receiver: Receiver) -> ShadowSample {
  let position = receiver.position;
  var result: ShadowSample;
  result.visibility = 1.0;
  let map = shadowView(u32(max(source, 0)), 0u);
  if (source < 0 || map.viewCount == 0u) { return result; }
  result.state = SHADOW_NOT_RECEIVING;
  if (!receiver.receives) { return result; }
  let texelSize = projectToShadowView(u32(source), 0u, position).texelSize;
  let biases = map.parameters[0];
  let lookup = projectToShadowView(u32(source), 0u, position + receiver.normal * biases.x * texelSize - map.forward * biases.y);
  result.lookup = lookup;
  result.state = select(SHADOW_OUTSIDE_MAP, SHADOW_SAMPLED, lookup.inside);
  if (!lookup.inside) { return result; }
  result.visibility = f32(lookup.depth <= loadShadowTexel(map, lookup.texel));
  onShadowTap(lookup, floor(lookup.texel) + 0.5, 1.0, result.visibility);
  return result;
}

fn airVisibility(source: i32, position: vec3f) -> f32 {
  var air: Receiver;
  air.position = position;
  air.receives = true;
  return sampleShadow(source, air).visibility;
}

fn shadowFactor(source: i32, visibility: f32) -> vec3f { return vec3f(visibility); }
`;

function admit({ lights: all }) {
  const tileBytes = TILE.width * TILE.height * 2;
  let rank = 0;
  const lights = all.map(({ id, type, enabled, shadows }) => {
    const verdict = { id, illuminates: enabled, request: null };
    return enabled && shadows.enabled && type !== 'point'
      ? {
          ...verdict,
          status: 'admitted',
          rank: ++rank,
          reason: null,
          resolution: TILE.width,
          layers: 1,
          bytes: tileBytes,
        }
      : { ...verdict, status: 'omitted', rank: null, reason: 'shadows-off', resolution: 0, layers: 0, bytes: 0 };
  });
  const sources = lights.filter(({ reason }) => !reason);
  const rows = Math.ceil(sources.length / COLUMNS);
  const bytes = COLUMNS * rows * tileBytes;
  const size = { width: COLUMNS * TILE.width, height: rows * TILE.height, layers: 1 };
  return {
    ...{ lights, sources, budgetBytes: 2 ** 29, allocatedBytes: bytes },
    textures: rows > 0 ? [{ id: 'atlas', lightIds: sources.map(({ id }) => id), ...size, bytes }] : [],
    places: sources.map((_, i) => {
      const viewport = { x: (i % COLUMNS) * TILE.width, y: Math.floor(i / COLUMNS) * TILE.height, ...TILE };
      return [{ texture: 'atlas', layer: 0, viewport }];
    }),
  };
}

function fit(_scene, light) {
  const half = Math.tan(light.outerAngle * RADIANS);
  const { left, right, bottom, top } =
    light.type === 'directional' ? BOX : { left: -half, right: half * (1 + 2 * SPOT_SLACK), bottom: -half, top: half };
  return [
    {
      ...lookBasis(light.direction),
      ...{ label: 'Tile', eye: light.position, near: 0.5, far: light.range, slice: null },
      perspective: light.type === 'spot',
      centre: [(left + right) / 2, (bottom + top) / 2],
      halfWidth: (right - left) / 2,
      halfHeight: (top - bottom) / 2,
      reach: 2 + 2 * light.shadows.normalBias,
    },
  ];
}

registerRules('atlas', {
  presentation: {
    title: 'Atlas',
    summary: () => 'one tap',
    settingGroups: () => [],
    lightFields: () => [
      { path: 'normalBias', label: 'Normal offset', unit: 'texels' },
      { path: 'depthBias', label: 'Depth offset', unit: 'm' },
    ],
    toolbar: () => [],
    lightLists: () => ({ sentence: 'Every entity gets every light.', choices: [] }),
    biases: { normalBias: { label: 'Normal', format: String }, depthBias: { label: 'Depth', format: String } },
  },
  admit,
  fit,
  explain: (_scene, _admission, { rank }) => (rank ? `Has tile ${rank} of the atlas.` : 'Has no tile.'),
  lightLists: () => null,
  lightsPerVertex: () => false,
  casting: () => PLAIN_CASTING,
  shader: { key: 'atlas', wgsl: WGSL },
  records: { layout: layOutStructs(RECORDS).Shadows, values: (_scene, sources) => ({ sourceCount: sources.length }) },
  viewParameters: (_scene, { shadows }) => [shadows.normalBias, shadows.depthBias],
  lookupSettings: (_scene, { shadows: { normalBias, depthBias } }, texelSize) => ({
    bias: { normalTexels: normalBias, normalMetres: normalBias * texelSize, depthMetres: depthBias },
    filter: 'one tap',
  }),
  biasSweep: ({ shadows }) => ({
    current: shadows,
    defaults: { normalBias: 1.5, depthBias: 0.001 },
    others: [{ normalBias: 3, depthBias: 0.01 }],
  }),
  withBiases: (light, { normalBias, depthBias }) => ({
    ...light,
    shadows: { ...light.shadows, normalBias, depthBias },
  }),
  mapSizes: () => [TILE.width],
  fitted: (scene) => scene,
  cures: () => [],
  remedies: () => [],
  explainProblem: () => null,
});
