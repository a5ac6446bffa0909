import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { TEXTURES_NEEDED } from '../../../engine/index.ts';
import { perVertexName } from '../../editor/rules.ts';
import { useView } from '../../editor/view.ts';
import { useGpu } from '../../session/gpu.ts';
import { useSteadyPlan } from '../../session/steadyPlan.ts';
import { Callout } from '../../ui/index.ts';

const FEATURES = [
  { title: 'Classic', needed: TEXTURES_NEEDED.classic, without: '' },
  { title: 'Cookies', needed: TEXTURES_NEEDED.cookies, without: 'Omitted' },
  { title: 'Standard', needed: TEXTURES_NEEDED.standard, without: 'Drawn as Classic' },
];

/** What the texture limit in force allows, and what this scene loses by it. */
export function Tier(): ReactNode {
  const { scene, plan } = useSteadyPlan();
  const { textureLimit } = plan.tier;
  const present = useGpu(({ adapter }) => adapter?.limits.maxSampledTexturesPerShaderStage);
  const profiled = useView(({ profile }) => profile.maxSampledTexturesPerShaderStage !== undefined);
  const adapterHas = present === undefined ? 'there is no adapter' : `this adapter has ${present}`;
  const unprofiled = present === undefined ? 'assumed with no adapter' : 'this adapter’s own';
  const origin = profiled ? `from the profile; ${adapterHas}` : unprofiled;
  return (
    <div className="tier stack pad">
      <p>
        <strong>{textureLimit} sampled textures</strong> a shader stage <span className="dim">({origin})</span>
      </p>
      <ul className="tier-features" aria-label="Tier in force">
        {FEATURES.map(({ title, needed, without }) => {
          const fits = textureLimit >= needed;
          const drawn = fits && needed <= (present ?? 0);
          return (
            <li key={title} data-tone={drawn ? 'success' : fits ? 'info' : 'warning'}>
              {fits ? <Check size={13} /> : <X size={13} />}
              <strong>{title}</strong> <span className="dim">needs {needed}</span>{' '}
              <small>{drawn ? 'Available' : fits ? 'Planned, not drawn' : without}</small>
            </li>
          );
        })}
      </ul>
      {present !== undefined && textureLimit > present && (
        <Callout tone="warning">
          A limit of {textureLimit} can be planned but not drawn. This panel and Sources follow the plan, while the
          picture and the bindings keep to this adapter’s {present}.
        </Callout>
      )}
      {plan.diagnostics.map(({ code, message }) => (
        <Callout key={message} tone="warning">
          {message} <code className="dim">{code}</code>
        </Callout>
      ))}
      {plan.diagnostics.length === 0 && (
        <Callout tone="success">
          Nothing in this scene is dropped.
          {perVertexName(scene) && ` ${perVertexName(scene)} uses neither cookies nor Standard on any adapter.`}
        </Callout>
      )}
    </div>
  );
}
