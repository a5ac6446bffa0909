import { judgePage, lightsToJudge, visibilityIn } from '../../../engine/index.ts';
import { useDocument } from '../../editor/document.ts';
import { useGpu } from '../../session/gpu.ts';
import { getLimits } from '../../session/plan.ts';
import { withRenderer } from '../../session/stills.ts';
import type { Follower } from './follower.ts';
import { type Reading, useLink } from './store.ts';

const MAX_WIDTH = { hardware: 1280, software: 480 };
/** Edits, or a page's loading, must pause for this long before the page is measured. */
const SETTLE_MS = 700;
/** A game adds and removes things for ever. Only in this long after its scene appears is that taken for loading. */
const LOADING_MS = 20_000;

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
    const { adapter, failure } = useGpu.getState();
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
    const judged = await withRenderer(getLimits(), (renderer) => judgePage(renderer, scene, visibility)).then(
      (verdict) => ({ verdict }),
      ({ message }: Error) => ({ error: message }),
    );
    useLink.setState({ reading: { ...reading, ...judged } });
  }
}
