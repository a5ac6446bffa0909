import { create } from 'zustand';
import {
  convertScene,
  poseScene,
  rulesOf,
  seenFrom,
  TEXTURES_NEEDED,
  type Variant,
  withSettingAt,
  withSettings,
} from '../../../engine/index.ts';
import { getScene } from '../../editor/document.ts';
import { rulesOptions } from '../../editor/rules.ts';
import { useGpu } from '../../session/gpu.ts';
import { getAspect, getLimits } from '../../session/plan.ts';
import { useAutosave } from '../../storage/autosave.ts';
import { readSnapshot, type Snapshot, useSnapshots } from './snapshots.ts';

/** One thing that can be compared with another. */
export interface Side {
  id: string;
  label: string;
  read(): Variant | Promise<Variant>;
}

/** What is compared. The Compare panel and the Markdown export share it. */
export interface ComparisonChoice {
  /** The ids of the two sides. */
  a: string;
  b: string;
  /** Both sides are seen from the current camera's position and target. */
  sameCamera: boolean;
}

export const useComparison = create<ComparisonChoice>(() => ({ a: 'opened', b: 'current', sameCamera: true }));

export const chooseSide = (side: 'a' | 'b', id: string): void => useComparison.setState({ [side]: id });
export const setSameCamera = (sameCamera: boolean): void => useComparison.setState({ sameCamera });
export const compareWithCurrent = (id: string): void => useComparison.setState({ a: id, b: 'current' });

type LabelledVariant = Variant & { label: string };

const current = (): Variant => ({ scene: getScene(), limits: getLimits() });

function withTextureLimit(limit: number | undefined): Variant {
  const { scene, limits } = current();
  return { scene, limits: limit ? { ...limits, maxSampledTexturesPerShaderStage: limit } : limits };
}

/** The open scene with each value of the setting that its rules put first, such as a quality or a filter. */
function settingSides(): Side[] {
  const { settings } = getScene();
  return rulesOf({ settings })
    .presentation.toolbar(settings)
    .slice(0, 1)
    .flatMap(({ path, label, options }) =>
      options.map((option) => ({
        id: `${path}-${option.value}`,
        label: `${label}: ${option.label}`,
        read: () => ({ ...current(), scene: withSettingAt(getScene(), path, option.value) }),
      })),
    );
}

export function listSides(snapshots: Snapshot[]): Side[] {
  return [
    { id: 'current', label: 'Current scene', read: current },
    {
      id: 'opened',
      label: 'As opened',
      read: () => ({ ...current(), scene: useAutosave.getState().asOpened ?? getScene() }),
    },
    ...snapshots.map((snapshot) => ({
      id: snapshot.id,
      label: `Snapshot: ${snapshot.name}`,
      read: () => readSnapshot(snapshot),
    })),
    ...settingSides(),
    ...rulesOptions().map(({ value: rules, label }) => ({
      id: `rules-${rules}`,
      label: `Rules: ${label}`,
      read: () => ({ ...current(), scene: withSettings(getScene(), { rules }) }),
    })),
    ...rulesOptions()
      .filter(({ value }) => value !== getScene().settings.rules)
      .map(({ value: rules, label }) => ({
        id: `converted-${rules}`,
        label: `Converted to ${label}`,
        read: () => ({ ...current(), scene: convertScene(getScene(), rules, getLimits(), { aspect: getAspect() }) }),
      })),
    {
      id: 'adapter',
      label: 'Adapter: this one',
      read: () => withTextureLimit(useGpu.getState().adapter?.limits.maxSampledTexturesPerShaderStage),
    },
    ...Object.values(TEXTURES_NEEDED)
      .reverse()
      .map((limit) => ({
        id: `adapter-${limit}`,
        label: `Adapter: ${limit} textures`,
        read: () => withTextureLimit(limit),
      })),
  ];
}

/** A side that is no longer listed, such as a deleted snapshot, falls back to the current scene. */
async function readSide(id: string): Promise<LabelledVariant> {
  const sides = listSides(useSnapshots.getState().snapshots);
  const { label, read } = sides.find((side) => side.id === id) ?? sides[0];
  return { label, ...(await read()) };
}

export async function readSides({ a, b, sameCamera }: ComparisonChoice): Promise<LabelledVariant[]> {
  const { camera } = poseScene(getScene());
  const sides = await Promise.all([a, b].map(readSide));
  return sameCamera ? sides.map((side) => seenFrom(side, camera)) : sides;
}
