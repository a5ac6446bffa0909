import type { ReactNode } from 'react';
import { MathUtils, Ray, Vector3 } from 'three';
import { useShallow } from 'zustand/shallow';
import { type Light, poseScene, type Vec3 } from '../../../engine/index.ts';
import { getScene, useScene } from '../../editor/document.ts';
import { lightColor } from '../../editor/lightColors.ts';
import { pickEntity } from '../../editor/picking.ts';
import { idsOf, useSelection } from '../../editor/selection.ts';
import { lightOrientation } from '../../editor/transform.ts';
import { useViewCamera } from '../../editor/view.ts';
import { lensFor, towardLens } from '../camera/lens.ts';
import { Lines } from './Lines.tsx';

const SEGMENTS = 48;
/** In a scene with more lights than this, only the selected ones show their shapes. */
const MAX_LIGHT_SHAPES = 16;
/** The length of an unselected light's shape, as a share of its distance from the camera. */
const HINT_LENGTH = 0.06;

// The shapes below are drawn about the origin, with the light travelling along -Y.

const around = (turns: number, radius: number, y: number): Vec3 => [
  radius * Math.cos(turns * 2 * Math.PI),
  y,
  radius * Math.sin(turns * 2 * Math.PI),
];

function ring(radius: number, y: number): Vec3[] {
  return Array.from({ length: SEGMENTS * 2 }, (_, i) => around(Math.ceil(i / 2) / SEGMENTS, radius, y));
}

function cone(degrees: number, length: number, ribs: number): Vec3[] {
  const radius = length * Math.sin(MathUtils.degToRad(degrees));
  const y = -length * Math.cos(MathUtils.degToRad(degrees));
  const spokes = Array.from({ length: ribs }, (_, i): Vec3[] => [[0, 0, 0], around(i / ribs, radius, y)]);
  return [...ring(radius, y), ...spokes.flat()];
}

function arrow(length: number): Vec3[] {
  const tip: Vec3 = [0, -length, 0];
  const barbs = [0, 1, 2, 3].flatMap((i) => [tip, around(i / 4, length * 0.06, -length * 0.82)]);
  return [[0, 0, 0], tip, ...barbs];
}

function sphere(radius: number): Vec3[] {
  const level = ring(radius, 0);
  return [...level, ...level.map(([x, , z]): Vec3 => [x, z, 0]), ...level.map(([x, , z]): Vec3 => [0, x, z])];
}

/** How far a spot's axis goes before it meets a surface. A cone drawn further would seem to lie on that surface. */
function throwOf({ position, direction, range }: Light): number {
  const axis = new Ray(new Vector3(...position), new Vector3(...direction).normalize());
  return Math.min(pickEntity(getScene(), axis)?.distance ?? range, range);
}

function aim(light: Light, selected: boolean, hintLength: number): Vec3[] {
  const { type, range, innerAngle, outerAngle } = light;
  if (type === 'directional') return arrow(hintLength * (selected ? 3 : 1.5));
  if (type === 'point') return [];
  if (!selected) return cone(outerAngle, Math.min(hintLength, range), 4);
  const length = Math.min(Math.max(throwOf(light), hintLength), range);
  return [...cone(outerAngle, length, 8), ...cone(innerAngle, length, 0)];
}

function reach({ type, range, outerAngle }: Light): Vec3[] {
  return type === 'point' ? sphere(range) : cone(outerAngle, range, 4);
}

/** Each light's aim, and a selected light's whole reach. */
export function LightShapes(): ReactNode {
  const lights = useScene((scene) => poseScene(scene).lights);
  const selectedIds = new Set(useSelection(useShallow(({ items }) => idsOf(items, 'light'))));
  const hinted = lights.length <= MAX_LIGHT_SHAPES;
  const shown = lights.filter(({ id, enabled }) => selectedIds.has(id) || (enabled && hinted));
  return shown.length > 0 && <Shapes lights={shown} selectedIds={selectedIds} />;
}

function Shapes({ lights, selectedIds }: { lights: Light[]; selectedIds: ReadonlySet<string> }): ReactNode {
  const lens = lensFor(useViewCamera(), 1);
  return lights.map((light) => {
    const selected = selectedIds.has(light.id);
    const position = new Vector3(...light.position);
    const color = lightColor(light.id);
    const points = aim(light, selected, towardLens(lens, position).length() * HINT_LENGTH);
    return (
      <group
        key={light.id}
        position={position}
        quaternion={light.type === 'point' ? [0, 0, 0, 1] : lightOrientation(light)}
      >
        <Lines points={points} color={color} opacity={selected ? 0.9 : 0.55} />
        {selected && light.type !== 'directional' && <Lines points={reach(light)} color={color} opacity={0.3} />}
      </group>
    );
  });
}
