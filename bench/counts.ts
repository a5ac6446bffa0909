import { parseArgs } from 'node:util';

/** Reads flags that each take a whole number above 0, given their defaults. */
export function readCounts<Name extends string>(defaults: Record<Name, number>): Record<Name, number> {
  const names = Object.keys(defaults) as Name[];
  const { values } = parseArgs({ options: Object.fromEntries(names.map((name) => [name, { type: 'string' }])) });
  const counts = { ...defaults };
  for (const name of names) {
    const text = String(values[name] ?? defaults[name]);
    if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${name} takes a whole number above 0, not "${text}".`);
    counts[name] = Number(text);
  }
  return counts;
}
