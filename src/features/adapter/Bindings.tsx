import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { BindingReport } from '../../../engine/index.ts';
import { titleOf } from '../../editor/edits.ts';
import { Badge, Segmented } from '../../ui/index.ts';
import { NativeBindings } from './NativeBindings.tsx';
import type { BindingsViewProps } from './SelectedBindings.tsx';
import { Slots, TextureCount } from './Slots.tsx';

const BACK_ENDS = ['WebGPU', 'Direct3D 12', 'Metal'] as const;
export type BackEnd = (typeof BACK_ENDS)[number];
const OPTIONS = BACK_ENDS.map((value) => ({ value, label: value }));

/** Outlasts a change of selection. */
const useBackEnd = create<{ backEnd: BackEnd }>(() => ({ backEnd: 'WebGPU' }));

function drawnAs({ material, manifest }: BindingReport): string {
  if (!manifest) return titleOf(material);
  return `Custom, ${manifest.mode}, ${manifest.multiLightShadows ? 'all sources' : 'primary source only'}`;
}

/** What a material binds, as WebGPU has it or as one of Blitz3D's back ends would. */
export function Bindings({ bindings, subject }: BindingsViewProps): ReactNode {
  const { backEnd } = useBackEnd();
  return (
    <div className="bindings">
      <div className="bindings-head row wrap">
        {subject}
        <Badge>{drawnAs(bindings)}</Badge>
        <Segmented<BackEnd>
          label="Back end"
          value={backEnd}
          options={OPTIONS}
          onChange={(chosen) => useBackEnd.setState({ backEnd: chosen })}
        />
        {backEnd === 'WebGPU' && <TextureCount bindings={bindings} />}
      </div>
      {backEnd === 'WebGPU' ? (
        <Slots bindings={bindings} />
      ) : (
        <NativeBindings key={drawnAs(bindings)} backEnd={backEnd} bindings={bindings} />
      )}
    </div>
  );
}
