import { MousePointerClick } from 'lucide-react';
import { type ComponentType, type ReactNode, useEffect, useState } from 'react';
import { shallow, useShallow } from 'zustand/shallow';
import { type BindingReport, displayName, partMaterial } from '../../../engine/index.ts';
import { getScene, useDocument, useScene } from '../../editor/document.ts';
import { findEntity, sceneGraph } from '../../editor/graph.ts';
import { idsOf, useSelection } from '../../editor/selection.ts';
import { useView } from '../../editor/view.ts';
import { useGpu } from '../../session/gpu.ts';
import { useReport } from '../../session/report.ts';
import { isDragging } from '../../session/steadyPlan.ts';
import { EmptyState, Select } from '../../ui/index.ts';

export interface BindingsViewProps {
  bindings: BindingReport;
  /** Names the entity, and picks the part of a mesh that has several. */
  subject: ReactNode;
}

/** Read again when a frame may have bound something else, but not in the middle of a drag. */
function useBindings(entityId: string, part: number): BindingReport | null {
  const [bindings, setBindings] = useState<BindingReport | null>(null);
  useEffect(() => {
    let seen: unknown[] = [];
    const read = (): void => {
      const { session } = useGpu.getState();
      const { drawn, report } = useReport.getState();
      const inputs = [session, drawn?.scene, report?.settled, report?.ledger.liveBytes];
      if (isDragging() || shallow(inputs, seen)) return;
      const found = session?.renderer.bindings(entityId, part) ?? null;
      if (found) seen = inputs;
      // While a pipeline compiles, the last picture stays, and so do its bindings.
      if (found || !session || report?.settled) setBindings(found);
    };
    read();
    const stops = [useReport.subscribe(read), useView.subscribe(read), useDocument.subscribe(read)];
    return () => {
      for (const stop of stops) stop();
    };
  }, [entityId, part]);
  return bindings;
}

function EntityBindings({ id, View }: { id: string; View: ComponentType<BindingsViewProps> }): ReactNode {
  const [name, parts] = useScene(
    useShallow((scene) => {
      const index = sceneGraph(scene).indexOf(id);
      return [
        index < 0 ? id : displayName(scene.entities[index]),
        sceneGraph(scene).meshes[index]?.parts.length ?? 0,
      ] as const;
    }),
  );
  const [chosen, setChosen] = useState(0);
  const part = chosen < parts ? chosen : 0;
  const bindings = useBindings(id, part);
  const entity = findEntity(getScene(), id);
  if (!entity || parts === 0) return <EmptyState title={`${name} has no mesh, so nothing is bound for it`} />;
  if (!bindings) return <EmptyState title={`${name} is not being drawn`}>Bindings come from a drawn frame.</EmptyState>;

  const options = Array.from({ length: parts }, (_, value) => ({
    value,
    label: partMaterial(entity, value).name || `Part ${value + 1}`,
  }));
  const subject = (
    <>
      <strong className="truncate">{name}</strong>
      {parts > 1 && <Select<number> label="Material" value={part} options={options} onChange={setChosen} />}
    </>
  );
  return <View bindings={bindings} subject={subject} />;
}

export function SelectedBindings({ View }: { View: ComponentType<BindingsViewProps> }): ReactNode {
  const id = useSelection(({ items }) => idsOf(items, 'entity').at(-1));
  if (id !== undefined) return <EntityBindings key={id} id={id} View={View} />;
  return (
    <EmptyState icon={MousePointerClick} title="Select an entity">
      Everything that is bound when its material is drawn appears here.
    </EmptyState>
  );
}
