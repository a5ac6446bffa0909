import { create } from 'zustand';
import { poseScene, QUALITIES, seenFrom, TEXTURES_NEEDED, type Variant } from '../../../engine/index.ts';
import { getScene } from '../../editor/document.ts';
import { useGpu } from '../../session/gpu.ts';
import { getLimits } from '../../session/plan.ts';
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
    ...QUALITIES.map((quality) => ({
      id: `quality-${quality}`,
      label: `Quality: ${quality[0].toUpperCase()}${quality.slice(1)}`,
      read: () => ({ ...current(), scene: { ...getScene(), settings: { ...getScene().settings, quality } } }),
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

/** A side whose snapshot has been deleted falls back to the current scene. */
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
