import { strFromU8 } from 'fflate';
import { InputError } from '../scene/inputError.ts';
import { resolveMesh } from '../scene/primitives.ts';
import { SCENE_FORMAT, type Scene } from '../scene/schema.ts';
import { listNames } from '../text/format.ts';
import { readBundle } from './bundle/read.ts';
import { BUNDLE_PATHS, type BugReport } from './bundle/report.ts';
import { countTriangles } from './content.ts';
import { directoryOf, extensionOf, type Folder, fileName, folderOf, listFiles, type NamedFiles } from './folder.ts';
import type { ModelFormat } from './import/model.ts';
import { LIMITS } from './limits.ts';
import { recordOf } from './models/provenance.ts';
import { parseScene } from './scene/parse.ts';
import { isZip, unzip } from './zip.ts';

export interface OpenProgress {
  stage: string;
  /** From 0 to 1. */
  fraction: number;
}

export interface OpenOptions {
  /** The path of the file to open. By default, the likeliest of them. */
  entry?: string;
  onProgress?: (progress: OpenProgress) => void;
}

export interface Opened {
  kind: 'scene' | 'bundle' | 'model';
  /** The name of the file that was opened. */
  name: string;
  scene: Scene;
  /** What was repaired or left out, as sentences. */
  warnings: string[];
  /** A bundle's report. */
  report: BugReport | null;
  /** The ids of the sun and floor, if an import added them. */
  added: string[];
}

/** In the order of preference, when files of several kinds are given together. */
export const OPENABLE_EXTENSIONS: readonly string[] = ['glb', 'gltf', 'b3d', 'fbx', 'obj', 'json', 'jsonc', 'zip'];
const SUPPORTED_FORMATS =
  'Shadowscope opens its own scenes and reports, and .glb, .gltf, .b3d, .fbx and .obj models, zipped or not.';

/** What three.js's `toJSON()` and its editor write at the top of a file. */
const THREE_METADATA = /"metadata"\s*:\s*\{[^{}]*"type"\s*:\s*"(Object|App|BufferGeometry)"/;

/** Download sites often put a model's own zip inside theirs. */
const MAX_NESTED_ZIPS = 2;

/** Opens a scene file, a report bundle or a model, with the files that it needs. Throws an `InputError` for bad input. */
export async function openFiles(files: NamedFiles | Folder, options: OpenOptions = {}): Promise<Opened> {
  const opened = await open(files, options, MAX_NESTED_ZIPS);
  const { entities, assets } = opened.scene;
  countTriangles(entities.map(({ mesh }) => resolveMesh(mesh, assets)));
  return opened;
}

async function open(files: NamedFiles | Folder, { entry, onProgress }: OpenOptions, zipsLeft: number): Promise<Opened> {
  const report = (stage: string, fraction: number): void => onProgress?.({ stage, fraction });
  const folder = 'list' in files ? files : folderOf(files);
  const { path, warnings } = entry === undefined ? await chooseEntry(folder) : { path: entry, warnings: [] };
  const name = fileName(path);
  const finish = (opened: Pick<Opened, 'kind' | 'scene' | 'warnings'> & Partial<Opened>): Opened => ({
    name,
    report: null,
    added: [],
    ...opened,
    warnings: [...warnings, ...opened.warnings],
  });

  report(`Reading ${name}`, 0);
  const bytes = await folder.read(path);
  if (bytes.length === 0) throw new InputError(`"${name}" is empty.`);
  if (isReport(path)) return finish({ kind: 'bundle', ...readBundle(await bundleFiles(folder, directoryOf(path))) });
  const format = formatOf(name, bytes);
  if (format === 'scene') return finish({ kind: 'scene', ...parseScene(bytes) });
  if (format === 'zip') {
    if (zipsLeft === 0) throw new InputError(`"${name}" lies too many zips deep. Unpack it first.`);
    report(`Unpacking ${name}`, 0);
    const inner = await open(unzip(bytes, name), { onProgress }, zipsLeft - 1);
    return finish(inner.kind === 'bundle' ? { ...inner, name } : inner);
  }
  const { importModel } = await import('./import/model.ts');
  const model = await importModel(format, folder, { path, bytes, report });
  return finish({ kind: 'model', ...model, scene: { ...model.scene, imports: [recordOf({ ...model, name })] } });
}

const isReport = (path: string): boolean => fileName(path).toLowerCase() === BUNDLE_PATHS.report;

/** A binary format is known by its first bytes, whatever the file is called. */
function formatOf(name: string, bytes: Uint8Array): ModelFormat | 'scene' | 'zip' {
  const start = strFromU8(bytes.subarray(0, 256)).trimStart();
  const extension = extensionOf(name);
  if (isZip(bytes)) return 'zip';
  if (start.startsWith('glTF')) return 'gltf';
  if (start.startsWith('BB3D')) return 'b3d';
  if (start.startsWith('Kaydara FBX') || start.startsWith('; FBX')) return 'fbx';
  if (start.startsWith('version https://git-lfs')) {
    throw new InputError(`"${name}" is only a Git LFS pointer. Run "git lfs pull" to get the file itself.`);
  }
  if (extension === 'glb' && !start.startsWith('{'))
    throw new InputError(`"${name}" does not start as a .glb file does.`);
  if (extension === 'glb' || extension === 'gltf') return 'gltf';
  if (extension === 'b3d' || extension === 'fbx' || extension === 'obj' || extension === 'zip') return extension;
  if (extension === 'json' || extension === 'jsonc' || /^[{/]/.test(start))
    return !start.includes(SCENE_FORMAT) && THREE_METADATA.test(strFromU8(bytes)) ? 'three' : 'scene';
  throw new InputError(`"${name}" cannot be opened. ${SUPPORTED_FORMATS}`);
}

/** Lower ranks are opened first. Models often come with JSON files that are no scenes, so only Shadowscope's own file names outrank a model. */
function rankOf(path: string): number {
  if (isReport(path)) return -2;
  if (/\.shadowscope\.jsonc?$/i.test(path)) return -1;
  const rank = OPENABLE_EXTENSIONS.indexOf(extensionOf(path));
  return rank < 0 ? Infinity : rank;
}

async function chooseEntry(folder: Folder): Promise<{ path: string; warnings: string[] }> {
  const paths = await listFiles(folder, LIMITS.files);
  // The sort is stable, so among equals the shallowest stays first.
  const [path = paths.length === 1 ? paths[0] : undefined, ...rest] = paths
    .filter((candidate) => rankOf(candidate) < Infinity)
    .sort((a, b) => rankOf(a) - rankOf(b));
  if (path === undefined) {
    const found =
      paths.length === 0 ? 'There are no files to open.' : `None of ${listNames(paths.map(fileName))} can be opened.`;
    throw new InputError(`${found} ${SUPPORTED_FORMATS}`);
  }
  const rivals = isReport(path) ? [] : rest.filter((other) => rankOf(other) <= Math.max(rankOf(path), rankOf('.obj')));
  return { path, warnings: rivals.length > 0 ? [`Opened ${path}, and left out ${listNames(rivals)}.`] : [] };
}

async function bundleFiles(folder: Folder, directory: string): Promise<Map<string, Uint8Array>> {
  const files = new Map<string, Uint8Array>();
  const wanted: string[] = [BUNDLE_PATHS.report, BUNDLE_PATHS.scene, BUNDLE_PATHS.screenshot, BUNDLE_PATHS.pagePicture];
  for (const name of await folder.list(directory)) {
    if (wanted.includes(name.toLowerCase())) files.set(name.toLowerCase(), await folder.read(directory + name));
  }
  return files;
}
