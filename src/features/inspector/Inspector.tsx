import { memo, type ReactNode, useMemo, useRef, useSyncExternalStore } from 'react';
import { useShallow } from 'zustand/shallow';
import type { Light } from '../../../engine/index.ts';
import { mapScale, poseScene } from '../../../engine/index.ts';
import { describeAnimated } from '../../editor/animated.ts';
import { activateCamera } from '../../editor/cameras.ts';
import { getScene, useDocument } from '../../editor/document.ts';
import { showTab } from '../../editor/layout.ts';
import { usePaced } from '../../editor/paced.ts';
import { useSceneKey } from '../../editor/sceneStore.ts';
import { select, useSelection } from '../../editor/selection.ts';
import { getPlan, subscribePacedToPlanInputs } from '../../session/plan.ts';
import { explainRefusal } from '../../session/refusal.ts';
import { useReport } from '../../session/report.ts';
import { getSteadyPlan } from '../../session/steadyPlan.ts';
import { Button, Callout, IconButton, SCENE_ICONS } from '../../ui/index.ts';
import { explain } from './explanations.ts';
import { SectionBody } from './SectionView.tsx';
import { describeItem } from './sections.ts';
import { otherItems, type Subject, shownItem, subjectOf } from './subject.ts';
import { useInterruptions } from './useInterruptions.ts';
import './inspector.css';

const TITLES: Record<Subject['kind'], [one: string, several: string]> = {
  scene: ['Scene', ''],
  camera: ['Camera', 'cameras'],
  light: ['Light', 'lights'],
  entity: ['Entity', 'entities'],
};

/** Finding mixed values reads every selected item, so with more than this the fields wait for a drag to end. */
const MAX_FOLLOWED_ITEMS = 100;

const SettingsButton = memo(({ pressed }: { pressed: boolean }) => (
  <IconButton icon={SCENE_ICONS.settings} label="Scene settings" pressed={pressed} onClick={() => select()} />
));

export function Inspector(): ReactNode {
  const items = useSelection((state) => state.items);
  const sceneKey = useSceneKey();
  const subject = useMemo(() => subjectOf(items), [items]);
  const { kind, ids } = subject;
  const [one, several] = TITLES[kind];
  return (
    <section className="pane" aria-label="Inspector">
      <div className="tabs-bar inspector-title row">
        <h2>{ids.length > 1 ? `${ids.length} ${several}` : one}</h2>
        <span className="grow truncate dim">{ids.length > 1 ? 'Edits apply to all' : kind !== 'camera' && ids[0]}</span>
        {kind === 'camera' && ids.length === 1 && ids[0] !== '0' && (
          <Button onClick={() => activateCamera(Number(ids[0]))}>Make active</Button>
        )}
        <SettingsButton pressed={kind === 'scene'} />
      </div>
      <Forms key={sceneKey} subject={subject} />
    </section>
  );
}

const SCENE_SUBJECT = subjectOf([]);

/**
 * Building a form takes longer than a frame. So an item's is reused for the next of its kind, and the scene's stays in
 * the page, hidden and with its layout, while something is selected.
 */
function Forms({ subject }: { subject: Subject }): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  const interruptions = useInterruptions(body);
  const isScene = subject.kind === 'scene';
  return (
    <div ref={body} className="inspector-body">
      {!isScene && <ItemFields key={`${subject.kind} ${interruptions}`} subject={subject} />}
      <div key={interruptions} className="inspector-scene" aria-hidden={!isScene}>
        <ItemFields subject={SCENE_SUBJECT} />
      </div>
    </div>
  );
}

const ItemFields = memo(({ subject }: { subject: Subject }): ReactNode => {
  const { kind } = subject;
  // Only what the fields show, so that dragging something else costs nothing here.
  usePaced(
    useDocument,
    useShallow(({ scene: latest, gesture }) => {
      const scene = gesture && subject.ids.length > MAX_FOLLOWED_ITEMS ? gesture.base : latest;
      const { name, notes, settings, fog, shaders, assets } = scene;
      const others = subject.ids.length > 1 ? [scene.camera, scene.cameras, scene.lights, scene.entities] : [];
      return [
        name,
        notes,
        settings,
        fog,
        shaders,
        assets,
        kind === 'scene' ? scene.camera.shadows : shownItem(scene, subject),
        ...others,
      ];
    }),
  );
  // The scene's own fields say nothing of the plan.
  useSyncExternalStore(subscribePacedToPlanInputs, () => kind !== 'scene' && getSteadyPlan());
  const lightId = kind === 'light' && subject.ids.length === 1 ? subject.ids[0] : undefined;
  const views = usePaced(
    useReport,
    ({ report }) => report?.sources.find((source) => source.lightId === lightId)?.views,
  );
  const refusal = useReport(({ report }) =>
    report && kind === 'light' ? explainRefusal(report, subject.ids[subject.ids.length - 1]) : null,
  );
  const scene = getScene();
  const item = shownItem(scene, subject);
  if (!item) return null;
  const { camera, lights } = poseScene(scene);
  const scale = views?.length ? mapScale(camera, lights[scene.lights.indexOf(item as Light)], views) : undefined;
  const explanations = explain(scene, getPlan(), kind, item, refusal);
  const animated = 'position' in item && describeAnimated(scene, kind, item);
  if (animated) explanations.push({ tone: 'info', text: animated });
  const hasShader = 'material' in item ? item.material.type === 'custom' : kind === 'scene' && scene.shaders.length > 0;
  return (
    <>
      {explanations.length > 0 && (
        <div className="inspector-notes stack">
          {explanations.map(({ tone, text }) => (
            <Callout key={text} tone={tone}>
              {text}
            </Callout>
          ))}
        </div>
      )}
      <SectionBody subject={subject} section={describeItem(scene, kind, item, otherItems(scene, subject), scale)} />
      {hasShader && (
        <div className="pad">
          <Button onClick={() => showTab('shader')}>Edit the shader code</Button>
        </div>
      )}
    </>
  );
});
