import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { ShadowTexture } from '../../../engine/index.ts';
import { displayName, type Light, SHADOW_SLOTS, unitSymbol } from '../../../engine/index.ts';
import { getScene } from '../../editor/document.ts';
import { lightColor } from '../../editor/lightColors.ts';
import { select } from '../../editor/selection.ts';
import { textureName, useLightNames } from '../../session/lightNames.ts';
import { useSteadyPlan } from '../../session/steadyPlan.ts';
import { formatNumber } from '../../ui/numberText.ts';
import type { EntityLights } from './lightList.ts';

const MAX_LISTED_LIGHTS = 16;

interface ListProps {
  title: string;
  lights: Light[];
  slotOf(light: Light): number;
  noteOn(light: Light): string;
  isLost?(light: Light): boolean;
}

function List({ title, lights, slotOf, noteOn, isLost = () => false }: ListProps): ReactNode {
  const cutAt = lights.findIndex(isLost);
  return (
    <div>
      <h2 className="dim">{title}</h2>
      <ol aria-label={title}>
        {lights.slice(0, MAX_LISTED_LIGHTS).map((light, place) => (
          <li key={light.id} className={clsx(isLost(light) && 'lost', place === cutAt && 'cut')}>
            <button type="button" className="row" onClick={() => select({ kind: 'light', id: light.id })}>
              <b className={clsx(slotOf(light) >= 0 && 'source')} style={{ borderColor: lightColor(light.id) }}>
                {slotOf(light) >= 0 ? 'S' : 'L'}
              </b>{' '}
              <span className="grow light-name">{displayName(light)}</span> <span className="dim">{noteOn(light)}</span>
            </button>
          </li>
        ))}
      </ol>
      {lights.length === 0 && <p className="dim">None.</p>}
      {lights.length > MAX_LISTED_LIGHTS && <p className="dim">And {lights.length - MAX_LISTED_LIGHTS} more.</p>}
    </div>
  );
}

/** What each of the eight depth arrays holds, and whether this entity samples it. */
function ShadowSlots({ textures, sent }: { textures: ShadowTexture[]; sent: Light[] }): ReactNode {
  const nameOf = useLightNames();
  const firstNeutral = textures.length;
  return (
    <div>
      <h2 className="dim">Shadow slots</h2>
      <ol aria-label="Shadow slots">
        {textures.map((texture, slot) => {
          const sampled = sent.some((light) => texture.lightIds.includes(light.id));
          return (
            <li key={texture.id} className={clsx('row', !sampled && 'dim')}>
              <code>t{slot}</code> <span className="grow light-name">{textureName(texture, nameOf)}</span>{' '}
              {!sampled && 'not sent'}
            </li>
          );
        })}
        {firstNeutral < SHADOW_SLOTS && (
          <li className="row dim">
            <code>
              t{firstNeutral}
              {firstNeutral < SHADOW_SLOTS - 1 && `–t${SHADOW_SLOTS - 1}`}
            </code>{' '}
            <i>neutral</i>
          </li>
        )}
      </ol>
    </div>
  );
}

export function EntityLists({
  lists: { cuts, centre, nearby, sent },
  rule,
}: {
  lists: EntityLights;
  rule: string;
}): ReactNode {
  const { plan } = useSteadyPlan();
  const slotOf = ({ id }: Light): number => plan.textures.findIndex(({ lightIds }) => lightIds.includes(id));
  const isLost = (light: Light): boolean => !sent.includes(light);
  const letters = (lights: Light[]): string => {
    const spelt = lights.slice(0, MAX_LISTED_LIGHTS).map((light) => (slotOf(light) >= 0 ? 'S' : 'L'));
    return spelt.join('') + (lights.length > MAX_LISTED_LIGHTS ? '…' : '') || 'none';
  };
  const distanceTo = ({ type, position }: Light): string =>
    type === 'directional'
      ? 'first'
      : `${formatNumber(Math.hypot(...position.map((x, i) => x - centre[i])), 3)} ${unitSymbol(getScene().settings)}`;
  const sentNote = (light: Light): string => {
    if (cuts && !nearby.includes(light)) return 'out of range';
    return slotOf(light) >= 0 ? `t${slotOf(light)}` : '';
  };

  return (
    <div className="light-lists">
      <p className="light-lists-summary">
        <code>
          {cuts && `${letters(nearby)} → `}
          {letters(sent)}
        </code>{' '}
        <span className="dim">S is a shadow source, L any other light. {rule}</span>
      </p>
      <div className="light-lists-columns">
        {cuts && (
          <List
            title="Nearby"
            lights={nearby}
            slotOf={slotOf}
            isLost={isLost}
            noteOn={(light) => `${isLost(light) ? 'cut, ' : ''}${distanceTo(light)}`}
          />
        )}
        <List title="Sent" lights={sent} slotOf={slotOf} noteOn={sentNote} />
        <ShadowSlots textures={plan.textures} sent={sent} />
      </div>
    </div>
  );
}
