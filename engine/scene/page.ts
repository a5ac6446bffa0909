import * as z from 'zod';
import { ENGINES, FAULT_CODES } from '../../link/protocol.ts';
import { id, wholeBetween } from './fields.ts';

const faultSchema = z.object({
  id,
  code: z.enum(FAULT_CODES),
  subject: id
    .nullable()
    .default(null)
    .describe('The id of the light or entity at fault, if it is not the whole scene.'),
  cured: z.boolean().default(false),
});

const side = wholeBetween(1, 65_536);

const pageSchema = z.object({
  url: z.string().default(''),
  engine: z.enum(ENGINES),
  version: z.string().default(''),
  fiber: z.boolean().default(false).describe('The scene is made by React Three Fiber.'),
  size: z.tuple([side, side]).describe('The picture that the page’s camera fills, in pixels.'),
  faults: z.array(faultSchema).default([]).describe('Faults that no other field of a scene can show.'),
  omitted: z.array(z.string()).default([]).describe('What could not be carried.'),
});

/** Set in a scene that was read from a running page. */
export const pageField = pageSchema.nullable().default(null);

export type CapturedPage = z.output<typeof pageSchema>;
export type CapturedFault = z.output<typeof faultSchema>;
