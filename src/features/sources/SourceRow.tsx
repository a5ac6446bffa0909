import clsx from 'clsx';
import { memo, type ReactNode, type Ref, useRef } from 'react';
import { describeMaps, displayName, explainVerdict, formatBytes, type LightVerdict } from '../../../engine/index.ts';
import { lightColor } from '../../editor/lightColors.ts';
import { select } from '../../editor/selection.ts';
import { explainRefusal } from '../../session/refusal.ts';
import { useReport } from '../../session/report.ts';
import { ABSENCES } from '../../session/sources.ts';
import type { Planned } from '../../session/steadyPlan.ts';
import { Badge, SCENE_ICONS, type Tone } from '../../ui/index.ts';
import { Remedies } from '../remedies/index.ts';
import { PriorityInput } from './PriorityInput.tsx';
import { describeShortfall } from './shortfall.ts';

interface SourceRowProps {
  ref: Ref<HTMLTableRowElement>;
  planned: Planned;
  /** The light's place in the scene, and the row's in the list. */
  index: number;
  place: number;
  top: number;
  selected: boolean;
  showsCures: boolean;
  showsPriority: boolean;
  onFocus(lightId: string): void;
}

const STATUS_TONES: Record<LightVerdict['status'], Tone> = {
  admitted: 'neutral',
  reduced: 'warning',
  omitted: 'warning',
};

/** Says so where the device holds less than the plan gives. */
function Shortfall({ lightId }: { lightId: string }): ReactNode {
  const shortfall = useReport(({ report }) => report && describeShortfall(report, lightId));
  return shortfall && <Badge tone={shortfall === ABSENCES.waiting ? 'info' : 'error'}>{shortfall}</Badge>;
}

export const SourceRow = memo(function SourceRow(props: SourceRowProps): ReactNode {
  const { ref, planned, index, place, top, selected, showsCures, showsPriority, onFocus } = props;
  const { scene, plan } = planned;
  const light = scene.lights[index];
  const verdict = plan.lights[index];
  const name = displayName(light);
  const Glyph = SCENE_ICONS[light.type];
  const hasMaps = verdict.status !== 'omitted';
  const refusal = useReport(({ report }) => report && explainRefusal(report, light.id));
  const status = verdict.illuminates && !refusal ? verdict.status : 'omitted';
  const nameButton = useRef<HTMLButtonElement>(null);
  return (
    <tr
      ref={ref}
      className={clsx({ selected })}
      style={{ top }}
      data-index={place}
      aria-rowindex={place + 2}
      aria-label={name}
      onFocus={() => onFocus(light.id)}
    >
      <td>
        <span className={clsx('source-rank', hasMaps && 'has-maps')} style={{ color: lightColor(light.id) }}>
          <span>{verdict.rank ?? '–'}</span>
        </span>
      </td>
      <th scope="row" className="row">
        <button
          ref={nameButton}
          type="button"
          className="source-name row"
          aria-pressed={selected}
          onClick={() => select({ kind: 'light', id: light.id })}
        >
          <Glyph size={13} />
          <span className="truncate">{name}</span>
        </button>
        <Shortfall lightId={light.id} />
      </th>
      {showsPriority && (
        <td className="source-priority">
          <PriorityInput light={light} />
        </td>
      )}
      <td className="source-size">{describeMaps(plan, verdict) ?? '–'}</td>
      <td className="source-size">{hasMaps ? formatBytes(verdict.bytes) : '–'}</td>
      <td className="source-verdict" data-tone={light.enabled ? STATUS_TONES[status] : 'neutral'}>
        <p>{refusal ?? explainVerdict(scene, plan, verdict)}</p>
        {showsCures && verdict.status !== 'admitted' && verdict.reason !== 'out-of-view' && (
          <Remedies
            scene={scene}
            limits={plan.limits}
            lightId={light.id}
            cause="no-map"
            onCured={() => nameButton.current?.focus()}
          />
        )}
      </td>
    </tr>
  );
});
