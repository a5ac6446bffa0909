import { measureLights, takePicture } from './measure.ts';
import { FAULT_CODES, type Reply, type Request, type Step, type Update, type Write } from './protocol.ts';
import { Recorder } from './recorder.ts';
import type { Cure, EngineWatcher, Stage } from './stage.ts';
import { StageChooser } from './stageChooser.ts';

/** A hidden page has no animation frames, and is read this often instead. */
const MAX_FRAME_WAIT_MS = 200;

const nextFrame = (): Promise<unknown> =>
  new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, MAX_FRAME_WAIT_MS);
  });

/** Answers the editor's requests, one at a time. */
export class Session {
  private readonly chooser: StageChooser;
  private stage: Stage | undefined;
  private recorder = new Recorder();
  private readonly cures = new Map<string, Cure>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(engines: EngineWatcher[]) {
    this.chooser = new StageChooser(engines);
  }

  /** It never rejects. */
  answer(request: Request): Promise<Reply> {
    const reply = this.queue
      .then(() => this.handle(request))
      .catch((error: Error) => {
        // The update that failed was partly recorded as sent.
        this.stage = undefined;
        return { error: String(error?.message ?? error) };
      });
    this.queue = reply;
    return reply;
  }

  private async handle(request: Request): Promise<Reply> {
    if (request.type === 'ping') return (await this.chooser.choose()) ? {} : { waiting: this.chooser.whyNone() };
    if (request.type === 'update') {
      if (!request.exact) await nextFrame();
      const stage = await this.chooser.choose(request.stage);
      if (stage !== this.stage || request.fresh) {
        this.stage = stage;
        this.recorder = new Recorder();
        this.cures.clear();
      }
    }
    const { stage } = this;
    if (!stage) return { waiting: this.chooser.whyNone() };
    switch (request.type) {
      case 'update':
        return { update: await this.record(stage, !!request.exact) };
      case 'write': {
        const before = request.apart ? this.record(stage, true) : undefined;
        const written = request.writes.map((write) => this.write(stage, write));
        const [earlier, update] = await Promise.all([before, this.record(stage, true), stage.redraw()]);
        return { written, earlier, update };
      }
      case 'measure':
        return this.measure(stage, request);
    }
  }

  private record(stage: Stage, exact: boolean): Promise<Update> {
    // The query and the fragment are left out, since they may hold a password or a token.
    const page = { url: location.origin + location.pathname, title: document.title, ...this.chooser.describe(stage) };
    return this.recorder.record((out) => stage.read(out), exact, page);
  }

  private write(stage: Stage, write: Write): Step[] | null {
    const subject = this.recorder.subject(write.handle);
    if (!subject) return null;
    if (write.target !== 'fault') return stage.write(write, subject);
    const code = FAULT_CODES.find((known) => known === write.property);
    if (!code) return null;
    const key = `${code} ${write.handle}`;
    this.cures.get(key)?.undo();
    this.cures.delete(key);
    const cure = write.value === true ? stage.cure(code, subject) : null;
    if (cure) this.cures.set(key, cure);
    this.recorder.setCured(code, write.handle, !!cure);
    return write.value === true ? (cure?.steps ?? null) : [];
  }

  /** The update and the measurement show the same moment. */
  private async measure(stage: Stage, { width, height, lights }: Request & { type: 'measure' }): Promise<Reply> {
    const wanted = lights.flatMap((handle) => {
      const owner = this.recorder.subject(handle)?.owner;
      return owner ? [{ handle, owner }] : [];
    });
    const rig = wanted.length > 0 ? await stage.rig() : undefined;
    let measured: ReturnType<typeof measureLights> = [];
    try {
      if (rig) measured = measureLights(stage, rig, { width, height }, wanted);
    } finally {
      rig?.restore();
    }
    const [update, picture] = await Promise.all([this.record(stage, true), takePicture(stage)]);
    return { update, measurement: { width, height, lights: measured, picture } };
  }
}
