import { type ReactNode, useState } from 'react';
import { useScene } from '../../editor/document.ts';
import { useSceneKey } from '../../editor/sceneStore.ts';
import { Segmented } from '../../ui/index.ts';
import { PanelFrame, PanelScroller } from '../../ui/PanelFrame.tsx';
import { Sentences } from '../../ui/Sentences.tsx';
import { Changes } from './Changes.tsx';
import { LinkControls, LinkStatus } from './Connection.tsx';
import { CapturedFindings, LiveFindings } from './Findings.tsx';
import { HowToLink } from './HowToLink.tsx';
import { PagePixels } from './PagePixels.tsx';
import { useChanges, useLink } from './store.ts';
import './link.css';

type Section = 'findings' | 'pixels' | 'changes' | 'omitted';

const withCount = (label: string, count: number): string => (count > 0 ? `${label} (${count})` : label);

export default function PagePanel(): ReactNode {
  const [section, setSection] = useState<Section>('findings');
  const stage = useLink((link) => link.stage);
  const sceneKey = useSceneKey();
  const isLinked = useLink(({ documentId }) => documentId === sceneKey);
  const omitted = useScene(({ page }) => page?.omitted);
  const changes = useChanges((state) => state.changes.length);
  const sections: { value: Section; label: string }[] = [
    { value: 'findings', label: 'Findings' },
    ...(isLinked
      ? [
          { value: 'pixels' as const, label: 'Pixels' },
          { value: 'changes' as const, label: withCount('Changes', changes) },
        ]
      : []),
    { value: 'omitted', label: withCount('Not carried', omitted?.length ?? 0) },
  ];
  const bar = (stage === 'paired' || omitted) && (
    <>
      {stage === 'paired' && <LinkControls />}
      {omitted && (
        <Segmented label="Page section" value={section} options={sections} onChange={(value) => setSection(value)} />
      )}
    </>
  );
  return (
    <PanelFrame bar={bar}>
      <PanelScroller label="The page">
        <div className="stack pad">
          <LinkStatus />
          {!omitted && stage === 'none' && <HowToLink />}
          {omitted &&
            section === 'findings' &&
            (isLinked ? <LiveFindings onShowPixels={() => setSection('pixels')} /> : <CapturedFindings />)}
          {omitted && section === 'pixels' && <PagePixels />}
          {omitted && section === 'changes' && <Changes />}
          {omitted &&
            section === 'omitted' &&
            (omitted.length > 0 ? (
              <Sentences label="Not carried" items={omitted} />
            ) : (
              <p className="dim">Nothing that is known to shape a shadow was left out.</p>
            ))}
        </div>
      </PanelScroller>
    </PanelFrame>
  );
}
