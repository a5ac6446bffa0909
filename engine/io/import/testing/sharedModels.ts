import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { diskFolder } from '../../../../node/diskFolder.ts';
import { fileName } from '../../folder.ts';
import { openFiles } from '../../open.ts';

/** Public models that are kept beside the repository, each under its own licence. */
export const MODELS = fileURLToPath(new URL('../../../../../shared/models/', import.meta.url));
export const hasModels = existsSync(MODELS);
export const NO_MODELS = '../shared/models is absent';

/** What independent readers found in each model, by its path. */
export const EXPECTED = hasModels ? JSON.parse(readFileSync(join(MODELS, 'expected.json'), 'utf8')) : {};

export async function openShared(path: string) {
  return openFiles(await diskFolder(dirname(join(MODELS, path))), { entry: fileName(path) });
}
