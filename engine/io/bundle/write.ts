import { strToU8, type Zippable, zipSync } from 'fflate';
import stringify from 'json-stringify-pretty-compact';
import type { Scene } from '../../scene/schema.ts';
import { escapeBidi } from '../../text/escape.ts';
import { serializeScene } from '../scene/serialize.ts';
import { BUNDLE_PATHS, type BugReportInput, storedReport } from './report.ts';
import { summarizeReport } from './summary.ts';

/** The zip of a bug report. Only the fields that the format names go in, whatever else `input` holds. */
export function writeBundle(scene: Scene, input: BugReportInput): Uint8Array {
  const report = storedReport(input);
  const files: Zippable = {
    [BUNDLE_PATHS.summary]: strToU8(summarizeReport(scene, input)),
    [BUNDLE_PATHS.report]: strToU8(`${escapeBidi(stringify(report, { maxLength: 120 }))}\n`),
    [BUNDLE_PATHS.scene]: strToU8(serializeScene(scene)),
  };
  if (input.screenshot) files[BUNDLE_PATHS.screenshot] = [input.screenshot, { level: 0 }];
  if (input.pagePicture) files[BUNDLE_PATHS.pagePicture] = [input.pagePicture, { level: 0 }];
  return zipSync(files, { level: 3 });
}
