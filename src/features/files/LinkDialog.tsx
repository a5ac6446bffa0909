import { type ReactNode, useCallback } from 'react';
import { encodeLink } from '../../../engine/index.ts';
import { CopyButton } from '../../editor/CopyButton.tsx';
import { closeDialog } from '../../editor/dialogs.ts';
import { getScene } from '../../editor/document.ts';
import { Callout, Dialog } from '../../ui/index.ts';
import { useAsync } from '../../ui/useAsync.ts';

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

export function LinkDialog(): ReactNode {
  const { value: link, error } = useAsync(
    useCallback(async () => new URL(encodeLink(getScene()), location.href).href, []),
  );
  return (
    <Dialog
      title="Share as a link"
      onClose={closeDialog}
      footer={
        <CopyButton variant="primary" text={link}>
          Copy link
        </CopyButton>
      }
    >
      {error && <Callout tone="warning">{error}</Callout>}
      {link && (
        <>
          <textarea
            className="input mono dialog-link"
            aria-label="Link"
            rows={5}
            readOnly
            value={link}
            onFocus={({ target }) => target.select()}
          />
          <p className="dim">
            The whole scene is in these {link.length.toLocaleString()} characters, after the #, a part that browsers
            send to no server. The adapter profile and the debug view are not; a bug report has those.
          </p>
          {LOOPBACK.test(location.hostname) && (
            <Callout>
              This address is your own machine’s. The link opens only for someone who also runs Shadowscope at{' '}
              {location.host}; for anyone else, save to a file.
            </Callout>
          )}
        </>
      )}
    </Dialog>
  );
}
