import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createScene, type EntityInput, type LightInput, openFiles, type Scene, type Vec3 } from '../engine/index.ts';
import { diskFolder } from '../node/diskFolder.ts';
import type { Chooser } from './realEngine.ts';

const MODELS = fileURLToPath(new URL('../../shared/models/', import.meta.url));

/** A public model from beside the repository, as it opens. Null if it is absent. */
export async function sharedModel(path: string): Promise<Scene | null> {
  const file = join(MODELS, path);
  return existsSync(file) ? (await openFiles(await diskFolder(dirname(file)), { entry: basename(file) })).scene : null;
}

/** Seeded choices, from the Park–Miller generator. */
export function chooser(seed: number): Chooser {
  let state = seed;
  const between = (low: number, high: number): number => {
    state = (state * 48271) % 2147483647;
    return low + ((high - low) * state) / 2147483647;
  };
  // The first values of a small seed are all near zero.
  for (let i = 0; i < 3; i++) between(0, 1);
  return { between, pick: (list) => list[Math.floor(between(0, list.length))] };
}

/** A floor with a few solids and a card on it, under one to three lights of any type. */
export function randomScene({ between, pick }: Chooser): Scene {
  const triple = (low: number, high: number): Vec3 => [between(low, high), between(low, high), between(low, high)];
  const around = (radius: number, height: number): Vec3 => {
    const turn = between(0, 2 * Math.PI);
    return [radius * Math.cos(turn), height, radius * Math.sin(turn)];
  };
  const entities = Array.from({ length: pick([4, 6, 8]) }, (_, i): EntityInput => {
    const mesh = i === 0 ? 'plane' : pick(['box', 'box', 'sphere', 'cylinder']);
    const placed = {
      position: around(between(0, 4), between(0.4, 1.6)),
      rotation: triple(-40, 40),
      scale: triple(0.5, 1.8),
    };
    return { id: `${mesh} ${i}`, mesh, ...placed, material: { twoSided: pick([false, false, true]) } };
  });
  const count = pick([1, 1, 2, 3]);
  const lights = Array.from({ length: count }, (_, i): LightInput => {
    const type = pick(['directional', 'spot', 'point'] as const);
    const position = around(between(2, 6), between(5, 8));
    const outerAngle = between(30, 60);
    const direction = position.map((value) => between(-1, 1) - value) as Vec3;
    const intensity = (type === 'directional' ? 2 : 40) / count;
    return {
      id: `${type} ${i}`,
      type,
      position,
      direction,
      intensity,
      range: between(18, 40),
      innerAngle: outerAngle * 0.7,
      outerAngle,
    };
  });
  return createScene({
    camera: { position: around(between(7, 11), between(4, 8)), far: between(40, 200) },
    lights,
    entities: [{ id: 'floor', mesh: 'plane', scale: [16, 1, 16] }, ...entities],
  });
}
