import { readImageHeader } from '../../scene/assets.ts';
import { InputError } from '../../scene/inputError.ts';
import { conform } from '../json/conform.ts';
import { readJson } from '../json/read.ts';
import { toCurrentVersion } from '../json/versions.ts';
import { truncateMessages } from '../json/wording.ts';
import { MAX_WARNINGS, type ParsedScene, parseScene } from '../scene/parse.ts';
import { BUNDLE_PATHS, type BugReport, REPORT_FILE, reportSchema } from './report.ts';

/** Reads the files of a report bundle. Throws an `InputError` that names the file at fault. */
export function readBundle(files: ReadonlyMap<string, Uint8Array>): ParsedScene & { report: BugReport } {
  function read<Result>(path: string, parse: (bytes: Uint8Array) => Result): Result {
    const bytes = files.get(path);
    if (!bytes) throw new InputError(`The report has no ${path}. Open the whole zip, or its whole folder.`);
    try {
      return parse(bytes);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`In ${path}: ${error.message}`) : error;
    }
  }

  const warnings: string[] = [];
  const { format, version, ...report } = read(BUNDLE_PATHS.report, (bytes) =>
    conform(reportSchema, toCurrentVersion(readJson(bytes, warnings), REPORT_FILE), warnings),
  );
  const parsed = read(BUNDLE_PATHS.scene, parseScene);

  let screenshot = files.get(BUNDLE_PATHS.screenshot) ?? null;
  const header = screenshot && readImageHeader(screenshot);
  const { width, height } = report.size;
  if (screenshot && (header?.width !== width || header.height !== height)) {
    warnings.push(`${BUNDLE_PATHS.screenshot} is not an image of ${width} × ${height}, so it was left out.`);
    screenshot = null;
  }
  const pagePicture = files.get(BUNDLE_PATHS.pagePicture);
  const hasPagePicture = !!pagePicture && readImageHeader(pagePicture)?.type === 'image/png';
  if (pagePicture && !hasPagePicture)
    warnings.push(`${BUNDLE_PATHS.pagePicture} is not a PNG image, so it was left out.`);
  return {
    scene: parsed.scene,
    warnings: [...truncateMessages(warnings, MAX_WARNINGS), ...parsed.warnings],
    report: { ...report, screenshot, ...(hasPagePicture && { pagePicture }) },
  };
}
