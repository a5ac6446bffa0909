import { PlaneGeometry } from 'three';
import type { Vec3 } from '../../../engine/math/vectors.ts';
import { type Geometry, merge } from '../geometry.ts';
import { noise } from '../noise.ts';
import { cuboid, lathe, textured } from './shapes.ts';
import type { PatternName } from './textures.ts';

/** One mesh of a prop that stands on the origin. */
export interface PropPart {
  geometry: Geometry;
  pattern: PatternName;
  tint: Vec3;
}

const WOOD: Vec3 = [190, 140, 90];
const TURN = 2 * Math.PI;

/** Square cards, turned every way, that fill a ball. */
function foliage(cards: number, height: number, radius: number, tint: Vec3): PropPart {
  const card = (_: unknown, i: number): Geometry => {
    const random = (draw: number): number => noise(cards, i, draw);
    const shape = new PlaneGeometry(radius * 0.45, radius * 0.45).rotateX(TURN * random(0)).rotateY(TURN * random(1));
    shape.translate(0, radius * Math.cbrt(random(2)), 0).rotateX(Math.acos(1 - 2 * random(3)));
    return textured(shape.rotateY(TURN * random(4)).translate(0, height, 0));
  };
  return { geometry: merge(Array.from({ length: cards }, card)), pattern: 'leaves', tint };
}

function tree(cards: number, height: number, tint: Vec3): PropPart[] {
  const trunk = lathe(12, [
    [0.26, 0],
    [0.17, 0.4],
    [0.13, height - 1],
    [0, height + 1],
  ]);
  const boughs = Array.from({ length: 6 }, (_, i) =>
    lathe(8, [
      [0.07, 0],
      [0.05, 0.9],
      [0, 1.8],
    ])
      .rotateX(0.8)
      .rotateY((TURN * i) / 6)
      .translate(0, height - 1.5 + i * 0.2, 0),
  );
  return [
    { geometry: merge([trunk, ...boughs].map(textured)), pattern: 'planks', tint: [130, 100, 75] },
    foliage(cards, height, 1.6, tint),
  ];
}

function lamp(): PropPart[] {
  const post = lathe(16, [
    [0.16, 0],
    [0.14, 0.6],
    [0.06, 0.8],
    [0.05, 3.4],
    [0.16, 3.5],
    [0.22, 3.9],
    [0.3, 3.92],
    [0, 4.2],
  ]);
  return [{ geometry: textured(post), pattern: 'plain', tint: [90, 105, 110] }];
}

function barrel(): PropPart[] {
  const staves = lathe(20, [
    [0, 0],
    [0.28, 0],
    [0.34, 0.25],
    [0.36, 0.45],
    [0.34, 0.65],
    [0.28, 0.9],
    [0, 0.9],
  ]);
  return [{ geometry: textured(staves), pattern: 'planks', tint: WOOD }];
}

function bench(): PropPart[] {
  const slats = [0, 1, 2].flatMap((i) => [
    cuboid([0, 0.45, (i - 1) * 0.16], [1.8, 0.04, 0.13]),
    cuboid([0, 0.6 + i * 0.15, -0.25], [1.8, 0.11, 0.04]),
  ]);
  const legs = [-0.75, 0.75].flatMap((x) => [
    cuboid([x, 0.22, 0], [0.08, 0.44, 0.46]),
    cuboid([x, 0.48, -0.3], [0.08, 0.96, 0.06]),
  ]);
  return [{ geometry: merge([...slats, ...legs]), pattern: 'plain', tint: WOOD }];
}

export function createProps() {
  return {
    lime: tree(220, 4.4, [120, 190, 70]),
    maple: tree(240, 4.8, [225, 140, 50]),
    birch: tree(200, 4, [180, 205, 90]),
    bush: [foliage(60, 0.6, 0.6, [80, 160, 80])],
    lamp: lamp(),
    barrel: barrel(),
    bench: bench(),
    crate: [{ geometry: cuboid([0, 0.4, 0], [0.8, 0.8, 0.8]), pattern: 'planks', tint: [215, 180, 120] }],
    fence: [
      {
        geometry: textured(new PlaneGeometry(2, 1.1).translate(0, 0.55, 0)),
        pattern: 'railings',
        tint: [235, 235, 225],
      },
    ],
  } satisfies Record<string, PropPart[]>;
}

export type PropName = keyof ReturnType<typeof createProps>;
