import { MousePointerClick } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIGHT_POLICIES, type LightPolicy, sceneSchema } from '../../../engine/index.ts';
import { useScene } from '../../editor/document.ts';
import { editSettings } from '../../editor/edits.ts';
import { EmptyState, Select } from '../../ui/index.ts';
import { PanelFrame, PanelScroller } from '../../ui/PanelFrame.tsx';
import { EntityLists } from './EntityLists.tsx';
import { useSelectedLights } from './lightList.ts';
import './lightLists.css';

const POLICIES = LIGHT_POLICIES.map((value) => ({ value, label: value }));
const MAX_LIGHTS_PER_ENTITY = Number(sceneSchema.shape.settings.unwrap().shape.lightsPerEntity.unwrap().maxValue);
const LENGTHS = Array.from({ length: MAX_LIGHTS_PER_ENTITY }, (_, i) => ({ value: i + 1, label: String(i + 1) }));

const RULES: Record<LightPolicy, string> = {
  submitted: 'Every entity gets all the enabled lights, in scene order.',
  'nearest-camera-first': 'The sources come first, whether they reach it or not, then its nearby lights, cut at N.',
  'nearest-per-entity': 'Its nearby list is cut at N, then the sources among those move to the front.',
};

export function LightListsPanel(): ReactNode {
  const { lightPolicy, lightsPerEntity } = useScene(({ settings }) => settings);
  const lists = useSelectedLights();
  const bar = (
    <>
      <Select
        label="Light policy"
        showLabel
        value={lightPolicy}
        options={POLICIES}
        onChange={(value) => editSettings('Change light policy', { lightPolicy: value })}
      />
      <Select
        label="Lights per entity (N)"
        showLabel
        disabled={lightPolicy === 'submitted'}
        value={lightsPerEntity}
        options={LENGTHS}
        onChange={(value) => editSettings('Change lights per entity', { lightsPerEntity: value })}
      />
    </>
  );
  return (
    <PanelFrame bar={bar}>
      <PanelScroller label="The selected entity’s lights">
        {lists ? (
          <EntityLists lists={lists} rule={RULES[lightPolicy]} />
        ) : (
          <EmptyState icon={MousePointerClick} title="Select an entity with a mesh to see its lights">
            {RULES[lightPolicy]}
          </EmptyState>
        )}
      </PanelScroller>
    </PanelFrame>
  );
}
