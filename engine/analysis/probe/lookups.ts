import type { Vec2 } from '../../math/vectors.ts';
import { clamp } from '../../math/vectors.ts';
import type { DrawnFrame } from '../../render/frame/drawnFrame.ts';
import type { Light } from '../../scene/schema.ts';
import { rulesOf } from '../../shadows/rules/registry.ts';
import { findLayer } from '../maps/layer.ts';
import { type MapTexel, readTexels } from '../maps/texels.ts';
import type { Named } from '../sightings.ts';
import type { MapLookup } from './result.ts';
import type { LightTerms, TapRecord } from './terms.ts';

/** A texel that darkens a tap, and how much of the visibility it takes. */
interface Occlusion {
  texel: MapTexel;
  weight: number;
}

export interface Lookups {
  lookups: MapLookup[];
  /** What takes the most visibility. */
  caster: Named | null;
}

/** Sets each tap that the shader made beside the texels that it read. */
export async function readLookups(drawn: DrawnFrame, light: Light, terms: LightTerms): Promise<Lookups> {
  const layers = await Promise.all(
    [...new Set(terms.taps.map(({ layer }) => layer))].map((layer) => readLookup(drawn, light, terms, layer)),
  );
  return {
    lookups: layers.map(({ lookup }) => lookup),
    caster: mainCaster(layers.flatMap(({ occlusions }) => occlusions)),
  };
}

async function readLookup(
  drawn: DrawnFrame,
  light: Light,
  terms: LightTerms,
  layer: number,
): Promise<{ lookup: MapLookup; occlusions: Occlusion[] }> {
  const held = findLayer(drawn, { lightId: light.id, layer });
  const taps = terms.taps.filter((tap) => tap.layer === layer);
  const { lookupTexel, lookupDepth, lookupMetres, texelSize } = taps[0];
  const { viewport } = held.view;
  const inside = (value: number, axis: number): number =>
    clamp(Math.floor(value), 0, [viewport.width, viewport.height][axis] - 1);
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const places = [lookupTexel, ...taps.map(({ texel }) => texel)].map((texel) => texel[axis]);
    return [inside(Math.min(...places) - 0.5, axis), inside(Math.max(...places) + 0.5, axis)];
  });
  const width = right - left + 1;
  const texels = await readTexels(held, { x: left, y: top, width, height: bottom - top + 1 });
  const texelAt = ([x, y]: Vec2): MapTexel => texels[(inside(y, 1) - top) * width + inside(x, 0) - left];

  const weight = layer === terms.layer ? 1 - terms.fade : terms.fade;
  const occlusionsOf = (tap: TapRecord): Occlusion[] =>
    footprint(tap.texel).flatMap(({ place, share }) => {
      const texel = texelAt(place);
      if (tap.lit === 1 || share === 0 || texel.depth >= tap.receiverDepth) return [];
      return [{ texel, weight: weight * tap.weight * share }];
    });

  const lookup: MapLookup = {
    layer,
    label: held.view.label,
    weight,
    texel: lookupTexel,
    texelSize,
    receiver: { depth: lookupDepth, metres: lookupMetres },
    stored: texelAt(lookupTexel),
    ...rulesOf(drawn.scene).lookupSettings(drawn.scene, light, texelSize, { view: held.view, depth: lookupMetres }),
    taps: taps.map((tap) => ({
      texel: tap.texel,
      weight: tap.weight,
      lit: tap.lit,
      receiverDepth: tap.receiverDepth,
      storedDepth: texelAt(tap.texel).depth,
      caster: mainCaster(occlusionsOf(tap)),
    })),
  };
  return { lookup, occlusions: taps.flatMap(occlusionsOf) };
}

/** The four texels that a bilinear comparison blends. */
function footprint([x, y]: Vec2): { place: Vec2; share: number }[] {
  const pair = (value: number): [number, number][] => {
    const first = Math.floor(value - 0.5);
    const beyond = value - 0.5 - first;
    return [
      [first, 1 - beyond],
      [first + 1, beyond],
    ];
  };
  return pair(y).flatMap(([row, down]) =>
    pair(x).map(([column, across]) => ({ place: [column, row] as Vec2, share: across * down })),
  );
}

function mainCaster(occlusions: Occlusion[]): Named | null {
  const totals = new Map<string, { caster: Named; weight: number }>();
  for (const { texel, weight } of occlusions) {
    const { caster } = texel;
    if (caster) totals.set(caster.id, { caster, weight: weight + (totals.get(caster.id)?.weight ?? 0) });
  }
  return [...totals.values()].sort((a, b) => b.weight - a.weight).at(0)?.caster ?? null;
}
