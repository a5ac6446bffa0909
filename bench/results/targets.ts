import type { Result, Work } from '../protocol.ts';
import { ROSTER, SHIPPED } from '../roster.ts';
import type { SceneName } from '../stage.ts';
import { sceneTitle } from './titles.ts';

export interface Target {
  name: string;
  goal: string;
  /** Null if the run lacked a case that it needs. */
  measured: number | null;
  /** The figures behind it. */
  basis: string;
  met: boolean | null;
}

type Figure = Pick<Target, 'measured' | 'basis'>;

export const TARGET_COUNT = 10_000;
const UNMEASURED: Figure = { measured: null, basis: '' };
const PEERS = ROSTER.filter((contestant) => !contestant.ours).map((contestant) => contestant.name);

export const mebibytes = (bytes: number): number => bytes / 2 ** 20;

/** Judges our engine as shipped, by medians of the time to GPU completion unless a target says otherwise. */
export function judge(results: Result[]): Target[] {
  const find = (contestant: string, scene: SceneName, work: Work): Result | undefined =>
    results.find((result) => result.contestant === contestant && result.scene === scene && result.work === work);
  const total = (result: Result): number => result.total.median;

  const speedUp = (scene: SceneName, work: Work, rivals = PEERS): Figure => {
    const ours = find(SHIPPED, scene, work);
    const [best] = rivals.flatMap((rival) => find(rival, scene, work) ?? []).sort((a, b) => total(a) - total(b));
    if (!ours || !best) return UNMEASURED;
    const basis = `${best.contestant} ${total(best).toFixed(2)} ms ÷ ${total(ours).toFixed(2)} ms`;
    return { measured: total(best) / total(ours), basis };
  };
  const leastSpeedUp = (): Figure => {
    if (!results.some((result) => result.contestant === SHIPPED)) return UNMEASURED;
    const cases = results
      .filter((result) => PEERS.includes(result.contestant))
      .map(({ scene, work }) => {
        const { measured, basis } = speedUp(scene, work);
        // A case that a peer finished and our engine did not is a loss.
        return {
          measured: measured ?? 0,
          basis: `${sceneTitle(scene)}, ${work}: ${basis || `${SHIPPED} did not finish`}`,
        };
      });
    return cases.sort((a, b) => a.measured - b.measured)[0] ?? UNMEASURED;
  };
  const growth = (work: Work, from: number, to: number, read: (result: Result) => number, unit = 'ms'): Figure => {
    const [small, large] = [find(SHIPPED, from, work), find(SHIPPED, to, work)];
    if (!small || !large) return UNMEASURED;
    const basis = `${read(large).toFixed(2)} ${unit} ÷ ${read(small).toFixed(2)} ${unit}`;
    return { measured: read(large) / read(small), basis };
  };
  const target = (name: string, bound: 'at least' | 'at most', goal: number, figure: Figure): Target => {
    const { measured } = figure;
    const met = measured === null ? null : bound === 'at least' ? measured >= goal : measured <= goal;
    return { name, goal: `${bound} ${goal}`, ...figure, met };
  };
  const overPeers = (scene: SceneName, work: Work, goal: number): Target => {
    const name = `${sceneTitle(scene)}, ${work === 'all' ? 'all move' : work}: speed over the fastest peer`;
    return target(name, 'at least', goal, speedUp(scene, work));
  };

  const idle = find(SHIPPED, TARGET_COUNT, 'idle');
  const submissions = idle ? { measured: idle.submissions, basis: `${idle.frames} frames` } : UNMEASURED;
  const cpu = (result: Result): number => result.cpu.median;
  const memory = (result: Result): number => mebibytes(result.heapBytes + result.gpuBytes);
  const tenfold = (work: Work): Figure => growth(work, TARGET_COUNT, 10 * TARGET_COUNT, total);
  return [
    target('drag: speed over the fastest peer', 'at least', 5, speedUp(TARGET_COUNT, 'drag')),
    target(
      'drag: speed over three.js, one mesh each',
      'at least',
      20,
      speedUp(TARGET_COUNT, 'drag', ['three-objects']),
    ),
    target('orbit: speed over the fastest peer', 'at least', 2, speedUp(TARGET_COUNT, 'orbit')),
    target('all move: speed over the fastest peer', 'at least', 1.5, speedUp(TARGET_COUNT, 'all')),
    overPeers('distinct', 'drag', 3),
    overPeers('distinct', 'orbit', 1.5),
    overPeers('distinct', 'all', 1.5),
    overPeers('level', 'walk', 1.5),
    overPeers('crowd', 'animate', 1.5),
    target('slower in no case: least speed over the fastest peer', 'at least', 1, leastSpeedUp()),
    target('drag: CPU time over that at 100 casters', 'at most', 2, growth('drag', 100, TARGET_COUNT, cpu)),
    target('idle: GPU submissions', 'at most', 0, submissions),
    target('100,000 casters: growth in drag time', 'at most', 12, tenfold('drag')),
    target('100,000 casters: growth in orbit time', 'at most', 12, tenfold('orbit')),
    target('100,000 casters: growth in all-move time', 'at most', 12, tenfold('all')),
    target(
      '100,000 casters: growth in memory',
      'at most',
      12,
      growth('drag', TARGET_COUNT, 10 * TARGET_COUNT, memory, 'MiB'),
    ),
  ];
}
