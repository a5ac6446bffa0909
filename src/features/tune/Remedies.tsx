import { type ReactNode, useRef } from 'react';
import { z } from 'zod';
import type { ShownField } from '../../../engine/index.ts';
import { formatPercent, type Light, STEADY_SCORE, sceneSchema, valueAt } from '../../../engine/index.ts';
import { beginGesture, endGesture, isGestureOpen, useScene } from '../../editor/document.ts';
import { editSettingAt, titleOf } from '../../editor/edits.ts';
import { usePresentation } from '../../editor/rules.ts';
import { SettingSelect } from '../../editor/SettingSelect.tsx';
import type { Spec } from '../../editor/specs.ts';
import { specAt } from '../../editor/specs.ts';
import { useMissingGpu } from '../../session/gpu.ts';
import { useMeasured } from '../../session/measured.ts';
import { Badge, Checkbox, Tooltip } from '../../ui/index.ts';
import { useTune } from './tune.ts';

const SETTINGS_SPEC = z.toJSONSchema(sceneSchema.shape.settings) as Spec;

interface ControlProps {
  field: ShownField;
  spec: Spec;
  value: unknown;
}

function Slider({ field, spec: { minimum: min = 0, maximum: max = 1 }, value }: ControlProps): ReactNode {
  const held = useRef(false);
  const release = (): void => {
    if (held.current) endGesture();
    held.current = false;
  };
  return (
    <input
      type="range"
      aria-label={field.label}
      {...{ min, max, step: field.step ?? (max - min) / 20 }}
      value={Number(value)}
      onPointerDown={() => {
        held.current = true;
        beginGesture();
      }}
      onPointerUp={release}
      onPointerCancel={release}
      onBlur={release}
      // Escape closes the gesture while the button is still down.
      onChange={({ target }) => (!held.current || isGestureOpen()) && editSettingAt(field, target.valueAsNumber)}
    />
  );
}

function Control(props: ControlProps): ReactNode {
  const { field, spec, value } = props;
  const { label, names, prevents } = field;
  if (typeof value === 'boolean') {
    return (
      <>
        <Checkbox label={label} checked={value} onChange={(on) => editSettingAt(field, on)} />
        {prevents && <span className="dim">stops {prevents}</span>}
      </>
    );
  }
  if (spec.enum) {
    const options = spec.enum.map((option) => ({ value: option, label: names?.[option] ?? titleOf(String(option)) }));
    return <SettingSelect showLabel choice={{ ...field, options }} />;
  }
  return (
    <>
      <span className="dim">{label}</span>
      <Slider {...props} />
      {Number(value).toFixed(spec.type === 'integer' ? 0 : 2)}
    </>
  );
}

/** The settings that the rules offer for tuning. Each one's tooltip is its description in the schema. */
export function Remedies({ light }: { light: Light | undefined }): ReactNode {
  const settings = useScene((scene) => scene.settings);
  const controls = usePresentation()
    .settingGroups(settings)
    .flatMap(({ fields, tunes }) => (tunes ? fields : []))
    .map((field) => ({ field, spec: specAt(SETTINGS_SPEC, field.path), value: valueAt(settings, field.path) }));
  const column = (switches: boolean): ReactNode =>
    controls
      .filter(({ value }) => (typeof value === 'boolean') === switches)
      .map((props) => (
        <Tooltip key={props.field.path} content={props.spec.description}>
          <div className="tune-remedy row">
            <Control {...props} />
          </div>
        </Tooltip>
      ));
  return (
    <div className="tune-remedies">
      <p className="tune-shimmer dim" role="status" aria-label="Shimmer">
        <ShimmerScore light={light} />
      </p>
      {controls.length === 0 && (
        <p className="dim">These rules have no switches. Each light’s settings are in the inspector.</p>
      )}
      <div>{column(true)}</div>
      <div className="tune-choices">{column(false)}</div>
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
