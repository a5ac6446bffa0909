import { assetReference, type CustomShader, displayName, listNames, type Scene } from '../../engine/index.ts';
import { edit, getScene } from '../editor/document.ts';
import { notify } from '../editor/notices.ts';
import { onSceneEdit, onSceneSwitch } from '../editor/sceneStore.ts';
import { useReport } from './report.ts';

/** Kept in the browser, because a browser that has lost its GPU often needs a reload before it gives out another. */
const STORAGE_KEY = 'shadowscope.shader-losses.v1';
const MAX_RECORDS = 50;
/** A shader is blamed if it was in use at two losses this close together. */
const REPEAT_MS = 10 * 60_000;
/** A shader counts as safe once the device has survived this long after a settled frame that used it. */
const SURVIVAL_MS = 2000;

/** Keyed by a hash of the shader's source, so that an edited shader starts with no record. */
type Records = Record<string, { lostAt: number; blamed: boolean }>;

let records: Records = {};
const proven = new WeakSet<CustomShader>();

const keyOf = ({ source }: CustomShader): string => assetReference(new TextEncoder().encode(source));

function shadersInUse({ shaders, entities }: Scene): CustomShader[] {
  if (shaders.length === 0) return [];
  const materials = entities.flatMap(({ material, extraMaterials }) => [material, ...extraMaterials]);
  const used = new Set(materials.map(({ type, shader }) => (type === 'custom' ? shader : null)));
  return shaders.filter(({ id, enabled }) => enabled && used.has(id));
}

function record(shader: CustomShader, entry: Records[string]): void {
  records = Object.fromEntries(Object.entries({ ...records, [keyOf(shader)]: entry }).slice(-MAX_RECORDS));
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(records));
  } catch {
    // Without storage, the record lasts for this visit.
  }
}

/** Counts a lost device against the custom shaders that were drawing. Returns whether any was switched off. */
export function suspectShaders(): boolean {
  const inUse = shadersInUse(getScene());
  const untried = inUse.filter((shader) => !proven.has(shader));
  const lostAt = Date.now();
  for (const shader of untried.length > 0 ? untried : inUse) {
    record(shader, { lostAt, blamed: lostAt - (records[keyOf(shader)]?.lostAt ?? 0) < REPEAT_MS });
  }
  return switchOffBlamed();
}

const blamedIn = ({ shaders }: Scene): CustomShader[] =>
  shaders.filter((shader) => shader.enabled && records[keyOf(shader)]?.blamed);

function switchOffBlamed(): boolean {
  const blamed = blamedIn(getScene());
  if (blamed.length === 0) return false;
  edit('Switch off shader', (scene) => ({
    ...scene,
    shaders: scene.shaders.map((shader) => (blamed.includes(shader) ? { ...shader, enabled: false } : shader)),
  }));
  notify({
    tone: 'warning',
    title: `Switched off the ${blamed.length > 1 ? 'shaders' : 'shader'} ${listNames(blamed.map(displayName))}`,
    detail:
      'The GPU device kept being lost while it was drawing. Its materials are drawn as Classic and its code is kept: look for a loop that never ends, then switch it on again.',
  });
  return true;
}

/** Opens every scene with its blamed shaders off. Switching one on again gives it another try. */
export function watchShaders(): void {
  try {
    records = { ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}') };
  } catch {
    records = {};
  }
  switchOffBlamed();
  // Deferred, so that the document's other listeners see the opening before the edit.
  onSceneSwitch(() => queueMicrotask(switchOffBlamed));
  onSceneEdit((scene, before) => {
    if (scene.shaders === before.shaders) return;
    for (const shader of blamedIn(scene)) record(shader, { lostAt: Date.now(), blamed: false });
  });

  let proof: ReturnType<typeof setTimeout> | undefined;
  useReport.subscribe(({ settled, drawn }) => {
    if (!drawn) clearTimeout(proof);
    if (!settled || !drawn || drawn.scene.shaders.length === 0) return;
    clearTimeout(proof);
    proof = setTimeout(() => {
      for (const shader of shadersInUse(drawn.scene)) proven.add(shader);
    }, SURVIVAL_MS);
  });
}
