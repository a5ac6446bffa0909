import { edit, openScene } from '../../editor/document.ts';
import { showTab } from '../../editor/layout.ts';
import { dismissNotice, notify } from '../../editor/notices.ts';
import { type PageChange, withChangesAgain } from './changes.ts';
import { Follower } from './follower.ts';
import { Measurer, releaseRenderer } from './measuring.ts';
import { isOnThisMachine, type Pairing } from './pairing.ts';
import { WindowPort } from './port.ts';
import { useChanges, useLink } from './store.ts';

const LOST_NOTICE = 'page-changes-lost';
const REFUSED_NOTICE = 'page-changes-refused';

let offered: Pairing | undefined;
let paired: { follower: Follower; measurer: Measurer } | undefined;

/** Takes up the pairing that the editor was opened with. */
export function offerPairing(pairing: Pairing): void {
  offered = pairing;
  showTab('page');
  useLink.setState({ origin: pairing.origin, stage: opener ? 'asking' : 'no-opener' });
  if (opener && isOnThisMachine(pairing)) pair();
}

export function pair(): void {
  if (!offered) return;
  const port = new WindowPort(opener, offered, (presence) => {
    if (presence === useLink.getState().presence) return;
    useLink.setState({ presence });
    if (presence === 'closed') paired?.follower.stop();
    if (presence !== 'answering') showTab('page');
  });
  const follower = new Follower(port);
  paired = { follower, measurer: new Measurer(follower) };
  useLink.setState({ stage: 'paired' });
  void follower.run();
}

/** The scene, and the list of changes, stay. */
export function unpair(): void {
  paired?.follower.stop();
  paired = undefined;
  releaseRenderer();
  history.replaceState(null, '', location.pathname + location.search);
  useLink.setState({ stage: 'none', origin: null });
}

export const measurePage = (): void => void paired?.measurer.now();
export const chooseStage = (id: number): void => paired?.follower.chooseStage(id);
export const retry = (): void => useLink.setState({ error: null });

/** Undefined unless the page is being followed. */
export async function takePagePicture(): Promise<Uint8Array | undefined> {
  const { presence, paused } = useLink.getState();
  return presence === 'answering' && !paused
    ? (await paired?.follower.measure(() => [], 1))?.measurement.picture
    : undefined;
}

export function setPaused(paused: boolean): void {
  if (paused) void paired?.follower.pause().then(measurePage);
  else useLink.setState({ paused });
}

/** Opens the page's scene again, after another has taken its place. */
export function showPage(): void {
  if (!paired) return;
  openScene(paired.follower.mirror.scene, 'Show the page');
  paired.follower.adoptDocument();
}

const withStatus = (changes: PageChange[], wanted: PageChange['status']): PageChange[] =>
  changes.filter(({ status }) => status === wanted);

export function applyAgain(): void {
  edit('Apply the changes again', (scene) =>
    withChangesAgain(scene, withStatus(useChanges.getState().changes, 'lost')),
  );
}

export function forgetSettledChanges(): void {
  useChanges.setState(({ changes }) => ({
    changes: changes.filter(({ status }) => status === 'applied' || status === 'refused'),
  }));
}

useChanges.subscribe(({ changes }, before) => {
  const [lost, refused] = (['lost', 'refused'] as const).map((status) =>
    [changes, before.changes].map((list) => withStatus(list, status).length),
  );
  if (lost[0] === 0) dismissNotice(LOST_NOTICE);
  else if (lost[0] > lost[1]) {
    notify({
      ...{
        id: LOST_NOTICE,
        tone: 'warning',
        title: `The page no longer has ${lost[0] === 1 ? 'one' : lost[0]} of your changes`,
      },
      detail: 'It has loaded again, or its own code has set them back.',
      action: { label: 'Apply again', run: applyAgain },
    });
  }
  if (refused[0] > refused[1]) {
    notify({
      ...{ id: REFUSED_NOTICE, tone: 'info', title: 'That change is only in the editor' },
      detail: 'The link cannot set it in the page. It is listed under Page > Changes.',
    });
  }
});
