import type { Property } from '@gltf-transform/core';
import * as z from 'zod';
import { positive } from '../../../scene/fields.ts';
import { InputError } from '../../../scene/inputError.ts';
import { sceneSchema } from '../../../scene/schema.ts';
import { conform } from '../../json/conform.ts';
import { isObject } from '../../json/read.ts';
import type { ModelBuilder } from '../builder.ts';

const { shape } = sceneSchema;
/** A light's or camera's place in its list, which the order of nodes loses once they have parents. */
const order = z.number().optional();

/** What our own glTF export keeps in `extras.shadowscope`, by the kind of thing that holds it. */
export const EXTRAS = {
  scene: sceneSchema.pick({ settings: true, fog: true, notes: true }).extend({ omitted: z.unknown().optional() }),
  // The id is for exported code, which finds a mesh by it. An import makes its own.
  entity: shape.entities
    .unwrap()
    .element.pick({ id: true, castShadows: true, receiveShadows: true })
    .partial({ id: true }),
  light: shape.lights.unwrap().element.pick({ shadows: true, cookie: true, cookieTransform: true }).extend({ order }),
  camera: shape.camera
    .unwrap()
    .pick({ shadows: true })
    .extend({ targetDistance: positive.default(1), order }),
};

/** Undefined if there are none, or, with a warning, if they hold a value that a scene may not. */
export function readExtras<Schema extends z.ZodType>(
  schema: Schema,
  owner: Property,
  builder: ModelBuilder,
): z.output<Schema> | undefined {
  const extras: unknown = owner.getExtras();
  if (!isObject(extras) || extras.shadowscope === undefined) return undefined;
  const where = `extras.shadowscope of "${owner.getName()}"`;
  const warnings: string[] = [];
  try {
    return conform(schema, extras.shadowscope, warnings, 'It');
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    builder.warn(`Left out ${where}: ${error.message.replaceAll('\n', ' ')}`);
    return undefined;
  } finally {
    for (const warning of warnings) builder.warn(`In ${where}: ${warning}`);
  }
}
