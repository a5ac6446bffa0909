import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { TRIANGLE_OBJ } from '../engine/io/import/testing/files.ts';
import { PACKAGE_ROOT } from './packageInfo.ts';
import { run, scratchFolder } from './testing/run.ts';

const read = (path) => readFileSync(join(PACKAGE_ROOT, path), 'utf8');
const MANIFEST = JSON.parse(read('package.json'));
const INSTALLED = 'node_modules/shadowscope';

const PROGRAM = `
import { createScene, DEFAULT_LIMITS, type Plan, planShadows, requestGpu } from 'shadowscope/engine';
import type { LinkOptions } from 'shadowscope/link';
export const options: LinkOptions = { button: false };
const plan: Plan = planShadows(createScene({ lights: [{ id: 'lamp', type: 'spot' }] }), DEFAULT_LIMITS);
// @ts-expect-error Without types, this would pass.
plan.allocatedBytes satisfies string;
export const device = async (gpu: GPU): Promise<GPUDevice> => (await requestGpu(gpu)).device;
console.log(String(plan.allocatedBytes));
`;

const COMPILE_HLSL = `
import { createHlslCompiler } from 'shadowscope/hlsl';
const modules = [{ name: 'a', text: 'float4 main() : SV_Target { return 1; }' }];
const { code } = await createHlslCompiler({ timeLimitMs: 150_000 }).compile({ target: 'WGSL', modules, entryPoint: 'main' });
console.log(String(code.includes('@fragment')));
`;

test('the built package works elsewhere, with only the dependencies that it declares', async () => {
  const at = scratchFolder({
    [`${INSTALLED}/package.json`]: MANIFEST,
    'package.json': { type: 'module' },
    'program.ts': PROGRAM,
    'a.obj': TRIANGLE_OBJ,
  });
  for (const name of Object.keys(MANIFEST.dependencies)) {
    mkdirSync(dirname(at(`node_modules/${name}`)), { recursive: true });
    symlinkSync(join(PACKAGE_ROOT, 'node_modules', name), at(`node_modules/${name}`), 'junction');
  }
  const node = (...args) => run(process.execPath, args, { cwd: at() });
  const printed = (stdout) => ({ status: 0, stdout, stderr: '' });
  expect(await run(process.execPath, ['scripts/buildLibrary.js', at(INSTALLED)])).toEqual(printed(''));

  const tsc = join(PACKAGE_ROOT, 'node_modules/typescript/bin/tsc');
  expect(await node(tsc, 'program.ts', '--strict', '--module', 'nodenext', '--lib', 'es2023')).toEqual(printed(''));
  expect(await node('program.js')).toEqual(printed(`${2048 * 2048 * 4}\n`));
  expect(await node(join(INSTALLED, MANIFEST.bin.shadowscope), 'info', 'a.obj', '--json')).toEqual(
    printed('{"triangles":1,"lights":0,"bounds":{"min":[0,0,0],"max":[1,1,0]}}\n'),
  );

  expect(await node('--input-type=module', '--eval', COMPILE_HLSL)).toEqual(printed('true\n'));

  // Many modules load only on demand. Two are programs.
  const imports = readdirSync(at(`${INSTALLED}/lib`), { recursive: true })
    .filter((path) => path.endsWith('.js') && ![join('cli', 'main.js'), join('link', 'injected.js')].includes(path))
    .map((path) => `import ${JSON.stringify(`./${INSTALLED}/lib/${path}`)};`);
  expect(await node('--input-type=module', '--eval', imports.join(''))).toEqual(printed(''));
});

test.each(['package-lock.json', 'bench/peers/package-lock.json'])('%s names no private registry', (path) => {
  expect(read(path)).not.toMatch(/"resolved": "(?!https:\/\/registry\.npmjs\.org\/)/);
});
