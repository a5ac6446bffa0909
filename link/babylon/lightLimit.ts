// A hemispheric light takes one of a material's `maxSimultaneousLights`, but here it is only ambient light.
import type { Recorder } from '../recorder.ts';
import { isPunctual, type Survey } from './survey.ts';
import type { Light, Material } from './types.ts';

const limitOf = (material: Material): number => material.maxSimultaneousLights ?? 4;
const enabledLights = ({ lights }: Survey): Light[] => lights.filter((light) => light.isEnabled());

/** The limit that keeps the lights that any mesh takes in the page. */
export function lightLimit(survey: Survey, out?: Recorder): number {
  const enabled = enabledLights(survey);
  const punctual = enabled.filter(isPunctual);
  const most = survey.lit.reduce((limit, { material }) => Math.max(limit, limitOf(material)), 0) || 4;
  const placeOf = (light: object): number => punctual.indexOf(light as Light) + 1;
  const limit = survey.lit.reduce(
    (needed, { mesh, material }) => Math.max(needed, ...mesh.lightSources.slice(0, limitOf(material)).map(placeOf)),
    Math.max(most - enabled.slice(0, most).filter((light) => !isPunctual(light)).length, 1),
  );
  for (const { mesh, material } of survey.lit)
    if (mesh.lightSources.slice(limitOf(material)).some((light) => placeOf(light) > 0 && placeOf(light) <= limit))
      out?.omit('A lower maxSimultaneousLights on some materials, which take more lights here', material.name);
  return Math.min(limit, 255);
}

/** What the page's materials need in order to take `limit` of the lights that can cast. */
export function pageLimit(survey: Survey, limit: number): number {
  const enabled = enabledLights(survey);
  const punctual = enabled.filter(isPunctual);
  return enabled.indexOf(punctual[limit - 1]) + 1 || limit + enabled.length - punctual.length;
}
