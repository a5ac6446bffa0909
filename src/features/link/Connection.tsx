import { Pause, Play, RefreshCw, Unlink } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { WAITING_MESSAGES } from '../../../engine/index.ts';
import { useSceneKey } from '../../editor/sceneStore.ts';
import { Badge, Button, Callout, IconButton, Select, type Tone } from '../../ui/index.ts';
import { chooseStage, measurePage, pair, retry, setPaused, showPage, unpair } from './link.ts';
import { type LinkState, useLink } from './store.ts';

function badgeOf({ presence, error, waiting, paused }: LinkState): [Tone, string] {
  if (presence === 'closed') return ['error', 'Closed'];
  if (error) return ['error', 'Stopped'];
  if (presence !== 'answering' || waiting) return ['warning', 'Waiting'];
  return paused ? ['info', 'Paused'] : ['success', 'Live'];
}

export function LinkControls(): ReactNode {
  const [tone, word] = useLink(useShallow(badgeOf));
  const [origin, page, paused] = useLink(useShallow((link) => [link.origin, link.page, link.paused] as const));
  const shown = page?.stages.find(({ id }) => id === page.stage);
  const isIdle = word !== 'Live' && word !== 'Paused';
  const stages = page?.stages.map(({ id, name, size }, i) => ({
    value: id,
    label: `${name || `Scene ${i + 1}`}, ${size.join(' × ')}`,
  }));
  return (
    <div className="row page-controls">
      <Badge tone={tone}>{word}</Badge>
      <span className="grow truncate" title={page?.url}>
        {origin} {shown && <span className="dim">{`${shown.engine} ${shown.version}`}</span>}
      </span>
      {page && stages && stages.length > 1 && (
        <Select label="Scene" value={page.stage} options={stages} onChange={chooseStage} />
      )}
      <IconButton
        icon={paused ? Play : Pause}
        label={paused ? 'Follow the page' : 'Pause on this frame'}
        disabled={isIdle}
        onClick={() => setPaused(!paused)}
      />
      <IconButton icon={RefreshCw} label="Measure the page again" disabled={isIdle} onClick={measurePage} />
      <IconButton icon={Unlink} label="Unlink" onClick={unpair} />
    </div>
  );
}

function Message({
  tone,
  action,
  children,
}: {
  tone: Tone;
  action?: [string, () => void];
  children: ReactNode;
}): ReactNode {
  return (
    <div role={tone === 'error' ? 'alert' : 'status'}>
      <Callout tone={tone}>
        <span className="row">
          <span className="grow">{children}</span>
          {action && <Button onClick={action[1]}>{action[0]}</Button>}
        </span>
      </Callout>
    </div>
  );
}

const KEPT = 'Its scene and your changes stay here.';

/** Says why the editor is not following a page, if it should be. */
export function LinkStatus(): ReactNode {
  const { stage, origin, presence, waiting, error, documentId } = useLink(
    useShallow(({ stage, origin, presence, waiting, error, documentId }) => ({
      stage,
      origin,
      presence,
      waiting,
      error,
      documentId,
    })),
  );
  const isOpen = useSceneKey() === documentId;
  if (stage === 'none') return null;
  if (stage === 'no-opener') {
    return (
      <Message tone="error">
        This window has no way to {origin}. Open the editor with the page’s own button. If you did, the page has been
        closed, or it sends a Cross-Origin-Opener-Policy header, which cuts the link; “shadowscope capture” still works.
      </Message>
    );
  }
  if (stage === 'asking') {
    return (
      <Message tone="info" action={['Pair', pair]}>
        <strong>{origin}</strong> asks to be linked. It will send its scene, and get the edits that you make to it.
      </Message>
    );
  }
  if (presence === 'closed') return <Message tone="error">The page was closed. {KEPT}</Message>;
  if (presence === 'silent') {
    return (
      <Message tone="warning">
        The page is not answering. It may be busy, its server may have stopped, or its tab may have gone elsewhere.{' '}
        {KEPT} The link resumes when it is back.
      </Message>
    );
  }
  if (error)
    return (
      <Message tone="error" action={['Try again', retry]}>
        {error}
      </Message>
    );
  if (waiting) return <Message tone="warning">{WAITING_MESSAGES[waiting]} The editor is waiting for one.</Message>;
  if (!isOpen)
    return (
      <Message tone="info" action={['Show the page', showPage]}>
        Another scene is open, so the link rests.
      </Message>
    );
  return presence === 'connecting' ? <Message tone="neutral">Connecting to {origin}…</Message> : null;
}
