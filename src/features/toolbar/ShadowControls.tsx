import type { ReactNode } from 'react';
import {
  formatBytes,
  maxShadowLights,
  planShadows,
  QUALITIES,
  type Quality,
  TEXTURES_NEEDED,
} from '../../../engine/index.ts';
import { titleOf } from '../../editor/additions.ts';
import { useScene } from '../../editor/document.ts';
import { editSettings, withSettings } from '../../editor/edits.ts';
import { setView, useView } from '../../editor/view.ts';
import { useGpu } from '../../session/gpu.ts';
import { getLimits, usePlan } from '../../session/plan.ts';
import { type Option, Segmented, Select } from '../../ui/index.ts';
import './toolbar.css';

/** What a quality would cost, worked out only while its tooltip is open. */
function QualityCost({ quality }: { quality: Quality }): ReactNode {
  const now = usePlan();
  const scene = useScene((whole) => whole);
  const { allocatedBytes, budgetBytes, sources } = planShadows(withSettings(scene, { quality }), getLimits());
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

const QUALITY_OPTIONS = QUALITIES.map((value) => ({
  value,
  label: titleOf(value),
  hint: <QualityCost quality={value} />,
}));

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

export function ShadowControls(): ReactNode {
  const { quality, shadowLightLimit, lightPolicy } = useScene(({ settings }) => settings);
  const limits = Array.from({ length: maxShadowLights(lightPolicy) }, (_, i) => ({
    value: i + 1,
    label: String(i + 1),
  }));
  return (
    <div className="shadow-controls row">
      <div className="row">
        <span className="dim optional">Quality</span>
        <Segmented
          label="Quality"
          value={quality}
          options={QUALITY_OPTIONS}
          onChange={(value) => editSettings('Change quality', { quality: value })}
        />
      </div>
      <div className="row">
        <span className="dim">Limit</span>
        <Select
          label="Shadow limit"
          value={shadowLightLimit}
          options={limits}
          onChange={(value) => editSettings('Change shadow limit', { shadowLightLimit: value })}
        />
      </div>
      <div className="row">
        <span className="dim optional">Profile</span>
        <ProfileSelect />
      </div>
    </div>
  );
}
