import * as z from 'zod';

/** Far beyond any real scene, and small enough that products of two coordinates stay finite in 32-bit floats. */
export const MAX_COORDINATE = 1e9;

export const between = (min: number, max: number): z.ZodNumber => z.number().min(min).max(max);
export const wholeBetween = (min: number, max: number): z.ZodNumber => between(min, max).int();

export const unit = between(0, 1);
export const coordinate = between(-MAX_COORDINATE, MAX_COORDINATE);
export const positive = z.number().positive().max(MAX_COORDINATE);
export const vec2 = z.tuple([coordinate, coordinate]);
export const vec3 = z.tuple([coordinate, coordinate, coordinate]);
export const rgb = z.tuple([unit, unit, unit]);
export const id = z.string().min(1);

/** The name that people see. Empty means that the id is shown. */
export const name = z.string().default('');

export function displayName(item: { id: string; name: string }): string {
  return item.name || item.id;
}
