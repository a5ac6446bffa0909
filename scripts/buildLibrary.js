// Compiles the engine and the command line into lib/ for the installed package, here or under the folder given.
import { execSync } from 'node:child_process';
import { chmodSync, copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { slangFile } from './slang.js';

const lib = join(process.argv[2] ?? '.', 'lib');
const types = join(lib, 'engine/public.d.ts');

rmSync(lib, { recursive: true, force: true });
execSync(`npx --no-install tsc -p scripts/tsconfig.lib.json --outDir "${lib}"`, { stdio: 'inherit' });
chmodSync(join(lib, 'cli/main.js'), 0o755);
// WebGPU's types are in the DOM library from TypeScript 6 on. Before that they need a package, which later ones reject.
writeFileSync(types, `/// <reference lib="dom" />\n${readFileSync(types, 'utf8')}`);
writeFileSync(join(lib, 'engine/ts5.d.ts'), `/// <reference types="@webgpu/types" />\nexport * from './public.js';\n`);

for (const name of ['slang-wasm.js', 'slang-wasm.wasm'])
  writeFileSync(join(lib, 'node/slang', name), slangFile(name).bytes);
copyFileSync('public/slang-licences.txt', join(lib, 'node/slang/slang-licences.txt'));
writeFileSync(join(lib, 'node/slang/folder.js'), `export const SLANG_FOLDER = new URL('./', import.meta.url);\n`);
