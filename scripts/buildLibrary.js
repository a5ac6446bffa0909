// Compiles the engine and the command line into lib/, for the installed package.
import { execSync } from 'node:child_process';
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';

const ENGINE_TYPES = 'lib/engine/index.d.ts';

rmSync('lib', { recursive: true, force: true });
execSync('tsc -p scripts/tsconfig.lib.json', { stdio: 'inherit' });
chmodSync('lib/cli/main.js', 0o755);
// The compiler leaves this out, and a program that imports the engine may not have WebGPU's types of its own.
writeFileSync(ENGINE_TYPES, `/// <reference types="@webgpu/types" />\n${readFileSync(ENGINE_TYPES, 'utf8')}`);
