import { boundsCentre, isEmptyBounds } from '../../math/bounds.ts';
import { add, clamp, dot, normalized, RADIANS, scaled, subtract, type Vec3 } from '../../math/vectors.ts';
import { SceneGraph } from '../graph.ts';
import { attachLight, poseScene } from '../pose.ts';
import type { Light, Scene } from '../schema.ts';
import type { Day, RestValue } from './schema.ts';

const AXIAL_TILT = 23.44;

/** In radians, by Cooper's formula. */
const declination = (date: number): number => AXIAL_TILT * RADIANS * Math.sin((2 * Math.PI * (284 + date)) / 365);

/** The unit vector toward the sun at a solar hour. */
export function towardSun({ latitude, date, north }: Day, hour: number): Vec3 {
  const [tilt, place, angle] = [declination(date), latitude * RADIANS, (hour - 12) * 15 * RADIANS];
  const eastward = -Math.cos(tilt) * Math.sin(angle);
  const northward = Math.cos(place) * Math.sin(tilt) - Math.sin(place) * Math.cos(tilt) * Math.cos(angle);
  const upward = Math.sin(place) * Math.sin(tilt) + Math.cos(place) * Math.cos(tilt) * Math.cos(angle);
  const [sin, cos] = [Math.sin(north * RADIANS), Math.cos(north * RADIANS)];
  return [eastward * cos - northward * sin, upward, -eastward * sin - northward * cos];
}

/** The hours of sunrise and sunset. Both are 12 in a polar night, and they are 0 and 24 under a midnight sun. */
export function daylightHours({ latitude, date }: Day): [sunrise: number, sunset: number] {
  const half = Math.acos(clamp(-Math.tan(latitude * RADIANS) * Math.tan(declination(date)), -1, 1)) / RADIANS / 15;
  return [12 - half, 12 + half];
}

/** The light that a day sweeps, if the scene has one. */
export function sunOf({ lights, animation: { day, rest = [] } }: Scene): Light | undefined {
  const suns = lights.filter(({ type }) => type === 'directional');
  const isOn = ({ id, enabled }: Light): boolean =>
    !!(rest.find(({ property, target }) => property === 'enabled' && target === id)?.value[0] ?? enabled);
  return suns.find(({ id }) => id === day.light) ?? suns.find(isOn) ?? suns.at(0);
}

/** The quarter of an hour of daylight at which the sun stands nearest to where it was aimed from. */
export function nearestHour(scene: Scene): number {
  const sun = poseScene(scene).lights.find(({ id }) => id === sunOf(scene)?.id);
  let [nearest, least] = [12, Infinity];
  for (let hour = 0; sun && hour < 24; hour += 0.25) {
    const toward = towardSun(scene.animation.day, hour);
    if (toward[1] > 0 && dot(toward, sun.direction) < least) [nearest, least] = [hour, dot(toward, sun.direction)];
  }
  return nearest;
}

/** Some engines start a sun's map at its position. So it circles the point of its own axis that is nearest the casters. */
export function findOrbit(scene: Scene, sun: Light): NonNullable<Day['orbit']> {
  const { position, direction } = poseScene(scene).lights[scene.lights.indexOf(sun)];
  const casters = new SceneGraph(scene).meshBounds(undefined, ({ castShadows }) => castShadows);
  const middle: Vec3 = isEmptyBounds(casters) ? [0, 0, 0] : boundsCentre(casters);
  const axis = normalized(direction);
  const radius = Math.max(dot(subtract(middle, position), axis), 0);
  return { centre: add(position, scaled(axis, radius)), radius };
}

/** The fields that the day writes, with their values. The sun is switched off while it is below the horizon. */
export function sunFields(scene: Scene, day: Day): RestValue[] {
  if (day.hour === null || !day.orbit) return [];
  const sun = sunOf(scene);
  if (!sun) return [];
  const toward = towardSun(day, day.hour);
  const inWorld = {
    ...sun,
    parent: null,
    position: add(day.orbit.centre, scaled(toward, day.orbit.radius)),
    direction: scaled(toward, -1),
  };
  const { position, direction } = attachLight(scene, inWorld, sun.parent);
  const field = { kind: 'light', target: sun.id } as const;
  return [
    { ...field, property: 'position', value: position },
    { ...field, property: 'direction', value: direction },
    ...(toward[1] < -1e-9 ? [{ ...field, property: 'enabled' as const, value: [0] }] : []),
  ];
}
