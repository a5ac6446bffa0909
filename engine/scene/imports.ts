import * as z from 'zod';
import { id } from './fields.ts';

const importSchema = z.object({
  file: z.string().default('').describe('The name of the model’s file.'),
  root: id.nullable().default(null).describe('The group that holds a model that was added to the scene.'),
  model: z.string().default('').describe('What its clips call their model.'),
  items: z
    .string()
    .default('')
    .describe('A line for each entity and light, with checksums of what the file said of it.'),
});

/** The models that a scene was made from, so that a changed file can be imported again. */
export const importsField = z.array(importSchema).default([]);

export type ImportRecord = z.output<typeof importSchema>;
