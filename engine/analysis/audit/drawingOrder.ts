import type { Scene } from '../../scene/schema.ts';
import type { PlanLimits } from '../../shadows/plan.ts';
import { admitShadows } from '../../shadows/planner.ts';
import { shareThread } from '../shareThread.ts';
import type { AuditView, Moment } from './views.ts';

/** The views that have the same maps. */
interface Group {
  /** The bytes of each texture, by a key that tells it from any other. */
  textures: Map<string, number>;
  views: AuditView[];
}

/**
 * Orders the views of each moment so that few maps are allocated and drawn on the way: a nearest-neighbour tour of the
 * sets of maps that they need. The first view stays first.
 */
export async function drawingOrder(
  scene: Scene,
  views: AuditView[],
  limits: PlanLimits,
  aspect: number,
): Promise<AuditView[]> {
  const moments = new Map<Moment, Map<string, Group>>();
  for (const view of views) {
    const planned = admitShadows({ ...scene, camera: view.camera }, limits, aspect).textures;
    const textures = new Map(planned.map(({ id, bytes }) => [`${id} ${bytes}`, bytes]));
    const key = String([...textures.keys()].sort());
    const groups = moments.get(view.moment) ?? new Map<string, Group>();
    moments.set(view.moment, groups);
    if (!groups.get(key)?.views.push(view)) groups.set(key, { textures, views: [view] });
    await shareThread();
  }
  return [...moments.values()].flatMap((groups) => tour([...groups.values()]).flatMap((group) => group.views));
}

function tour([first, ...left]: Group[]): Group[] {
  const visited = [first];
  while (left.length > 0) {
    const costs = left.map((group) => newBytes(visited[visited.length - 1], group));
    visited.push(...left.splice(costs.indexOf(Math.min(...costs)), 1));
  }
  return visited;
}

function newBytes(from: Group, to: Group): number {
  let sum = 0;
  for (const [key, bytes] of to.textures) if (!from.textures.has(key)) sum += bytes;
  return sum;
}
