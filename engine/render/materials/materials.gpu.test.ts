import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { testGpu } from '../../testing/gpu.ts';
import { expectLinear, pixelRay, rgbAt, rgbOf, toLinear } from '../../testing/pixels.ts';
import { arrival } from '../../testing/reference.ts';
import { addImage, FLOOR, OVERHEAD, plainScene, SUN } from '../../testing/scenes.ts';

const { draw } = await testGpu();
const CENTRE = { x: 48, y: 48 };
const WHITE = { ...FLOOR, material: { color: [1, 1, 1] } };

/** The middle pixel of a floor of this material, seen from above. */
async function middleOf(material, more = {}) {
  return rgbAt(await draw(plainScene({ camera: OVERHEAD, entities: [{ ...FLOOR, material }], ...more })), CENTRE);
}

/** Appendix B of the glTF specification, times N·L. */
function gltfShading({ color, metallic, roughness }, n, l, v) {
  const h = l.clone().add(v).normalize();
  const a2 = roughness ** 4;
  const distribution = a2 / (Math.PI * (n.dot(h) ** 2 * (a2 - 1) + 1) ** 2);
  const masking = (cosine) => 1 / (cosine + Math.sqrt(a2 + (1 - a2) * cosine ** 2));
  const specular = distribution * masking(n.dot(l)) * masking(n.dot(v));
  const fresnel = (f0) => f0 + (1 - f0) * (1 - v.dot(h)) ** 5;
  return color.map((albedo) => {
    const dielectric = ((1 - fresnel(0.04)) * albedo) / Math.PI + fresnel(0.04) * specular;
    return ((1 - metallic) * dielectric + metallic * fresnel(albedo) * specular) * n.dot(l);
  });
}

describe('Classic', () => {
  test('a white matte surface that faces a light of intensity π has value 1, and half that light gives a half', async () => {
    expectLinear(await middleOf(WHITE.material), 1);
    expectLinear(await middleOf(WHITE.material, { lights: [{ ...SUN, intensity: Math.PI / 2 }] }), 0.5);
  });

  test('eight layers multiply, add and blend in order', async () => {
    const assets = {};
    const texels = [
      ['multiply', [255, 200, 150]],
      ['add', [0, 60, 90]],
      ['alpha', [40, 180, 220, 102]],
      ['multiply', [230, 230, 255]],
      ['add', [70, 0, 0]],
      ['multiply', [255, 240, 200]],
      ['alpha', [255, 255, 255, 51]],
      ['multiply', [200, 255, 230]],
    ];
    const wanted = texels.reduce(
      (below, [blend, texel]) =>
        below.map((value, i) => {
          const [over, alpha] = [toLinear(texel[i]), (texel[3] ?? 255) / 255];
          return { multiply: value * over, add: value + over, alpha: value + (over - value) * alpha }[blend];
        }),
      [0.6, 0.6, 0.6],
    );
    const layers = texels.map(([blend, texel]) => ({ blend, image: addImage(assets, [[texel]]) }));
    expectLinear(await middleOf({ color: [0.6, 0.6, 0.6], layers }, { assets }), wanted);
  });

  test('transparent surfaces blend from the back, whatever their order in the scene', async () => {
    const pane = (id, y, emission) => ({
      ...{ ...FLOOR, id, position: [0, y, 0] },
      material: { emission, alphaMode: 'blend', opacity: 0.5 },
    });
    const entities = [
      pane('top', 2, [1, 0, 0]),
      pane('middle', 1, [0, 1, 0]),
      { ...FLOOR, material: { emission: [0, 0, 1] } },
    ];
    expectLinear(await middleOf({}, { lights: [], entities }), [0.5, 0.25, 0.25]);
  });

  test('a plane shows its back only if it is two-sided', async () => {
    const back = (twoSided) =>
      middleOf({}, { entities: [{ ...FLOOR, rotation: [180, 0, 0], material: { twoSided } }] });
    expectLinear(await back(false), 0);
    expectLinear(await back(true), 0.8);
  });
});

describe('Standard', () => {
  const direction = [0.3, -1, 0.5];
  const toLight = new Vector3(...direction).normalize().negate();
  const camera = { position: [2, 6, 5], target: [0, 0, 0], fov: 50, near: 0.1, far: 100 };
  const toEye = pixelRay(camera, { width: 96, height: 96 }, CENTRE.x, CENTRE.y).direction.negate();
  const lights = [{ ...SUN, direction, intensity: 1 }];

  test.each([
    [0, 0.5],
    [1, 0.6],
    [0.4, 0.3],
  ])('follows glTF at metallic %s and roughness %s', async (metallic, roughness) => {
    const material = { type: 'standard', color: [0.9, 0.5, 0.2], metallic, roughness };
    const wanted = gltfShading(material, new Vector3(0, 1, 0), toLight, toEye);
    expectLinear(await middleOf(material, { camera, lights }), wanted);
  });

  test('reads its five maps, with colours in sRGB and the rest linear', async () => {
    const assets = {};
    const texels = {
      baseColor: [220, 160, 90],
      metallicRoughness: [0, 153, 102],
      normal: [90, 170, 240],
      occlusion: [128, 0, 0],
      emissive: [0, 60, 120],
    };
    const maps = Object.fromEntries(
      Object.entries(texels).map(([name, texel]) => [name, { image: addImage(assets, [[texel]]) }]),
    );
    // On the floor, u runs along +X and the top of the image is toward −Z.
    const [x, y, z] = texels.normal.map((byte) => (byte / 255) * 2 - 1);
    const color = texels.baseColor.map(toLinear);
    const direct = gltfShading(
      { color, metallic: 0.4, roughness: 0.6 },
      new Vector3(x, z, -y).normalize(),
      toLight,
      toEye,
    );
    const wanted = direct.map((value, i) => value + color[i] * 0.2 * (128 / 255) + toLinear(texels.emissive[i]));
    const material = { type: 'standard', color: [1, 1, 1], emission: [1, 1, 1], metallic: 1, roughness: 1, maps };
    expectLinear(await middleOf(material, { camera, lights, assets, settings: { ambient: [0.2, 0.2, 0.2] } }), wanted);
  });
});

describe('cookies', () => {
  const assets = {};
  const [RED, GREEN, BLUE, GREY] = [
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
    [128, 128, 128],
  ];
  const cookie = addImage(
    assets,
    [
      [RED, GREEN],
      [BLUE, GREY],
    ],
    32,
  );

  /** Checks the cookie's colour at points of a white floor. */
  async function expectCookie(light, cases) {
    const scene = plainScene({ camera: OVERHEAD, assets, lights: [{ ...light, cookie }], entities: [WHITE] });
    const picture = await draw(scene);
    for (const [x, z, texel] of cases) {
      const { toLight, falloff } = arrival(scene.lights[0], new Vector3(x, 0, z));
      const white = (light.intensity * falloff * toLight.y) / Math.PI;
      expectLinear(
        rgbOf(picture, scene, [x, 0, z]),
        texel.map((byte) => toLinear(byte) * white),
        3,
      );
    }
  }
  const spot = { id: 'spot', type: 'spot', position: [0, 5, 0], intensity: 60, innerAngle: 38, outerAngle: 40 };

  test('a spot’s spans its cone, and stays when the light has no map', async () => {
    const quarters = [
      [-2, -2, RED],
      [2, -2, GREEN],
      [-2, 2, BLUE],
      [2, 2, GREY],
    ];
    await expectCookie(spot, quarters);
    await expectCookie({ ...spot, shadows: { enabled: false } }, quarters);
  });

  test('it turns anticlockwise', () =>
    expectCookie({ ...spot, cookieTransform: { rotation: 90 } }, [
      [-2, -2, GREEN],
      [-2, 2, RED],
    ]));

  test('a sun’s tiles at its size in metres', () =>
    expectCookie({ ...SUN, cookieTransform: { tileSize: 4 } }, [
      [-1, -1, RED],
      [1, -1, GREEN],
      [3, -1, RED],
      [3, 1, BLUE],
      [-3, -3, GREY],
    ]));

  test('a point light’s is equirectangular, with its direction at the bottom', async () => {
    const point = { id: 'point', type: 'point', position: [0, 3, 0], intensity: 30 };
    await expectCookie(point, [
      [-2, 0, BLUE],
      [2, 0, GREY],
    ]);
    await expectCookie({ ...point, direction: [0, 1, 0] }, [
      [-2, 0, RED],
      [2, 0, GREEN],
    ]);
  });
});

test('Original mode interpolates light from the vertices, with no shadow, cookie or Standard', async () => {
  const lamp = { id: 'lamp', type: 'point', position: [0, 2, 0], intensity: 40, cookie: 'builtin:stained-glass' };
  const scene = plainScene({
    settings: { mode: 'original' },
    camera: OVERHEAD,
    lights: [lamp],
    entities: [
      { ...FLOOR, scale: [6, 1, 6], material: { type: 'standard', color: [1, 1, 1], metallic: 1 } },
      { id: 'lid', mesh: 'box', position: [0, 1.8, 0], scale: [0.5, 0.1, 0.5] },
    ],
  });
  // All four corners are lit alike, so the whole floor is, though its middle is far nearer the lamp.
  const { toLight, falloff } = arrival(scene.lights[0], new Vector3(3, 0, 3));
  const picture = await draw(scene);
  for (const x of [0.6, 2.5]) expectLinear(rgbOf(picture, scene, [x, 0, 0]), (40 * falloff * toLight.y) / Math.PI);
  expect(picture.report.ledger.maps).toEqual([]);
});
