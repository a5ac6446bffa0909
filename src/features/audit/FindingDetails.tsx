import { type ReactNode, useMemo } from 'react';
import { type Audit, type AuditFinding, formatMoment, markPicture } from '../../../engine/index.ts';
import { useScene } from '../../editor/document.ts';
import { Badge } from '../../ui/index.ts';
import { Picture } from '../compare/index.ts';
import { Remedies } from '../remedies/index.ts';

interface FindingDetailsProps {
  audit: Audit;
  finding: AuditFinding;
  outdated: boolean;
  onCured(): void;
}

/** An audit takes a while, so its cures stay on offer after an edit. They are worked out from the present settings. */
export function FindingDetails({ audit, finding, outdated, onCured }: FindingDetailsProps): ReactNode {
  const { explanation, problem, picture, view, seenIn } = finding;
  const settings = useScene((now) => now.settings);
  const lights = useScene((now) => now.lights);
  const entities = useScene((now) => now.entities);
  const scene = useMemo(
    () => ({ ...audit.scene, settings, lights, entities, camera: view.camera }),
    [audit, settings, lights, entities, view],
  );
  const marked = useMemo(() => picture && markPicture(picture.image, picture.marks), [picture]);
  const moment = formatMoment(view.moment);
  return (
    <div className="audit-finding">
      <div className="stack">
        <p>
          {outdated && <Badge tone="warning">Before the last edit</Badge>} {explanation}{' '}
          <span className="dim">
            Seen in {seenIn} of {audit.views.length} views{moment && `, worst ${moment}`}.
          </span>
        </p>
        <Remedies
          scene={scene}
          limits={audit.limits}
          {...problem}
          compact
          fallback={<p className="dim">No setting is left that would help.</p>}
          onCured={onCured}
        />
      </div>
      {marked && <Picture image={marked} label="The finding’s view, with its wrong pixels marked" />}
    </div>
  );
}
