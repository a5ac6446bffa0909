import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { Renderer, requestGpu, serializeScene } from '../engine/index.ts';
import { loadDawn } from '../node/dawn.ts';
import { decodeImage } from '../node/images.ts';
import { differingPercent, MAX_DIFFERING_PERCENT } from './agreement.ts';
import { EnginePage } from './browser.ts';
import { compare, saveSheet } from './compare.ts';
import type { ParityScene, RealEngine } from './realEngine.ts';
import { chooser, randomScene } from './scenes.ts';

interface Flags {
  only?: string;
  random?: number;
  seed: number;
  release?: string;
  out?: string;
}

/** A folder here for each engine, whose `engine.ts` exports it as `engine`. */
const moduleOf = (name: string): URL => new URL(`${name}/engine.ts`, import.meta.url);
const NAMES = readdirSync(new URL('.', import.meta.url)).filter((name) => existsSync(moduleOf(name)));

function chosenScenes(engine: RealEngine, { only = '', random, seed }: Flags): ParityScene[] {
  if (!random) return engine.scenes.filter(({ name }) => new RegExp(only).test(name));
  return Array.from({ length: random }, (_, i) => {
    const choose = chooser(seed + i);
    return { name: `seed ${seed + i}`, create: () => engine.randomize(randomScene(choose), choose) };
  });
}

/** Installs that release of the engine's packages in a temporary folder. */
function installRelease({ packages }: RealEngine, release: string): string {
  const folder = mkdtempSync(join(tmpdir(), 'shadowscope-parity-'));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  const wanted = Object.keys(packages).map((name) => `${name}@${release}`);
  execFileSync('npm', ['install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', ...wanted], {
    stdio: 'inherit',
  });
  return folder;
}

async function run(name: string, flags: Flags): Promise<void> {
  const { engine }: { engine: RealEngine } = await import(moduleOf(name).href);
  const page = await EnginePage.of(engine, flags.release && installRelease(engine, flags.release));
  const context = await requestGpu(await loadDawn());
  context.device.addEventListener('uncapturederror', ({ error }) => console.error(error.message));
  const renderer = new Renderer(context, { decodeImage });
  try {
    for (const { name: title, create } of chosenScenes(engine, flags)) {
      const scene = await create();
      if (!scene) {
        console.log(`skipped   ${title}: ../shared/models is absent`);
        continue;
      }
      const result = await compare(engine, page, renderer, scene);
      const percent = differingPercent(result);
      const agrees = result.lit > 0 && percent <= MAX_DIFFERING_PERCENT;
      const counts = `${result.differing} of ${result.lit} lit pixels differ, ${result.shadowed} are in shadow, ${result.litByOne} are lit by one engine only`;
      console.log(`${agrees ? 'agrees ' : 'DIFFERS'} ${percent.toFixed(3)}%  ${title}: ${counts}`);
      if (!agrees) process.exitCode = 1;
      if (!flags.out) continue;
      const file = join(flags.out, `${name} ${title}`.replace(/\W+/g, '-'));
      mkdirSync(flags.out, { recursive: true });
      writeFileSync(`${file}.json`, serializeScene(scene));
      await saveSheet(result, `${file}.png`);
    }
  } finally {
    await page.close();
    renderer.destroy();
    context.device.destroy();
  }
}

await new Command('npm run parity --')
  .description('compare a set of shadow rules with the real engine, in Chromium')
  .addArgument(new Argument('<engine>').choices(NAMES))
  .option('--only <pattern>', 'only the fixed scenes whose names match')
  .option('--random <count>', 'this many seeded random scenes, in place of the fixed ones', Number)
  .option('--seed <number>', 'the first seed', Number, 1)
  .option('--release <version>', 'install this release of the engine, such as "latest", and compare with that')
  .option('--out <folder>', 'save each scene, with our picture, the engine’s and their difference')
  .action(run)
  .parseAsync();
