import { edit, type SceneChange, useDocument } from './document.ts';
import type { Step } from './history.ts';
import { setView, useView, type ViewState } from './view.ts';

type Profile = ViewState['profile'];

/** For a step that also changed the profile: the profile that undoing or redoing it leads to. */
const profileAcross = new WeakMap<Step, Profile>();

function switchProfile(profile: Profile, wayBack: Step | undefined): void {
  if (wayBack) profileAcross.set(wayBack, useView.getState().profile);
  setView({ profile });
}

/** An edit that brings a profile with it. Undoing the edit restores the profile from before. */
export function editWithProfile(label: string, change: SceneChange, profile: Profile): void {
  const before = useDocument.getState().past;
  edit(label, change);
  const { past } = useDocument.getState();
  switchProfile(profile, past === before ? undefined : past.at(-1));
}

useDocument.subscribe((now, before) => {
  if (now.origin !== 'undo' || now.past.length === before.past.length) return;
  const undone = now.past.length < before.past.length;
  const step = (undone ? before.past : before.future).at(-1);
  const profile = step && profileAcross.get(step);
  if (profile) switchProfile(profile, (undone ? now.future : now.past).at(-1));
});
