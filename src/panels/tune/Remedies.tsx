import type { ReactNode } from 'react';
import { formatPercent, type Light, type Settings, SHADOW_FILTERS, sceneSchema } from '../../../engine/index.ts';
import { beginGesture, endGesture, useScene } from '../../state/document.ts';
import { editSettings } from '../../state/edits.ts';
import { useTune } from '../../state/tune.ts';
import { Badge, Checkbox, Select, Tooltip } from '../../ui/index.ts';
import { labelOf } from '../inspector/presentation.ts';

const FIELDS = sceneSchema.shape.settings.unwrap().shape;
const SWITCHES = [
  ['cascadeSnapping', 'shimmer'],
  ['cascadeBlending', 'cascade steps'],
  ['seamMargin', 'cube seams'],
  ['receiverPlaneBias', 'filter acne'],
] as const;
/** Scores up to this are cascade boundaries on the move, which no remedy holds still. */
const STEADY_SCORE = 1;

const named = <Value extends string>(values: readonly Value[]): { value: Value; label: string }[] =>
  values.map((value) => ({ value, label: labelOf('settings', value) }));

function change<Field extends keyof Settings>(field: Field, value: Settings[Field]): void {
  editSettings(`Set ${labelOf('settings', field).toLowerCase()}`, { [field]: value });
}

/** Its tooltip is the setting's own description. */
function Remedy({ field, children }: { field: keyof Settings; children: ReactNode }): ReactNode {
  return (
    <Tooltip content={FIELDS[field].description}>
      <div className="tune-remedy row">{children}</div>
    </Tooltip>
  );
}

export function Remedies({ light }: { light: Light | undefined }): ReactNode {
  const settings = useScene((scene) => scene.settings);
  return (
    <div className="tune-remedies">
      <ShimmerScore light={light} />
      <div>
        {SWITCHES.map(([field, prevents]) => (
          <Remedy key={field} field={field}>
            <Checkbox
              label={labelOf('settings', field)}
              checked={settings[field]}
              onChange={(on) => change(field, on)}
            />
            <span className="dim truncate">stops {prevents}</span>
          </Remedy>
        ))}
      </div>
      <div className="tune-choices">
        <Remedy field="filter">
          <Select
            showLabel
            label="Filter"
            value={settings.filter}
            options={named(SHADOW_FILTERS)}
            onChange={(filter) => change('filter', filter)}
          />
        </Remedy>
        <Remedy field="casterSide">
          <Select
            showLabel
            label="Caster side"
            value={settings.casterSide}
            options={named(FIELDS.casterSide.unwrap().options)}
            onChange={(side) => change('casterSide', side)}
          />
        </Remedy>
        <Remedy field="cascadeSplit">
          <label className="row">
            <span className="dim">Cascade split</span>
            <input
              type="range"
              {...{ min: 0, max: 1, step: 0.05 }}
              value={settings.cascadeSplit}
              onPointerDown={beginGesture}
              onPointerUp={endGesture}
              onPointerCancel={endGesture}
              onBlur={endGesture}
              onChange={({ target }) => change('cascadeSplit', target.valueAsNumber)}
            />
          </label>
          {settings.cascadeSplit.toFixed(2)}
        </Remedy>
      </div>
    </div>
  );
}

function ShimmerScore({ light }: { light: Light | undefined }): ReactNode {
  const [latest, before] = useTune(({ shimmers }) => shimmers);
  const measured = light && latest?.lightId === light.id;
  return (
    <p className="tune-shimmer" role="status" aria-label="Shimmer">
      {measured && latest.edgePixels > 0 ? (
        <>
          <Badge tone={latest.score <= STEADY_SCORE ? 'success' : 'warning'}>
            Shimmer {formatPercent(latest.score)}
          </Badge>{' '}
          <span className="dim">
            of the shadows’ edges flicker as the camera slides.{before && ` It was ${formatPercent(before.score)}.`}
          </span>
        </>
      ) : (
        <span className="dim">
          {!light && 'Only a directional light’s cascades can shimmer, and this scene has none.'}
          {light && !measured && 'Measure shimmer slides the camera a little, and counts the edges that flicker.'}
          {measured && 'This view shows no shadow edge to score.'}
        </span>
      )}
    </p>
  );
}
