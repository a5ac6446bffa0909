import * as z from 'zod';
import type { CameraState, Fields, Handle, MaterialState } from '../../../link/protocol.ts';
import { add, normalized, rollOf, scaled, type Vec3 } from '../../math/vectors.ts';
import { cameraBasis } from '../../scene/camera.ts';
import { InputError } from '../../scene/inputError.ts';
import { classicLayers, type Material, materialSchema } from '../../scene/material.ts';
import { type Camera, type Light, type Settings, sceneSchema } from '../../scene/schema.ts';
import { isObject } from '../json/read.ts';
import { shapeOf } from '../json/shape.ts';
import { tidy } from '../scene/serialize.ts';

// The fields that a page sends, as the parts of a scene.

/** The asset that an image's handle stands for, if it could be read. */
export type FindImage = (handle: Handle) => string | undefined;

const { settings: settingsSchema, camera: cameraSchema, lights } = sceneSchema.shape;
const lightSchema = lights.unwrap().element;

/** An engine allows values that a scene file does not. Each becomes the nearest that it does, with a note. */
function fitted<Output>(schema: z.ZodType<Output>, fields: Fields, subject: string, notes?: Set<string>): Output {
  const asSent = schema.safeParse(fields);
  if (asSent.success) return asSent.data;
  const result = schema.safeParse(tidy(shapeOf(schema), fields));
  const [{ path, message }] = (result.error ?? asSent.error).issues;
  const field = `${z.core.toDotPath(path)} of ${subject}`;
  if (!result.success) throw new InputError(`The page sent a value that is not valid for ${field}: ${message}.`);
  notes?.add(`The ${field}, which is out of range. The nearest value stands in.`);
  return result.data;
}

export const toSettings = (fields: Fields, notes: Set<string>): Settings =>
  fitted(settingsSchema, fields, 'the settings', notes);

export function toLight(id: string, fields: Fields, findImage: FindImage, notes: Set<string>): Light {
  const cookie = findImage(Number(fields.cookie)) ?? null;
  const light = fitted(lightSchema, { ...fields, id, parent: null, cookie }, `the light ${fields.name || id}`, notes);
  const direction = normalized(light.direction).map((part) => Number(part.toPrecision(12)) + 0) as Vec3;
  return { ...light, direction, innerAngle: Math.min(light.innerAngle, light.outerAngle) };
}

export function toMaterial({ fields, unlit }: MaterialState, findImage: FindImage): Material {
  const resolved = (use: unknown): Fields[] => {
    const image = isObject(use) && findImage(Number(use.image));
    return image ? [{ ...use, image }] : [];
  };
  const layers = Array.isArray(fields.layers) ? fields.layers.flatMap(resolved) : [];
  const maps = Object.entries(isObject(fields.maps) ? fields.maps : {}).map(([name, use]) => [name, resolved(use)[0]]);
  const type = fields.type === 'standard' ? 'standard' : 'classic';
  const material = fitted(materialSchema, { ...fields, type, layers, maps: Object.fromEntries(maps) }, 'a material');
  if (!unlit) return material;
  const glowing = { ...material, color: [0, 0, 0] as Vec3, emission: material.color, emissionStrength: 1 };
  const [layer, ...others] = classicLayers(material);
  if (!layer || others.length > 0) return glowing;
  const { blend, gain, ...use } = layer;
  return {
    ...glowing,
    type: 'standard',
    roughness: 1,
    layers: [],
    maps: { ...material.maps, baseColor: use, emissive: use },
  };
}

/** `distance` is how far ahead its target is, which only the editor's orbit needs. */
export function toCamera({ matrix, fields }: CameraState, distance: number, notes: Set<string>): Camera {
  const column = (index: number): Vec3 => matrix.slice(4 * index, 4 * index + 3) as Vec3;
  const position = column(3);
  const target = add(position, scaled(normalized(column(2), [0, 0, 1]), -distance));
  const camera = fitted(cameraSchema, { ...fields, position, target, parent: null }, 'the camera', notes);
  return { ...camera, roll: Number(rollOf(cameraBasis(camera), column(1)).toFixed(4)) + 0 };
}
