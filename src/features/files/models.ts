import { Vector3 } from 'three';
import {
  addModel,
  boundsCentre,
  describeContent,
  type ImportRecord,
  InputError,
  importAgain,
  isVersionOf,
  listNames,
  liveImports,
  type Opened,
  unitName,
  unitScale,
} from '../../../engine/index.ts';
import { showDialog, showOpenError, showWarnings } from '../../editor/dialogs.ts';
import { edit, endGesture, getScene, useDocument } from '../../editor/document.ts';
import { findLanding, restingCentre } from '../../editor/landing.ts';
import { notify } from '../../editor/notices.ts';
import { select } from '../../editor/selection.ts';
import { tidy } from '../../editor/transform.ts';
import { type Intent, openAsScene } from './open.ts';

/** The imports in the open scene that a model is a new version of. */
export const earlierVersions = (model: Opened): ImportRecord[] =>
  liveImports(getScene()).filter((record) => isVersionOf(record, model));

/** Brings a model into the open scene, or asks whether to. False if what was opened should replace the scene instead. */
export function takeModel(opened: Opened, intent: Intent): boolean {
  if (opened.kind !== 'model') {
    if (intent === 'open' || intent === 'drop') return false;
    throw new InputError(
      `It is a ${opened.kind === 'scene' ? 'scene' : 'bug report'}, not a model. Use File > Open for it.`,
    );
  }
  if (intent === 'add') addToScene(opened);
  else if (intent === 'update') updateScene(opened, recordsToUpdate(opened));
  else if (intent === 'drop' && holdsWork()) showDialog({ kind: 'model', model: opened });
  else if (earlierVersions(opened).length > 0) updateScene(opened, earlierVersions(opened));
  else return false;
  return true;
}

/** An untouched sample is not worth a question. */
function holdsWork(): boolean {
  const { scene, past } = useDocument.getState();
  const last = past.at(-1);
  return scene.imports.length > 0 || Object.keys(scene.assets).length > 0 || (!!last && 'patch' in last);
}

/** Those of the same file name; or, since files get renamed, the scene's only model. */
function recordsToUpdate({ name }: Opened): ImportRecord[] {
  const records = liveImports(getScene());
  const named = records.filter(({ file }) => file.toLowerCase() === name.toLowerCase());
  const files = [...new Set(records.map(({ file }) => file))];
  if (named.length > 0 || files.length === 1) return named.length > 0 ? named : records;
  const held =
    files.length > 0 ? `This scene was made from ${listNames(files)}.` : 'This scene holds no imported model.';
  throw new InputError(`${held} Give the file the name of the one that it replaces, or use File > Add a model.`);
}

export function addToScene(model: Opened): void {
  const scale = unitScale(getScene(), model);
  const { bounds } = describeContent(model);
  const half = new Vector3(...bounds.max).sub(new Vector3(...bounds.min)).multiplyScalar(scale / 2);
  const position = restingCentre(findLanding(), half).addScaledVector(new Vector3(...boundsCentre(bounds)), -scale);
  const { scene, root } = addModel(getScene(), model, tidy(position));
  endGesture();
  edit(`Add ${model.name}`, () => scene);
  select({ kind: 'entity', id: root });
  showWarnings(model.name, model.warnings);
  if (scale === 1) return;
  const [from, to] = [model.scene, scene].map(({ settings }) => unitName(settings));
  notify({
    tone: 'info',
    title: `Scaled ${model.name} by ${scale}`,
    detail: `It seems to be in ${from}, and this scene is in ${to}. Change its Scale if that is wrong.`,
  });
}

export function updateScene(model: Opened, records: ImportRecord[]): void {
  endGesture();
  edit(`Import ${model.name} again`, (scene) =>
    records.reduce((now, record) => importAgain(now, model, record), scene),
  );
  showWarnings(model.name, model.warnings);
  notify({
    tone: 'success',
    title: `Imported ${model.name} again`,
    detail: 'Your lights, tuning and edits are kept.',
    action: {
      label: 'Open it as a new scene',
      run: () => void openAsScene(model).catch((error) => showOpenError(model.name, error)),
    },
  });
}
