import * as z from 'zod';
import { ENGINES, FAULT_CODES, type Reply, WAITING_REASONS } from '../../../link/protocol.ts';
import { InputError } from '../../scene/inputError.ts';
import { LIMITS } from '../limits.ts';

const MAX_TEXT = 2000;

const handle = z.int().min(0);
/** A page may name a thing with a number, or at great length. */
const text = z.coerce.string().transform((value) => value.slice(0, MAX_TEXT));
const flag = z.coerce.boolean();
const fields = z.record(z.string(), z.unknown());
const floats = z.instanceof(Float32Array);
const bytes = z.instanceof(Uint8Array);
const side = z.int().min(0).max(65_536);

const stageSchema = z.object({
  ...{ id: handle, engine: z.enum(ENGINES), version: text, fiber: flag, name: text },
  ...{ size: z.tuple([side, side]), lights: handle, shadowLights: handle },
});

const nodeSchema = z.object({
  ...{ handle, parent: handle, instance: flag, name: text, type: text, visible: flag },
  ...{ geometry: handle, materials: z.array(handle).max(LIMITS.materials), castShadows: flag, receiveShadows: flag },
});

const geometrySchema = z.object({
  ...{ handle, positions: floats, normals: floats.optional(), uv0: floats.optional(), uv1: floats.optional() },
  ...{ colors: floats.optional(), indices: z.instanceof(Uint32Array), parts: z.array(z.tuple([handle, handle])) },
});

const updateSchema = z
  .object({
    fresh: z.boolean(),
    page: z.object({ url: text, title: text, stage: handle, stages: z.array(stageSchema).max(1000) }).optional(),
    settings: fields.optional(),
    camera: z
      .object({ matrix: z.array(z.number().catch(0)).length(16), fields, aspect: z.number().positive().catch(1) })
      .optional(),
    lights: z.array(z.object({ handle, type: text, fields })).optional(),
    faults: z.array(z.object({ code: z.enum(FAULT_CODES), subject: handle, cured: flag })).optional(),
    omitted: z.array(text).max(1000).optional(),
    nodes: z.array(nodeSchema),
    moved: z.instanceof(Uint32Array),
    matrices: z.instanceof(Float64Array),
    geometries: z.array(geometrySchema),
    materials: z.array(z.object({ handle, fields, flipped: flag.optional(), unlit: flag.optional() })),
    images: z.array(z.object({ handle, name: text, bytes })),
    released: z.array(handle),
  })
  .refine(({ moved, matrices }) => matrices.length === 16 * moved.length, 'each moved node needs sixteen numbers');

/** Code is only ever shown, and is held to one line of names, numbers, brackets and plain words in quotes. */
const code = z.string().regex(/^[\w$.,:()[\]{}' +-]{1,600}$/, 'is not a name or a plain expression');
const argument = z.union([z.number(), z.boolean(), z.null(), z.object({ name: code })]);
const step = z.union([
  z.object({ path: code, args: z.array(argument).max(16) }),
  z.object({ path: code, value: argument }),
]);

const measurementSchema = z
  .object({ width: side, height: side, lights: z.array(z.object({ handle, visibility: bytes })), picture: bytes })
  .refine(
    ({ width, height, lights }) => lights.every(({ visibility }) => visibility.length === width * height),
    'each light needs a byte for every pixel',
  );

const replySchema = z.object({
  waiting: z.enum(WAITING_REASONS).optional(),
  error: text.optional(),
  earlier: updateSchema.optional(),
  update: updateSchema.optional(),
  written: z.array(z.array(step).nullable()).optional(),
  measurement: measurementSchema.optional(),
});

/** A page is untrusted input. Throws an `InputError` if its reply is malformed, or says that it could not be read. */
export function readReply(body: unknown): Reply {
  const { data, error } = replySchema.safeParse(body);
  if (!data) {
    const [{ path, message }] = error.issues;
    throw new InputError(
      `The page sent a reply that is not valid. ${z.core.toDotPath(path) || 'The reply'}: ${message}.`,
    );
  }
  if (data.error !== undefined) throw new InputError(`The page could not be read. ${data.error}`);
  return data;
}

export const WAITING_MESSAGES: Record<NonNullable<Reply['waiting']>, string> = {
  'no-engine':
    'The page has not started three.js, Babylon.js or PlayCanvas. One that runs in a worker, or that started before the link, cannot be seen.',
  'no-frame': 'The page has started an engine, but has not drawn a scene.',
  'no-lights': 'The page has drawn no scene with a directional, spot or point light.',
};
