import { RACED_WORK, WORK, type Work } from './protocol.ts';

export interface Contestant {
  /** The engine, a hyphen and its set-up. */
  name: string;
  /** The program that runs it, relative to this folder. */
  entry: string;
  setUp: string;
  work: readonly Work[];
  ours: boolean;
}

function entries(engine: string, folder: string, setUps: Record<string, readonly Work[]>): Contestant[] {
  const common = { entry: `${folder}/${engine}.ts`, ours: engine === 'shadowscope' };
  return Object.entries(setUps).map(([setUp, work]) => ({ ...common, name: `${engine}-${setUp}`, setUp, work }));
}

/** For a set-up that can keep every map, and so draw its main pass alone. */
const DRAWN_WORK: Work[] = [...RACED_WORK, 'main-pass'];

/** Babylon.js and PlayCanvas are named only by path, so that nothing outside peers/ needs them installed. */
export const ROSTER: Contestant[] = [
  ...entries('shadowscope', 'contestants', { default: WORK, full: ['drag'], contacts: DRAWN_WORK, timed: DRAWN_WORK }),
  ...entries('three', 'contestants', { objects: RACED_WORK, bundled: RACED_WORK, instanced: DRAWN_WORK }),
  ...entries('babylon', 'peers', { objects: RACED_WORK, instanced: DRAWN_WORK, snapshot: RACED_WORK }),
  ...entries('playcanvas', 'peers', { objects: RACED_WORK, instanced: DRAWN_WORK }),
];

/** The set-up that the targets judge. */
export const SHIPPED = 'shadowscope-default';
