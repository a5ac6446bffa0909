import {
  judgePage,
  lightsToJudge,
  type PageVerdict,
  type PageVisibility,
  Renderer,
  type Scene,
  visibilityIn,
} from '../../../engine/index.ts';
import { useDocument } from '../../editor/document.ts';
import { decodeImage } from '../../session/decodeImage.ts';
import { type GpuState, useGpu } from '../../session/gpu.ts';
import type { Follower } from './follower.ts';
import { type Reading, useLink } from './store.ts';

const MAX_WIDTH = { hardware: 1280, software: 480 };
/** Edits, or a page's loading, must pause for this long before the page is measured. */
const SETTLE_MS = 700;
/** A game adds and removes things for ever. Only in this long after its scene appears is that taken for loading. */
const LOADING_MS = 20_000;

/** The viewport's device, once it has one. */
function deviceReady(): Promise<GpuState> {
  const isReady = ({ session, failure }: GpuState): boolean => !!(session ?? failure);
  return new Promise((resolve) => {
    if (isReady(useGpu.getState())) return resolve(useGpu.getState());
    const stop = useGpu.subscribe((state) => {
      if (!isReady(state)) return;
      stop();
      resolve(state);
    });
  });
}

let held: { session: GpuState['session']; renderer: Renderer } | undefined;
useGpu.subscribe(({ session }) => held && held.session !== session && releaseRenderer());

/** A renderer of its own leaves the viewport's picture alone. It is kept, so that the next measurement uploads little. */
async function judge(scene: Scene, visibility: PageVisibility): Promise<PageVerdict> {
  const { session } = await deviceReady();
  if (!session) throw new Error('That needs a GPU.');
  held ??= { session, renderer: new Renderer(session.context, { decodeImage }) };
  try {
    return await judgePage(held.renderer, scene, visibility, (progress) => useLink.setState({ progress }));
  } catch (error) {
    throw useGpu.getState().session === session ? error : new Error('The GPU device was replaced. Measure again.');
  }
}

export function releaseRenderer(): void {
  held?.renderer.destroy();
  held = undefined;
}

/** Measures the page's own pixels once it has loaded, after each edit, and when asked. */
export class Measurer {
  private readonly follower: Follower;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private wanted = false;
  private loading = { mirror: {}, until: 0 };

  constructor(follower: Follower) {
    this.follower = follower;
    follower.onRestructured = () => {
      const { mirror } = follower;
      if (mirror !== this.loading.mirror) this.loading = { mirror, until: performance.now() + LOADING_MS };
      if (performance.now() < this.loading.until) this.soon();
    };
    useLink.subscribe((now, before) => now.revision !== before.revision && this.soon());
  }

  async now(): Promise<void> {
    this.wanted = true;
    if (useLink.getState().measuring) return;
    useLink.setState({ measuring: true });
    while (this.wanted) {
      this.wanted = false;
      await this.measure();
    }
    useLink.setState({ measuring: false });
  }

  private soon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => (useDocument.getState().gesture ? this.soon() : this.now()), SETTLE_MS);
  }

  private async measure(): Promise<void> {
    useLink.setState({ progress: 0 });
    const { adapter, failure } = await deviceReady();
    const measured = await this.follower.measure(
      failure ? () => [] : lightsToJudge,
      MAX_WIDTH[adapter?.software ? 'software' : 'hardware'],
    );
    if (!measured) return;
    const { scene, measurement } = measured;
    const { revision, reading: last, earlier } = useLink.getState();
    const reading: Reading = { scene, revision, picture: measurement.picture };
    useLink.setState({ reading, earlier: last?.verdict && last.revision !== revision ? last : earlier });
    const visibility = visibilityIn(this.follower.mirror, measurement);
    const judged = await judge(scene, visibility).then(
      (verdict) => ({ verdict }),
      ({ message }: Error) => ({ error: message }),
    );
    useLink.setState({ reading: { ...reading, ...judged } });
  }
}
