// Holds the source to the table in importRules.ts.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { IMPORT_RULES, NOT_IN_ENGINE } from './importRules.ts';

const SPECIFIER = /^(?:import|export)\s[^;'`]*?'([^']+)';|\bimport\('([^']+)'\)/gm;

function holds(part: string, file: string): boolean {
  const folders = file.split('/');
  return part.split('/').every((name, i) => name === '*' || name === folders[i]);
}

function problemsIn(file: string): string[] {
  const part = Object.keys(IMPORT_RULES).find((each) => holds(each, file)) as string;
  // With a `*` in the part, a file's own folder is free to it and the others are not.
  const own = file.split('/').slice(0, part.split('/').length).join('/');
  const isAllowed = (specifier: string): boolean => {
    if (!specifier.startsWith('.')) return !(holds('engine', file) && NOT_IN_ENGINE.test(specifier));
    const target = posix.join(posix.dirname(file), specifier);
    return target === 'package.json' || [own, ...IMPORT_RULES[part]].some((each) => holds(each, target));
  };
  return [...readFileSync(file, 'utf8').matchAll(SPECIFIER)]
    .map((match) => match[1] ?? match[2])
    .filter((specifier) => !isAllowed(specifier))
    .map((specifier) => `${file}: ${part} may not import ${specifier}`);
}

const problems = [...new Set(Object.keys(IMPORT_RULES).map((part) => part.split('/')[0]))]
  .flatMap((root) => readdirSync(root, { recursive: true, encoding: 'utf8' }).map((path) => `${root}/${path}`))
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => /\.tsx?$/.test(file) && !/\.test\.|\/testing\//.test(file))
  .flatMap(problemsIn);

for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
