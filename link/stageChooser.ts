import type { Reply, StageSummary, Update } from './protocol.ts';
import type { EngineWatcher, Stage } from './stage.ts';

/** A scene has been replaced once its canvas has gone on this long without it. */
const REPLACED_AFTER_MS = 1000;
/** Counting lights walks every scene, so the list is kept this long. */
const LIST_LIFETIME_MS = 1000;

interface Listed {
  stage: Stage;
  summary: StageSummary & { id: number };
}

/** Picks the scene to read, among those that a page draws. */
export class StageChooser {
  private readonly engines: EngineWatcher[];
  private readonly ids = new WeakMap<Stage, number>();
  private lastId = 0;
  private hasDrawn = false;
  private listed: Listed[] = [];
  private listedAt = -Infinity;
  private picked: Stage | undefined;

  constructor(engines: EngineWatcher[]) {
    this.engines = engines;
  }

  /** The one that was asked for, while it lasts. Otherwise the largest with shadows, or failing that with lights. */
  async choose(id?: number): Promise<Stage | undefined> {
    if (this.listed.length === 0 || performance.now() - this.listedAt > LIST_LIFETIME_MS) await this.list();
    const asked = this.listed.find(({ stage, summary }) =>
      id === undefined ? stage === this.picked : summary.id === id,
    );
    this.picked = asked?.stage;
    return (asked ?? this.listed.toSorted((a, b) => worth(b.summary) - worth(a.summary))[0])?.stage;
  }

  describe(stage: Stage): Pick<NonNullable<Update['page']>, 'stage' | 'stages'> {
    return { stage: this.ids.get(stage) ?? 0, stages: this.listed.map(({ summary }) => summary) };
  }

  whyNone(): Reply['waiting'] {
    if (!this.engines.some((engine) => engine.found())) return 'no-engine';
    return this.hasDrawn ? 'no-lights' : 'no-frame';
  }

  private async list(): Promise<void> {
    const drawn = (await Promise.all(this.engines.map((engine) => engine.stages()))).flat();
    this.hasDrawn = drawn.length > 0;
    const lit = drawn.map((stage) => ({ stage, summary: stage.summary() })).filter(({ summary }) => summary.lights > 0);
    const isReplaced = ({ canvas, drawnAt }: Stage): boolean =>
      lit.some(({ stage: other }) =>
        other.canvas === canvas
          ? other.drawnAt > drawnAt + REPLACED_AFTER_MS
          : other.canvas.isConnected && !canvas.isConnected,
      );
    this.listed = lit
      .filter(({ stage }) => !isReplaced(stage))
      .map(({ stage, summary }) => {
        if (!this.ids.has(stage)) this.ids.set(stage, ++this.lastId);
        return { stage, summary: { ...summary, id: this.ids.get(stage) ?? 0 } };
      });
    this.listedAt = performance.now();
  }
}

const worth = ({ size: [width, height], shadowLights }: StageSummary): number =>
  width * height * (shadowLights > 0 ? 1e6 : 1);
