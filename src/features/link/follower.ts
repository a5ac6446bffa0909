import {
  applyPatch,
  diffScenes,
  editsBetween,
  type FieldEdit,
  type Light,
  measureRequest,
  PageMirror,
  type Patch,
  type Scene,
  withoutOverlap,
  writeOf,
} from '../../../engine/index.ts';
import type { Measurement, Reply, Request, Update } from '../../../link/protocol.ts';
import { type DocumentState, editFromPage, getScene, useDocument } from '../../editor/document.ts';
import { setView, useView } from '../../editor/view.ts';
import { keyOf, reviewed, valueInPage, withChange } from './changes.ts';
import type { Port } from './port.ts';
import { useChanges, useLink } from './store.ts';

/** How often a page is asked while it has no scene, or while the editor is paused. */
const IDLE_MS = 100;
/** A page that has changed nothing for this long has come to rest. */
const REST_MS = 500;

interface Job {
  request(mirror: PageMirror): Request;
  done(reply: Reply | null): void;
}

/** Keeps the open scene and a page in step: the page's changes come in as page edits, and the user's go out as writes. */
export class Follower {
  mirror = new PageMirror();
  /** Called when the page has another scene, or has added or removed things. */
  onRestructured = (): void => {};
  private readonly port: Port;
  /** The page's scene as the document last had it. The document differs from it by what the page has refused. */
  private shown: Scene = getScene();
  private readonly unsent = new Map<string, FieldEdit>();
  /** The user's edits that the page has not yet echoed. An update must not overwrite these fields with older values. */
  private unechoed: Patch[] = [];
  private readonly jobs: Job[] = [];
  private needsAll = true;
  private stopped = false;
  private restTimer: ReturnType<typeof setTimeout> | undefined;
  private readonly unsubscribe: (() => void)[];

  constructor(port: Port) {
    this.port = port;
    this.unsubscribe = [
      useDocument.subscribe((now, before) => this.noteEdit(now, before)),
      // While the timer runs, only a tool that needs a still frame ends the motion.
      useView.subscribe(
        (now, before) =>
          before.following && !now.following && this.restTimer && this.isOpen && useLink.setState({ paused: true }),
      ),
    ];
    useLink.setState({ documentId: useDocument.getState().documentId });
  }

  async run(): Promise<void> {
    while (!this.stopped) {
      const wasBusy = await this.step().catch((error: Error) => {
        this.needsAll = true;
        useLink.setState({ error: error.message });
      });
      if (!wasBusy) await new Promise((resolve) => setTimeout(resolve, IDLE_MS));
    }
  }

  stop(): void {
    this.stopped = true;
    for (const stop of this.unsubscribe) stop();
    this.port.close();
    for (const { done } of this.jobs.splice(0)) done(null);
  }

  /** Reads everything of this moment, such as poses that following leaves for later, and holds it. */
  async pause(): Promise<void> {
    await this.enqueue(() => ({ type: 'update', exact: true }));
    useLink.setState({ paused: true });
  }

  chooseStage(stage: number): void {
    useLink.setState({ paused: false });
    void this.enqueue(() => ({ type: 'update', exact: true, stage }));
  }

  /** The page's pixels, with the mirror that they belong to. Null if the page could not be asked. */
  async measure(
    lightsOf: (scene: Scene) => Light[],
    maxWidth: number,
  ): Promise<{ measurement: Measurement; scene: Scene } | null> {
    const reply = await this.enqueue((mirror) => measureRequest(mirror, lightsOf(mirror.scene), maxWidth));
    return reply?.measurement ? { measurement: reply.measurement, scene: this.mirror.scene } : null;
  }

  /** Makes the open document, which holds the page's scene, the linked one. */
  adoptDocument(): void {
    this.shown = getScene();
    useLink.setState({ documentId: useDocument.getState().documentId });
  }

  private enqueue(request: Job['request']): Promise<Reply | null> {
    return new Promise((done) => (this.stopped ? done(null) : this.jobs.push({ request, done })));
  }

  private get isOpen(): boolean {
    return useDocument.getState().documentId === useLink.getState().documentId;
  }

  private noteEdit(now: DocumentState, before: DocumentState): void {
    if (now.scene === before.scene || now.origin === 'page' || now.documentId !== before.documentId || !this.isOpen)
      return;
    const edits = editsBetween(before.scene, now.scene);
    for (const edit of edits)
      this.unsent.set(keyOf(edit), { ...edit, before: (this.unsent.get(keyOf(edit)) ?? edit).before });
    const patch = edits.length > 0 && diffScenes(before.scene, now.scene);
    if (patch) this.unechoed.push(patch);
  }

  /** Returns whether to go on at once. */
  private async step(): Promise<boolean> {
    const { paused, error, waiting } = useLink.getState();
    const job = error || waiting || this.unsent.size === 0 ? this.jobs.shift() : undefined;
    if (error || (waiting && job)) {
      job?.done(null);
      return false;
    }
    if (this.unsent.size > 0 && !this.needsAll && this.isOpen) return this.sendEdits();
    if (job && !this.needsAll) {
      let reply: Reply | null = null;
      try {
        reply = await this.exchange(job.request(this.mirror));
      } finally {
        job.done(reply);
      }
      return true;
    }
    job?.done(null);
    if (!this.isOpen || (paused && !this.needsAll)) return false;
    return !!(await this.exchange({ type: 'update', fresh: this.needsAll }))?.update;
  }

  private async exchange(request: Request): Promise<Reply | null> {
    const reply = await this.port.ask(request);
    this.needsAll = !reply?.update;
    if (reply && reply.waiting !== useLink.getState().waiting) useLink.setState({ waiting: reply.waiting });
    if (reply?.earlier) this.absorb(reply.earlier, false);
    if (reply?.update) this.absorb(reply.update, request.type === 'write');
    if (reply?.update && request.type !== 'write') this.reviewChanges();
    return reply;
  }

  /** While paused, only what a write has changed is shown. */
  private absorb(update: Update, isEcho: boolean): void {
    const before = this.mirror.scene;
    const mirror = update.fresh ? new PageMirror() : this.mirror;
    const scene = mirror.apply(update);
    this.mirror = mirror;
    if (update.page) useLink.setState({ page: update.page });
    if (update.fresh) useLink.setState({ paused: false });
    if (update.fresh || scene.entities.length !== before.entities.length) this.onRestructured();
    const { paused } = useLink.getState();
    if (!this.isOpen || (paused && !isEcho)) return;
    const wanted = paused ? applyPatch(this.shown, diffScenes(before, scene)) : scene;
    const patch = this.unechoed.reduce<Patch | undefined>(
      (rest, own) => rest && withoutOverlap(rest, own),
      diffScenes(this.shown, wanted),
    );
    this.shown = wanted;
    if (!patch) return;
    editFromPage((now) => applyPatch(now, patch));
    if (!isEcho) this.noteMotion();
  }

  /** Changes in quick succession are drawn as a drag is, at whatever resolution keeps up. */
  private noteMotion(): void {
    if (this.restTimer && !useView.getState().following) setView({ following: true });
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => {
      this.restTimer = undefined;
      setView({ following: false });
    }, REST_MS);
  }

  private async sendEdits(): Promise<boolean> {
    const edits = [...this.unsent.values()].map((edit) => ({ edit, sent: writeOf(this.mirror, getScene(), edit) }));
    const writes = edits.flatMap(({ sent }) => sent?.write ?? []);
    const echoed = this.unechoed.length;
    this.unsent.clear();
    let reply: Reply | null = null;
    try {
      reply = await this.exchange({ type: 'write', writes, apart: useLink.getState().paused });
    } finally {
      this.unechoed = this.unechoed.slice(echoed);
      const changes = new Map(useChanges.getState().changes.map((change) => [keyOf(change), change]));
      let place = 0;
      for (const { edit, sent } of edits) {
        const steps = sent && reply?.written?.[place++];
        const status = !sent || steps === null ? 'refused' : steps ? 'applied' : 'lost';
        const echo = steps ? valueInPage(this.mirror.scene, edit.path) : edit.after;
        const earlier =
          edit.path[0] === 'entities' && steps?.length === 0 ? changes.get(keyOf(edit))?.steps : undefined;
        withChange(changes, {
          ...edit,
          object: sent?.object,
          steps: earlier ?? steps ?? [],
          status,
          echo,
          load: this.port.load,
        });
      }
      useChanges.setState({ changes: [...changes.values()] });
      useLink.setState(({ revision }) => ({ revision: revision + 1 }));
    }
    return true;
  }

  private reviewChanges(): void {
    const { changes } = useChanges.getState();
    const now = reviewed(changes, this.mirror.scene, this.port.load);
    if (now !== changes) useChanges.setState({ changes: now });
  }
}
