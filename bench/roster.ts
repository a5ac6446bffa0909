export interface Contestant {
  /** The engine, a hyphen and its set-up. */
  name: string;
  /** The program that runs it, relative to this folder. */
  entry: string;
  setUp: string;
  ours: boolean;
}

function entries(engine: string, folder: string, setUps: string[]): Contestant[] {
  const ours = engine === 'shadowscope';
  return setUps.map((setUp) => ({ name: `${engine}-${setUp}`, entry: `${folder}/${engine}.ts`, setUp, ours }));
}

/** Babylon.js and PlayCanvas are named only by path, so that nothing outside peers/ needs them installed. */
export const ROSTER: Contestant[] = [
  ...entries('shadowscope', 'contestants', ['default', 'full', 'timed']),
  ...entries('three', 'contestants', ['objects', 'bundled', 'instanced']),
  ...entries('babylon', 'peers', ['objects', 'instanced', 'snapshot']),
  ...entries('playcanvas', 'peers', ['objects', 'instanced']),
];

/** The set-up that the targets judge. */
export const SHIPPED = 'shadowscope-default';
