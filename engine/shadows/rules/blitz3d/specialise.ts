import type { Light, Settings } from '../../../scene/schema.ts';
import { LIGHT_TYPES } from '../../../scene/schema.ts';
import { EVERY_LIGHT } from '../../../shaders/lighting/lighting.ts';
import type { Specialisation } from '../shadowRules.ts';
import { activeFilter } from './filters.ts';
import { usesHemicube } from './hemicube.ts';
import { maxShadowLights, SHADOW_FILTERS } from './settings.ts';

/**
 * The light loop unrolled, under the submitted policy, for pipelines that fix `b3dSourceCount` and `b3dSourceKinds`.
 * Each source is written out with its index as a constant, so the compiler can drop the other kinds' code and the choice of array,
 * and read the light from a fixed place in the source's record.
 */
const SOURCE_BY_SOURCE = /* wgsl */ `
fn sourceColor(source: u32, receiver: Receiver, surface: Surface, facets: Microfacets) -> vec3f {
  if (source >= b3dSourceCount || !hasShadowMap(i32(source))) { return vec3f(0.0); }
  let record = &b0_space5.sources[source];
  let first = (*record).layers[0];
  let beam = Beam(sourceKind(source), first.eye, first.far, first.forward, (*record).cosOuter, (*record).coneScale, (*record).radiance);
  return beamTerms((*record).lightIndex, beam, i32(source), receiver, surface, facets).contribution;
}

fn loopOverLights(receiver: Receiver, surface: Surface) -> vec3f {
  let facets = microfacetsOf(surface, receiver.toEye);
  var color = surface.emission + ambientTerm(surface);
  ${Array.from({ length: maxShadowLights('submitted') }, (_, source) => `color += sourceColor(${source}u, receiver, surface, facets);`).join('\n  ')}
  if (frame.lightCount == b0_space5.sourceCount) { return color; }
  for (var index = 0u; index < frame.lightCount; index++) {
    // A mirror's view has neutral bindings, where no light has a map.
    if (lights[index].shadowSource < 0 || b0_space5.sourceCount == 0u) {
      color += beamTerms(index, beamOf(index), -1, receiver, surface, facets).contribution;
    }
  }
  return color;
}
`;

/** Fixes the filter and the remedies, and under the submitted policy each source's kind. The others rank by distance, so an orbit would keep changing the kinds. */
export function specialise(settings: Settings, sources: Light[]): Specialisation {
  const filter = activeFilter(settings);
  const submitted = settings.lightPolicy === 'submitted' && settings.shadowLightLimit <= maxShadowLights('submitted');
  const kinds = submitted ? sources.map(({ type }) => type) : [];
  const remedies = {
    b3dFaceNormalBias: settings.faceNormalBias,
    b3dReceiverPlaneBias: settings.receiverPlaneBias,
    b3dContactHardening: settings.contactHardening,
    b3dHemicubes: sources.some((light) => usesHemicube(settings, light)),
  };
  const bits = Object.entries(remedies).map(([name, on]): [string, number] => [name, Number(on)]);
  return {
    key: [
      `remedies ${bits.map(([, bit]) => bit).join('')}`,
      filter,
      ...(submitted ? ['submitted', ...kinds] : []),
    ].join(', '),
    constants: {
      ...Object.fromEntries(bits),
      b3dFixedFilter: SHADOW_FILTERS.indexOf(filter),
      b3dSourceCount: kinds.length,
      b3dSourceKinds: kinds.reduce((bits, kind, index) => bits | (LIGHT_TYPES.indexOf(kind) << (2 * index)), 0),
    },
    lightLoop: submitted ? { key: 'by source', wgsl: SOURCE_BY_SOURCE } : EVERY_LIGHT,
  };
}
