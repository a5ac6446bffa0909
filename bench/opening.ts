import { Command } from 'commander';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { wholeNumber } from '../cli/options.ts';
import { print, table } from '../cli/output.ts';
import { openFiles } from '../engine/index.ts';
import { spread } from './results/statistics.ts';

const KINDS = {
  'triangles, with UVs and normals': { attributes: true, quads: false },
  'quads, with UVs and normals': { attributes: true, quads: true },
  'triangles, positions alone': { attributes: false, quads: false },
};

/** Rolling ground, written to six decimals as Blender writes it. */
function terrain(triangles: number, { attributes, quads }: { attributes: boolean; quads: boolean }): Uint8Array {
  const cells = Math.round(Math.sqrt(triangles / 2));
  const side = cells + 1;
  const lines: string[] = [];
  const write = (keyword: string, ...numbers: number[]): number =>
    lines.push(`${keyword} ${numbers.map((number) => number.toFixed(6)).join(' ')}`);
  for (let i = 0; i < side * side; i++) {
    const [x, z] = [(i % side) / 10, Math.floor(i / side) / 10];
    write('v', x, Math.sin(x) + Math.cos(z), z);
    if (!attributes) continue;
    write('vt', x / cells, z / cells);
    write('vn', -Math.cos(x), 1, Math.sin(z));
  }
  const face = (...corners: number[]): number =>
    lines.push(`f ${corners.map((at) => (attributes ? `${at}/${at}/${at}` : at)).join(' ')}`);
  for (let i = 0; i < cells * cells; i++) {
    const first = 1 + i + Math.floor(i / cells);
    const [a, b, c, d] = [first, first + side, first + side + 1, first + 1];
    if (quads) face(a, b, c, d);
    else
      for (const corners of [
        [a, b, c],
        [a, c, d],
      ])
        face(...corners);
  }
  return new TextEncoder().encode(lines.join('\n'));
}

const { triangles, runs } = new Command('npm run bench:opening --')
  .description('times opening an OBJ file, beside three.js’s OBJLoader')
  .option('--triangles <n>', 'how many the file has', wholeNumber(2, 5_000_000), 500_000)
  .option('--runs <n>', 'turns that each loader takes', wholeNumber(1), 5)
  .parse()
  .opts<{ triangles: number; runs: number }>();

const rows = [['file', 'MB', 'Shadowscope, ms', 'OBJLoader, ms']];
for (const [kind, options] of Object.entries(KINDS)) {
  const bytes = terrain(triangles, options);
  const loaders = [
    () => openFiles(new Map([['terrain.obj', bytes]])),
    () => new OBJLoader().parse(new TextDecoder().decode(bytes)),
  ];
  const times = loaders.map((): number[] => []);
  for (let turn = 0; turn < runs * loaders.length; turn++) {
    const start = performance.now();
    await loaders[turn % loaders.length]();
    times[turn % loaders.length].push(performance.now() - start);
  }
  rows.push([kind, (bytes.length / 1e6).toFixed(0), ...times.map((each) => spread(each).median.toFixed(0))]);
}
print(
  `Median of ${runs}, from bytes in memory, for ${triangles.toLocaleString('en-GB')} triangles:`,
  ...table(rows, [1, 2, 3]),
);
