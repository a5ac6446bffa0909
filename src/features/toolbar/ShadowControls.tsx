import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { SettingChoice } from '../../../engine/index.ts';
import { admitShadows, formatBytes, TEXTURES_NEEDED, withSettingAt } from '../../../engine/index.ts';
import { useScene } from '../../editor/document.ts';
import { editSettingAt, editSettings } from '../../editor/edits.ts';
import { rulesOptions, usePresentation } from '../../editor/rules.ts';
import { SettingSelect, useSettingValue } from '../../editor/SettingSelect.tsx';
import { setView, useView } from '../../editor/view.ts';
import { useGpu } from '../../session/gpu.ts';
import { getAspect, getLimits, usePlan } from '../../session/plan.ts';
import { type Option, Segmented, Select } from '../../ui/index.ts';
import './toolbar.css';

/** What a setting's value would cost, worked out only while its tooltip is open. */
function Cost({ path, value }: { path: string; value: unknown }): ReactNode {
  const now = usePlan();
  const scene = useScene((whole) => whole);
  const { allocatedBytes, budgetBytes, sources } = admitShadows(
    withSettingAt(scene, path, value),
    getLimits(),
    getAspect(),
  );
  const change = allocatedBytes - now.allocatedBytes;
  const reduced = sources.filter(({ status }) => status === 'reduced').length;
  return (
    <>
      <p>
        <strong>{formatBytes(allocatedBytes)}</strong> of {formatBytes(budgetBytes)}
        {change !== 0 && ` (${change > 0 ? '+' : '−'}${formatBytes(Math.abs(change))})`}
      </p>
      <p className="dim">
        {sources.length} {sources.length === 1 ? 'source' : 'sources'}
        {reduced > 0 && `, ${reduced} reduced`}
      </p>
    </>
  );
}

function ChoiceButtons({ choice }: { choice: SettingChoice }): ReactNode {
  return (
    <Segmented
      label={choice.label}
      value={useSettingValue(choice)}
      options={choice.options.map((option) => ({ ...option, hint: <Cost path={choice.path} value={option.value} /> }))}
      onChange={(value) => editSettingAt(choice, value)}
    />
  );
}

const THIS_ADAPTER = 0;
const PROFILES: Option<number>[] = [
  { value: TEXTURES_NEEDED.standard, label: '30 textures' },
  { value: TEXTURES_NEEDED.cookies, label: '17, no Standard' },
  { value: TEXTURES_NEEDED.classic, label: '16, no cookies' },
];

function ProfileSelect(): ReactNode {
  const chosen = useView(({ profile }) => profile.maxSampledTexturesPerShaderStage ?? THIS_ADAPTER);
  const present = useGpu(({ adapter }) => adapter?.limits.maxSampledTexturesPerShaderStage);
  const options = [{ value: THIS_ADAPTER, label: present ? `This adapter (${present})` : 'This adapter' }, ...PROFILES];
  // A bug report brings its own limit.
  if (!options.some(({ value }) => value === chosen)) options.push({ value: chosen, label: `${chosen} textures` });
  return (
    <Select
      label="Adapter profile"
      value={chosen}
      options={options}
      onChange={(limit) =>
        setView({ profile: limit === THIS_ADAPTER ? {} : { maxSampledTexturesPerShaderStage: limit } })
      }
    />
  );
}

/** The rules, the few settings that they put forward, and the adapter profile. */
export function ShadowControls(): ReactNode {
  const settings = useScene((scene) => scene.settings);
  return (
    <div className="shadow-controls row">
      <div className="row">
        <span className="dim optional">Rules</span>
        <Select
          label="Shadow rules"
          value={settings.rules}
          options={rulesOptions()}
          onChange={(rules) => editSettings('Change rules', { rules })}
        />
      </div>
      {usePresentation()
        .toolbar(settings)
        .map((choice) => (
          <div key={choice.path} className="row">
            <span className={clsx('dim', !choice.shortLabel && 'optional')}>{choice.shortLabel ?? choice.label}</span>
            {choice.buttons ? <ChoiceButtons choice={choice} /> : <SettingSelect choice={choice} />}
          </div>
        ))}
      <div className="row">
        <span className="dim optional">Profile</span>
        <ProfileSelect />
      </div>
    </div>
  );
}
