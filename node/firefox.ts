import { findProgram } from './findProgram.ts';

export const NO_FIREFOX =
  'The Firefox tests are skipped. Install Firefox ESR 153 or later (on Debian, firefox-esr), or set FIREFOX to a Firefox that is not a snap.';

/** The Firefox that the FIREFOX setting names, or else the ESR on PATH. A plain `firefox` may be a snap, which cannot read the tests' files. */
export function findFirefox(): string | undefined {
  return findProgram(process.env.FIREFOX, ['firefox-esr']);
}
