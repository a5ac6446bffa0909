import { RACED_WORK, WORK, WORK_BY_SCENE, type Work } from './protocol.ts';
import { kindOf, type SceneKind, type SceneName } from './stage.ts';

export interface Contestant {
  /** The engine, a hyphen and its set-up. */
  name: string;
  /** The program that runs it, relative to this folder. */
  entry: string;
  setUp: string;
  work: readonly Work[];
  scenes: SceneKind[];
  ours: boolean;
}

type SetUp = [work: readonly Work[], scenes?: SceneKind[]];

function entries(engine: string, folder: string, setUps: Record<string, SetUp>): Contestant[] {
  const common = { entry: `${folder}/${engine}.ts`, ours: engine === 'shadowscope' };
  return Object.entries(setUps).map(
    ([setUp, [work, scenes = ['spheres', 'level', 'crowd'] satisfies SceneKind[]]]) => ({
      ...common,
      name: `${engine}-${setUp}`,
      setUp,
      work,
      scenes,
    }),
  );
}

/** For a set-up that can keep every map, and so draw its main pass alone. */
const DRAWN_WORK: Work[] = [...RACED_WORK, 'main-pass'];

/** Babylon.js and PlayCanvas are named only by path, so that nothing outside peers/ needs them installed. */
export const ROSTER: Contestant[] = [
  ...entries('shadowscope', 'contestants', {
    default: [WORK],
    full: [['drag']],
    contacts: [DRAWN_WORK],
    timed: [DRAWN_WORK],
  }),
  ...entries('three', 'contestants', {
    objects: [RACED_WORK],
    bundled: [RACED_WORK, ['spheres']],
    instanced: [DRAWN_WORK, ['spheres', 'level']],
    culled: [DRAWN_WORK, ['level', 'crowd']],
  }),
  ...entries('babylon', 'peers', {
    objects: [RACED_WORK],
    instanced: [DRAWN_WORK],
    snapshot: [RACED_WORK],
    culled: [DRAWN_WORK, ['level', 'crowd']],
  }),
  ...entries('playcanvas', 'peers', {
    objects: [RACED_WORK],
    instanced: [DRAWN_WORK, ['spheres', 'level']],
    culled: [DRAWN_WORK, ['level', 'crowd']],
  }),
];

/** The set-up that the targets judge. */
export const SHIPPED = 'shadowscope-default';

/** The work that both a set-up and a scene have. It is empty if the set-up does not run the scene. */
export function workOn({ work, scenes }: Contestant, scene: SceneName): Work[] {
  const kind = kindOf(scene);
  return scenes.includes(kind) ? WORK_BY_SCENE[kind].filter((one) => work.includes(one)) : [];
}
