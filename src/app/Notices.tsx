import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { dismissNotice, useNotices } from '../editor/notices.ts';
import { Button, Callout, IconButton } from '../ui/index.ts';

export function Notices(): ReactNode {
  const notices = useNotices((state) => state.notices);
  return (
    <section className="notices stack" aria-label="Notices" aria-live="polite">
      {notices.map(({ id, tone, title, detail, action }) => (
        <div key={id} className="notice" role={tone === 'error' ? 'alert' : 'status'}>
          <Callout tone={tone}>
            <strong>{title}</strong>
            {detail && <p className="notice-detail">{detail}</p>}
            {action && (
              <Button
                className="notice-action"
                onClick={() => {
                  dismissNotice(id);
                  action.run();
                }}
              >
                {action.label}
              </Button>
            )}
          </Callout>
          <IconButton icon={X} label="Dismiss" onClick={() => dismissNotice(id)} />
        </div>
      ))}
    </section>
  );
}
