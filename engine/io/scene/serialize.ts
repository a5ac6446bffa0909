import { fromUint8Array } from 'js-base64';
import stringify from 'json-stringify-pretty-compact';
import { clamp } from '../../math/vectors.ts';
import { withoutPose } from '../../scene/animation/evaluate.ts';
import { type Scene, sceneSchema } from '../../scene/schema.ts';
import { constrainSettings } from '../../shadows/settings.ts';
import { escapeBidi } from '../../text/escape.ts';
import { isObject, type JsonObject } from '../json/read.ts';
import { type Shape, shapeOf } from '../json/shape.ts';
import { checkLimit } from '../limits.ts';
import { usedAssets } from './assets.ts';

const TOO_LARGE = 'Saved with its assets, the scene';

/** The text of a scene file: the fields that differ from their defaults, and the assets in use as base64. */
export function serializeScene(scene: Scene): string {
  const used = Object.entries(usedAssets(scene));
  const assetBytes = used.reduce((sum, [, { bytes }]) => sum + bytes.length, 0);
  checkLimit('fileBytes', (assetBytes * 4) / 3, TOO_LARGE);
  const assets = used.map(([key, { type, name, bytes }]) => [key, { type, name, data: fromUint8Array(bytes) }]);
  const document = {
    ...tidyScene(withoutPose(scene)),
    assets: used.length > 0 ? Object.fromEntries(assets) : undefined,
  };
  const text = `${escapeBidi(stringify(document, { maxLength: 120 }))}\n`;
  checkLimit('fileBytes', text.length, TOO_LARGE);
  return text;
}

/** A scene file's content without its assets. */
export function tidyScene(scene: Scene): JsonObject {
  return tidy(shapeOf(sceneSchema), { ...scene, settings: constrainSettings(scene.settings) }) as JsonObject;
}

/** Leaves out defaults, and brings each number into its range, so that whatever is saved can be opened. */
export function tidy(shape: Shape, value: unknown): unknown {
  const { fields, items } = shape;
  if (typeof value === 'number') return nearestAllowed(shape, value);
  if (items && Array.isArray(value)) return value.slice(0, shape.maxItems).map((item) => tidy(items, item));
  if (!fields || !isObject(value)) return value;
  const kept: JsonObject = {};
  for (const [name, field] of fields) {
    const tidied = tidy(field, value[name]);
    if (!isDefault(tidied, field.default)) kept[name] = tidied;
  }
  return kept;
}

function isDefault(value: unknown, standard: unknown): boolean {
  if (Array.isArray(value) && Array.isArray(standard)) {
    return value.length === standard.length && value.every((item, index) => item === standard[index]);
  }
  return isObject(value) && isObject(standard) ? Object.keys(value).length === 0 : value === standard;
}

const SMALLEST_POSITIVE = 1e-6;

function nearestAllowed(shape: Shape, value: number): unknown {
  if (shape.enum) return shape.enum.includes(value) ? value : shape.default;
  const { minimum = -Infinity, exclusiveMinimum = -Infinity, maximum = Infinity } = shape;
  const number = Number.isNaN(value) ? Number(shape.default ?? 0) : value;
  const clamped = clamp(shape.type === 'integer' ? Math.round(number) : number, minimum, maximum);
  return clamped > exclusiveMinimum ? clamped : exclusiveMinimum + SMALLEST_POSITIVE;
}
