import { type ReactNode, useState } from 'react';
import { type BindingReport, nativeLayout, rootSignature } from '../../../engine/index.ts';
import { Checkbox } from '../../ui/index.ts';
import type { BackEnd } from './Bindings.tsx';
import { MetalTables } from './MetalTables.tsx';
import { RootSignature } from './RootSignature.tsx';
import './native.css';

/** A material's layout on Direct3D 12 or Metal. The opt-in can be switched here to see what moves, which edits nothing. */
export function NativeBindings({ backEnd, bindings }: { backEnd: BackEnd; bindings: BindingReport }): ReactNode {
  const [optIn, setOptIn] = useState(bindings.manifest?.multiLightShadows ?? true);
  const features = {
    cookies: bindings.slots.some(({ name }) => name === 'cookies'),
    standard: bindings.material === 'standard',
    optIn,
  };
  const { extension } = nativeLayout({ ...features, optIn: true });
  const appended =
    backEnd === 'Metal'
      ? `${extension.length} entries to each stage`
      : `root index ${rootSignature(nativeLayout({ ...features, optIn: false })).length}`;
  return (
    <div className="native-bindings">
      <div className="native-note row wrap">
        <p className="dim">Computed from Shadowscope’s layout under Blitz3D’s rules. It is not run on {backEnd}.</p>
        <Checkbox label="Show with the opt-in" checked={optIn} onChange={setOptIn} />
        <span className="dim">It appends {appended}, and moves no other.</span>
      </div>
      {backEnd === 'Metal' ? (
        <MetalTables layout={nativeLayout(features)} />
      ) : (
        <RootSignature layout={nativeLayout(features)} />
      )}
    </div>
  );
}
