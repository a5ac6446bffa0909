import {
  applyPatch,
  diffScenes,
  editAtRest,
  invertPatch,
  type Patch,
  type Scene,
  withoutOverlap,
  withoutPose,
  withValueChange,
} from '../../engine/index.ts';

// Undo history as pure functions. It holds the user's patches only; document.ts holds the store.

export const MAX_HISTORY_STEPS = 200;

export interface OpenDocument {
  scene: Scene;
  /** Changes when another scene is opened, and changes back when that is undone. */
  documentId: string;
}

/** An edit, as the patch that makes it, or the opening of a scene, as the document on its other side. */
export type Step = { label: string; patch: Patch } | { label: string; document: OpenDocument };

export interface History {
  past: Step[];
  future: Step[];
}

export type Direction = 'undo' | 'redo';

/** The step between two scenes, if they differ. It is between their rest poses, so that it holds at any time. */
export function stepBetween(label: string, before: Scene, after: Scene): Step | undefined {
  let patch = diffScenes(withoutPose(before), withoutPose(after));
  if (!patch) return undefined;
  // Orbiting changes these outside history, so restoring only some would give a view that never existed.
  if ((['position', 'target', 'parent'] as const).some((field) => before.camera[field] !== after.camera[field])) {
    for (const field of ['position', 'target', 'roll', 'height'] as const)
      patch = withValueChange(patch, ['camera', field], before.camera[field], after.camera[field]);
  }
  return { label, patch };
}

/** Adds a step, which discards what could be redone. */
export function recorded({ past, future }: History, step: Step | undefined): History {
  return step ? { past: [...past, step].slice(-MAX_HISTORY_STEPS), future: [] } : { past, future };
}

/** Undoes or redoes one step. Returns the document and the history after it, or nothing if there is no step. */
export function travelled(
  { scene, documentId, past, future }: OpenDocument & History,
  direction: Direction,
): (OpenDocument & History) | undefined {
  const undoing = direction === 'undo';
  const step = (undoing ? past : future).at(-1);
  if (!step) return undefined;

  const { label } = step;
  const reached =
    'patch' in step
      ? {
          documentId,
          scene: editAtRest(scene, (rest) => applyPatch(rest, undoing ? invertPatch(step.patch) : step.patch)),
        }
      : step.document;
  // The way back is measured afresh, so that it restores what an orbit or a linked page has changed since the step.
  const [earlier, later] = undoing ? [reached.scene, scene] : [scene, reached.scene];
  const back = 'patch' in step ? stepBetween(label, earlier, later) : { label, document: { scene, documentId } };
  const added = back ? [back] : [];
  return undoing
    ? { ...reached, past: past.slice(0, -1), future: [...future, ...added] }
    : { ...reached, past: [...past, ...added], future: future.slice(0, -1) };
}

/**
 * Takes out of the open document's steps whatever another origin's patch has changed since, so that neither undo nor
 * redo overwrites it. A step with nothing left is dropped.
 */
export function rebased({ past, future }: History, patch: Patch): History {
  const rebase = (steps: Step[]): Step[] => {
    const lastOpening = steps.findLastIndex((step) => 'document' in step);
    const kept = steps.flatMap((step, index): Step[] => {
      if (index <= lastOpening || 'document' in step) return [step];
      const rest = withoutOverlap(step.patch, patch);
      if (!rest) return [];
      return [rest === step.patch ? step : { ...step, patch: rest }];
    });
    return kept.length === steps.length && kept.every((step, index) => step === steps[index]) ? steps : kept;
  };
  return { past: rebase(past), future: rebase(future) };
}
