import { type ReactNode, useRef } from 'react';
import { formatPercent, type Light, type Settings, SHADOW_FILTERS, sceneSchema } from '../../../engine/index.ts';
import { beginGesture, endGesture, isGestureOpen, useScene } from '../../editor/document.ts';
import { editSettings } from '../../editor/edits.ts';
import { useMissingGpu } from '../../session/gpu.ts';
import { useMeasured } from '../../session/measured.ts';
import { Badge, Checkbox, Select, Tooltip } from '../../ui/index.ts';
import { labelOf } from '../inspector/presentation.ts';
import { useTune } from './tune.ts';

const FIELDS = sceneSchema.shape.settings.unwrap().shape;
const SWITCHES = [
  ['cascadeSnapping', 'shimmer'],
  ['cascadeBlending', 'cascade steps'],
  ['seamMargin', 'cube seams'],
  ['receiverPlaneBias', 'filter acne'],
] as const;
/** Scores up to this come from moving cascade boundaries, which no remedy prevents. */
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

function SplitSlider({ value }: { value: number }): ReactNode {
  const held = useRef(false);
  const release = (): void => {
    if (held.current) endGesture();
    held.current = false;
  };
  return (
    <input
      type="range"
      aria-label="Cascade split"
      {...{ min: 0, max: 1, step: 0.05 }}
      value={value}
      onPointerDown={() => {
        held.current = true;
        beginGesture();
      }}
      onPointerUp={release}
      onPointerCancel={release}
      onBlur={release}
      // Escape closes the gesture while the button is still down.
      onChange={({ target }) => (!held.current || isGestureOpen()) && change('cascadeSplit', target.valueAsNumber)}
    />
  );
}

export function Remedies({ light }: { light: Light | undefined }): ReactNode {
  const settings = useScene((scene) => scene.settings);
  return (
    <div className="tune-remedies">
      <p className="tune-shimmer dim" role="status" aria-label="Shimmer">
        <ShimmerScore light={light} />
      </p>
      <div>
        {SWITCHES.map(([field, prevents]) => (
          <Remedy key={field} field={field}>
            <Checkbox
              label={labelOf('settings', field)}
              checked={settings[field]}
              onChange={(on) => change(field, on)}
            />
            <span className="dim">stops {prevents}</span>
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
          <span className="dim">Cascade split</span>
          <SplitSlider value={settings.cascadeSplit} />
          {settings.cascadeSplit.toFixed(2)}
        </Remedy>
      </div>
    </div>
  );
}

function ShimmerScore({ light }: { light: Light | undefined }): ReactNode {
  const { current, outdated } = useMeasured(useTune(({ shimmer }) => shimmer));
  const running = useTune((state) => state.running !== null);
  const missing = useMissingGpu();
  if (!light) return 'Only a directional light’s cascades can shimmer, and this scene has none.';
  if (missing) return `Measuring shimmer needs a GPU. ${missing}`;
  if (!running && outdated?.lightId === light.id) return 'The scene or the view has changed. Measure shimmer again.';
  if (running || current?.lightId !== light.id)
    return 'Measure shimmer slides the camera a little, and counts the edges that flicker.';
  if (current.edgePixels === 0) return 'This view shows no shadow edge to score.';
  const { score, scoreBefore } = current;
  return (
    <>
      <Badge tone={score <= STEADY_SCORE ? 'success' : 'warning'}>Shimmer {formatPercent(score)}</Badge> of the shadows’
      edges flicker as the camera slides.{scoreBefore !== undefined && ` It was ${formatPercent(scoreBefore)}.`}
    </>
  );
}
