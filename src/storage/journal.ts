// Browsers abort a page's unfinished IndexedDB transactions when it closes, even those that it has committed.
// localStorage is synchronous, so a closing page leaves its last edits there and the next page applies them.
import { applyChanges, type EntryChanges } from './database.ts';

const PREFIX = 'shadowscope.journal.';

export function writeJournal(changes: EntryChanges): void {
  try {
    localStorage.setItem(PREFIX + changes.entry.id, JSON.stringify(changes));
  } catch {
    // The edits are too large, or storage is denied. The browser has already asked whether to leave.
  }
}

/** Moves the edits of closed pages into the database. Any that it refuses stay in the journal for the next try. */
export async function applyJournal(): Promise<void> {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
    const text = localStorage.getItem(key);
    if (text) await applyChanges(JSON.parse(text));
    localStorage.removeItem(key);
  }
}
