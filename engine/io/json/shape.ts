import * as z from 'zod';
import { isObject } from './read.ts';
import { listChoices } from './wording.ts';

/** A zod schema as plain data, from its JSON Schema. It serves messages and saving; only zod decides what is valid. */
export interface Shape {
  type?: 'object' | 'array' | 'string' | 'number' | 'integer' | 'boolean' | 'null';
  nullable: boolean;
  default?: unknown;
  enum?: unknown[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  minLength?: number;
  /** An object's fields, unless it is a record of `items`. */
  fields?: Map<string, Shape>;
  required?: string[];
  items?: Shape;
  /** Set for a tuple, whose items are all alike. */
  length?: number;
  maxItems?: number;
}

type JsonSchema = z.core.JSONSchema.JSONSchema;

const shapes = new WeakMap<z.core.$ZodType, Shape>();

export function shapeOf(schema: z.core.$ZodType): Shape {
  const shape = shapes.get(schema) ?? fromJsonSchema(z.toJSONSchema(schema, { io: 'input' }));
  shapes.set(schema, shape);
  return shape;
}

function fromJsonSchema(outer: JsonSchema): Shape {
  const node: JsonSchema = { ...outer, ...outer.anyOf?.[0] };
  const items = node.prefixItems?.[0] ?? node.items ?? node.additionalProperties;
  const fields = Object.entries(node.properties ?? {}) as [string, JsonSchema][];
  const [type, orNull] = [node.type].flat();
  return {
    ...(node as Partial<Shape>),
    type,
    nullable: !!outer.anyOf || !!orNull,
    enum: node.const === undefined ? node.enum : [node.const],
    fields: node.properties && new Map(fields.map(([name, field]) => [name, fromJsonSchema(field)])),
    items: isObject(items) ? fromJsonSchema(items) : undefined,
    length: node.prefixItems?.length,
  };
}

/** What a shape allows, in words that follow "must be". */
export function describeShape(shape: Shape): string {
  return `${describeType(shape)}${shape.nullable ? ', or null' : ''}`;
}

function describeType(shape: Shape): string {
  if (shape.enum) return listChoices(shape.enum);
  switch (shape.type) {
    case 'array':
      if (shape.length && shape.items) return `a list of ${shape.length} numbers${describeRange(shape.items)}`;
      return shape.maxItems ? `a list of at most ${shape.maxItems}` : 'a list in [ ]';
    case 'string':
      return shape.minLength ? 'text that is not empty' : 'text';
    case 'number':
      return `a number${describeRange(shape)}`;
    case 'integer':
      return `a whole number${describeRange(shape)}`;
    case 'boolean':
      return 'true or false';
    default:
      return 'an object in { }';
  }
}

function describeRange({ minimum, exclusiveMinimum, maximum }: Shape): string {
  if (maximum === undefined) return '';
  const show = (value = 0): string => (Math.abs(value) < 1e6 ? `${value}` : value.toExponential().replace('+', ''));
  return exclusiveMinimum === undefined
    ? ` from ${show(minimum)} to ${show(maximum)}`
    : ` above ${show(exclusiveMinimum)} and at most ${show(maximum)}`;
}
