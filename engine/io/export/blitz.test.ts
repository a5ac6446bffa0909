import { Euler, MathUtils, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { assetReference } from '../../scene/assets.ts';
import { encodeMesh } from '../../scene/mesh.ts';
import { createScene } from '../../scene/schema.ts';
import { fullScene, hostileScene } from '../testing/scenes.ts';
import { exportBlitz } from './blitz.ts';

const linesOf = (scene) => exportBlitz(scene).content.split('\r\n');
const argumentsOf = (lines, start) =>
  lines
    .find((line) => line.startsWith(start))
    .slice(start.length)
    .split(',')
    .map(Number);
const near = (values) => values.map((value) => expect.closeTo(value, 4));

/** As Blitz turns a vector: roll about Z, pitch about X (down is positive), then yaw about Y (left is positive). */
function blitzTurn([x, y, z], angles) {
  const [pitch, yaw, roll] = angles.map(MathUtils.degToRad);
  [x, y] = [x * Math.cos(roll) - y * Math.sin(roll), x * Math.sin(roll) + y * Math.cos(roll)];
  [y, z] = [y * Math.cos(pitch) - z * Math.sin(pitch), y * Math.sin(pitch) + z * Math.cos(pitch)];
  return [x * Math.cos(yaw) - z * Math.sin(yaw), y, x * Math.sin(yaw) + z * Math.cos(yaw)];
}

test('lights and the camera are placed in left-handed space', () => {
  const lines = linesOf(fullScene());
  expect(lines).toEqual(
    expect.arrayContaining([
      'ShadowLightLimit 2 ; Extended mode only',
      'light(0) = CreateLight(1)',
      'light(1) = CreateLight(3)',
      'light(2) = CreateLight(2)',
      'PositionEntity light(1), 1, 4, -2',
      'LightColor light(1), 255, 127.5, 63.75',
      'LightConeAngles light(1), 40, 70',
      '; LightShadows: on, priority 1, strength 1, tint 0, 0, 51',
      'PositionEntity camera, 4, 3, -6',
      'entity(2) = CreateCube(entity(1))',
      'ScaleMesh entity(2), 0.5, 0.5, 0.5',
    ]),
  );
  expect(blitzTurn([0, 0, 1], argumentsOf(lines, 'RotateEntity light(0),'))).toEqual(near([1 / 3, -2 / 3, 2 / 3]));
  expect(argumentsOf(lines, 'LightColor light(0),')[0]).toBeCloseTo((255 * 2) / Math.PI, 3);
  const horizontal = Math.atan((16 / 9) * Math.tan(MathUtils.degToRad(20)));
  expect(argumentsOf(lines, 'CameraZoom camera,')).toEqual(near([1 / Math.tan(horizontal)]));
  expect(lines.filter((line) => /LightShadows|DrawRenderStats/.test(line) && !/^\s*;/.test(line))).toEqual([]);
});

test('exposure is folded into the lights, as Blitz3D has none', () => {
  const lit = (scale) =>
    linesOf(
      createScene({
        settings: { exposure: 1 / scale },
        lights: ['directional', 'spot'].map((type) => ({ id: type, type, intensity: Math.PI * scale })),
      }),
    ).filter((line) => /^Light(Color|Range)/.test(line));
  expect(lit(2048)).toEqual(lit(1));
  expect(lit(2048)[0]).toBe('LightColor light(0), 255, 255, 255');
});

test('an entity turns as its mirror image', () => {
  const rotation = [20, -50, 110];
  const angles = argumentsOf(linesOf(createScene({ entities: [{ id: 'a', rotation }] })), 'RotateEntity entity(0),');
  const { x, y, z } = new Vector3(1, 2, 3).applyEuler(new Euler(...rotation.map(MathUtils.degToRad)));
  expect(blitzTurn([1, 2, -3], angles)).toEqual(near([x, y, -z]));
});

test('a parent is made before its child, and numbers have no exponent', () => {
  const entities = [{ id: 'child', parent: 'top', position: [1e-7, 1e9, 0] }, { id: 'top' }];
  const lines = linesOf(createScene({ entities, lights: [{ id: 'a', type: 'directional', intensity: 1e18 }] }));
  expect(lines.filter((line) => line.includes('CreatePivot'))).toEqual([
    'entity(1) = CreatePivot(0)',
    'entity(0) = CreatePivot(entity(1))',
  ]);
  expect(lines).toContain('PositionEntity entity(0), 0.0000001, 1000000000, 0');
  expect(lines.find((line) => line.startsWith('LightColor'))).toMatch(/, \d{20}\.0$/);
});

test('a mesh is mirrored and rewound', () => {
  const lines = linesOf(fullScene());
  expect(lines.slice(lines.indexOf('.mesh2') + 1, -1)).toEqual([
    'Data 1',
    'Data 3, 1',
    'Data 0, 0, 0, 0, 0, -1',
    'Data 0, 1, 0, 0, 0, -1',
    'Data 1, 0, 0, 0, 0, -1',
    'Data 0, 1, 2',
  ]);
});

function soup(triangles) {
  const positions = new Float32Array(triangles * 9);
  const bytes = encodeMesh({ positions, normals: positions, indices: new Uint32Array(triangles * 3).map((_, i) => i) });
  const mesh = assetReference(bytes);
  return createScene({ entities: [{ id: 'a', mesh }], assets: { [mesh]: { type: 'mesh', name: '', bytes } } });
}

test('a large mesh is split for 16-bit indices, and a huge one is said to be left out', () => {
  expect(linesOf(soup(30_000)).filter((line) => /^Data \d+, \d+$/.test(line))).toEqual([
    'Data 65535, 21845',
    'Data 24465, 8155',
  ]);
  const { content, omitted } = exportBlitz(soup(100_001));
  expect(content).toContain('CreatePivot');
  expect(omitted).toContainEqual(expect.stringContaining('Meshes past 100,000 triangles'));
});

test('names stay text', () => {
  const lines = linesOf(hostileScene()).filter((line) => line.includes('onerror'));
  expect(lines.map((line) => line.replace(/"[^"]*"/g, 'TEXT'))).toEqual([
    'NameEntity light(0), TEXT + Chr$(34) + TEXT',
    'NameEntity entity(0), TEXT + Chr$(34) + TEXT',
  ]);
});
