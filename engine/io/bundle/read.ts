import { InputError } from '../../scene/inputError.ts';
import { directoryOf, fileName } from '../folder.ts';
import { conform } from '../json/conform.ts';
import { readJson } from '../json/read.ts';
import { toCurrentVersion } from '../json/versions.ts';
import { firstFew } from '../json/wording.ts';
import { readImageHeader } from '../limits.ts';
import { MOST_WARNINGS, type ParsedScene, parseScene } from '../scene/parse.ts';
import { BUNDLE_PATHS, type BugReport, REPORT_FILE, reportSchema } from './report.ts';

type Files = ReadonlyMap<string, Uint8Array>;

/** A bundle that was unpacked and zipped again has its files one folder down. */
const findReport = (files: Files): string | undefined =>
  [...files.keys()].find((path) => fileName(path).toLowerCase() === BUNDLE_PATHS.report);

export const isBundle = (files: Files): boolean => findReport(files) !== undefined;

/** Reads the files of a report bundle. Throws an `InputError` that names the file at fault. */
export function readBundle(files: Files): ParsedScene & { report: BugReport } {
  const reportPath = findReport(files) ?? BUNDLE_PATHS.report;
  const beside = (name: string): string => directoryOf(reportPath) + name;
  function read<Result>(path: string, parse: (bytes: Uint8Array) => Result): Result {
    const bytes = files.get(path);
    if (!bytes) throw new InputError(`The report has no ${fileName(path)}. Open the whole zip, or its whole folder.`);
    try {
      return parse(bytes);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`In ${fileName(path)}: ${error.message}`) : error;
    }
  }

  const warnings: string[] = [];
  const { format, version, ...report } = read(reportPath, (bytes) =>
    conform(reportSchema, toCurrentVersion(readJson(bytes, warnings), REPORT_FILE), warnings),
  );
  const parsed = read(beside(BUNDLE_PATHS.scene), parseScene);

  let screenshot = files.get(beside(BUNDLE_PATHS.screenshot)) ?? null;
  const header = screenshot && readImageHeader(screenshot);
  const { width, height } = report.size;
  if (screenshot && (header?.width !== width || header.height !== height)) {
    warnings.push(`${BUNDLE_PATHS.screenshot} is not an image of ${width} × ${height}, so it was left out.`);
    screenshot = null;
  }
  return {
    scene: parsed.scene,
    warnings: [...firstFew(warnings, MOST_WARNINGS), ...parsed.warnings],
    report: { ...report, screenshot },
  };
}
