import { type Edit, type Editors, pick, plainEditors } from '../edits.ts';
import { CASCADE_NAMES, FILTERS, GENERATOR_NAMES, generatorFields, isCascaded, QUALITIES } from './generator.ts';
import { DEFAULT_FAR } from './lights.ts';
import { cameraOf, generatorOf, renderListOf, type Survey } from './survey.ts';
import { exported, type Generator, type GeneratorClass, globalLibrary, type Light, seenClasses } from './types.ts';

export const GENERATOR = 'this.getShadowGenerator().';
const RENDER_LIST = `${GENERATOR}getShadowMap().renderList`;
const PREFIX = 'shadows.babylon.';
const DEFAULT_MAP_SIZE = 1024;
const MAP_STATE = ['refreshRate', 'renderListPredicate', 'getCustomRenderList'];

export function generatorPath(generator: Generator): string {
  const light = generator.getLight();
  return `scene.lights[${light.getScene().lights.indexOf(light)}].getShadowGenerator()`;
}

function classNamed({ generators }: Survey, name: unknown): GeneratorClass | undefined {
  if (name !== 'ShadowGenerator' && name !== 'CascadedShadowGenerator') return undefined;
  const inUse = generators.find((generator) => generator.getClassName() === name)?.constructor as GeneratorClass;
  return inUse ?? globalLibrary()?.[name] ?? seenClasses[name];
}

/** The page may hold on to the light's own generator, so that is set aside rather than disposed of. */
function install(edit: Edit, light: Light, make: () => Generator): Generator {
  const before = light._shadowGenerators && new Map(light._shadowGenerators);
  const generator = make();
  edit.onRestore(() => {
    generator.dispose();
    light._shadowGenerators = before;
  });
  return generator;
}

/** It gets the casters of another light, if there is one. */
export function addGenerator(edit: Edit, survey: Survey, light: Light): boolean {
  const Class = classNamed(survey, 'ShadowGenerator');
  if (!Class) return false;
  const map = install(edit, light, () => new Class(DEFAULT_MAP_SIZE, light)).getShadowMap() as object;
  edit.steps.push({ path: `new ${exported('ShadowGenerator')}`, args: [DEFAULT_MAP_SIZE, { name: 'this' }] });
  const [other] = survey.generators;
  if (other)
    edit.assign(map, RENDER_LIST, renderListOf(other), `[...${generatorPath(other)}.getShadowMap().renderList]`);
  return true;
}

/** For what only a constructor sets. `changes` are fields of `shadows.babylon`. */
function replaceGenerator(edit: Edit, survey: Survey, old: Generator, changes: object): void {
  const light = old.getLight() as Light;
  const fields = { ...generatorFields(old), ...changes };
  const { generator: name, useFloat32TextureType, useRedTextureFormat } = fields as Record<string, unknown>;
  const Class = classNamed(survey, name);
  const cascaded = name === 'CascadedShadowGenerator';
  const oldMap = old.getShadowMap();
  if (!Class || !oldMap || (cascaded && light.getTypeID() !== 1)) return;
  const [float, red] = [!!useFloat32TextureType, !!(useRedTextureFormat ?? cascaded)];
  const made = install(edit, light, () => new Class(old.mapSize, light, float, Reflect.get(old, '_camera'), red));
  Object.assign(made.getShadowMap() as object, pick(oldMap, ['renderList', ...MAP_STATE]));
  edit.steps.push(
    { path: 'var casters', value: { name: RENDER_LIST } },
    { path: `${GENERATOR}dispose`, args: [] },
    { path: `new ${exported(name as string)}`, args: [old.mapSize, { name: 'this' }, float, null, red] },
    { path: RENDER_LIST, value: { name: 'casters' } },
  );
  const kept = cascaded && isCascaded(old) ? ['numCascades', 'shadowMaxZ', ...CASCADE_NAMES] : [];
  for (const [key, value] of Object.entries(pick(old, ['filter', 'filteringQuality', ...GENERATOR_NAMES, ...kept])))
    if (Reflect.get(made, key) !== value) {
      const constant = { filter: FILTERS, filteringQuality: QUALITIES }[key]?.[value as number];
      edit.assign(made, GENERATOR + key, value, constant && exported(`ShadowGenerator.${constant}`));
    }
}

export function generatorEditors(edit: Edit, survey: Survey, light: Light): Editors {
  const generator = generatorOf(light);
  if (!generator) return {};
  const constant = (key: string, names: string[], fallback?: string) => (value: unknown) => {
    const name = (value ?? fallback) as string;
    if (names.includes(name))
      edit.assign(generator, GENERATOR + key, names.indexOf(name), exported(`ShadowGenerator.${name}`));
  };
  // Babylon.js makes a new map, and carries over only the render list.
  const resizing = (key: string) => (value: unknown) => {
    const state = pick(generator.getShadowMap() ?? {}, MAP_STATE);
    const keep = (): unknown => Object.assign(generator.getShadowMap() ?? {}, state);
    if (Number.isInteger(value)) edit.refreshing(keep, () => edit.assign(generator, GENERATOR + key, value));
  };
  const constructed = ['generator', 'useFloat32TextureType', 'useRedTextureFormat'].map((key) => [
    PREFIX + key,
    (value: unknown) => replaceGenerator(edit, survey, generator, { [key]: value }),
  ]);
  const far = cameraOf(survey.scene)?.maxZ || DEFAULT_FAR;
  return {
    ...Object.fromEntries(constructed),
    ...plainEditors(edit, generator, PREFIX, GENERATOR, GENERATOR_NAMES),
    [`${PREFIX}mapSize`]: resizing('mapSize'),
    [`${PREFIX}filter`]: constant('filter', FILTERS, isCascaded(generator) ? 'FILTER_PCF' : 'FILTER_NONE'),
    [`${PREFIX}filteringQuality`]: constant('filteringQuality', QUALITIES),
    ...(isCascaded(generator) && {
      ...plainEditors(edit, generator, `${PREFIX}cascaded.`, GENERATOR, CASCADE_NAMES),
      [`${PREFIX}cascaded.numCascades`]: resizing('numCascades'),
      // The generator ignores a reach past the camera's.
      [`${PREFIX}cascaded.shadowMaxZ`]: (value: unknown) =>
        edit.assign(generator, `${GENERATOR}shadowMaxZ`, Math.min(Number(value ?? far), far)),
    }),
  };
}
