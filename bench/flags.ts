import { Command, InvalidArgumentError } from 'commander';
import { WORK, type Work } from './protocol.ts';
import { type Contestant, ROSTER } from './roster.ts';
import { LIGHTS } from './stage/setting.ts';
import { NAMED_SCENES, type SceneName } from './stage.ts';

export interface Flags {
  contestants: Contestant[];
  scenes: SceneName[];
  work: Work[];
  lights: string[];
  size: [number, number];
  frames: number;
  seconds: number;
  timeout: number;
  out: string;
  sheetOnly: boolean;
  json: boolean;
}

function positive(text: string): number {
  if (!(Number(text) > 0 && Number(text) <= 1e6)) throw new InvalidArgumentError('Give a number above 0, up to 1e6.');
  return Number(text);
}

function whole(text: string): number {
  if (!Number.isInteger(positive(text))) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

/** The choices that a list names, in their own order. A word also names every choice that starts with it and a hyphen. */
function pick<Name extends string>(choices: readonly Name[], list: string): Name[] {
  const words = list.split(',');
  const names = (word: string, choice: string): boolean => `${choice}-`.startsWith(`${word}-`);
  const unknown = words.find((word) => !choices.some((choice) => names(word, choice)));
  if (unknown !== undefined) throw new InvalidArgumentError(`"${unknown}" is not one of ${choices.join(', ')}.`);
  return choices.filter((choice) => words.some((word) => names(word, choice)));
}

function size(text: string): [number, number] {
  const sides = text.split('x');
  if (sides.length !== 2) throw new InvalidArgumentError('Give a width and a height, as in 1920x1080.');
  return [whole(sides[0]), whole(sides[1])];
}

export function readFlags(argv: string[]): Flags {
  const command = new Command('npm run bench --').description(
    'Races the engine against three.js, Babylon.js and PlayCanvas.',
  );
  const add = (flag: string, help: string, parse: (text: string) => unknown, preset: string): void => {
    command.addOption(command.createOption(flag, help).argParser(parse).default(parse(preset), preset));
  };
  const names = ROSTER.map((contestant) => contestant.name);
  const lightIds = LIGHTS.map((light) => light.id);
  const contestants = (list: string): Contestant[] => pick(names, list).map((name) => ROSTER[names.indexOf(name)]);
  const scenes = (list: string): SceneName[] => [
    ...new Set(list.split(',').map((word) => NAMED_SCENES.find((name) => name === word) ?? whole(word))),
  ];

  add('--contestants <list>', 'engines, or single set-ups', contestants, names.join());
  add(
    '--scenes <list>',
    'numbers of casters, "distinct" meshes, "level" and "crowd"',
    scenes,
    '100,1000,10000,100000,distinct,level,crowd',
  );
  add('--work <list>', 'what changes each frame', (list) => pick(WORK, list), WORK.join());
  add('--lights <list>', 'the lights that are on', (list) => pick(lightIds, list), lightIds.join());
  add('--size <WxH>', 'of the picture', size, '1920x1080');
  add('--frames <n>', 'the most frames to measure for a work', whole, '120');
  add('--seconds <s>', 'the longest to measure a work', positive, '1');
  add('--timeout <s>', 'for one contestant on one scene', whole, '60');
  return command
    .option('--out <folder>', 'for the results and pictures', 'bench/out')
    .option('--sheet-only', 'save the contact sheet, and no full-size pictures', false)
    .option('--json', 'print JSON instead of tables', false)
    .parse(argv)
    .opts<Flags>();
}
