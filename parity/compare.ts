import { transform } from 'esbuild';
import sharp from 'sharp';
import { exportGltf, type Renderer, type RgbaImage, type Scene } from '../engine/index.ts';
import { type Agreement, measureAgreement, type PicturePair, TOLERANCE } from './agreement.ts';
import type { Page } from './protocol.ts';
import type { RealEngine } from './realEngine.ts';

export const SIZE = { width: 320, height: 200 };

export interface Comparison extends Agreement {
  ours: PicturePair;
  theirs: PicturePair;
}

/** Draws a scene here, and its two exports in the real engine, each with shadows on and off. */
export async function compare(engine: RealEngine, page: Page, renderer: Renderer, given: Scene): Promise<Comparison> {
  const scene = plainLight(given);
  const { code } = await transform(engine.exportCode(scene), { format: 'cjs' });
  const glb = Buffer.from((await exportGltf(scene)).content).toString('base64');
  const urls = await page.draw({
    glb,
    code,
    camera: scene.camera,
    ...SIZE,
    options: engine.pageOptions?.(scene) ?? {},
  });
  const [on, off] = await Promise.all(urls.map(decodeDataUrl));
  const theirs = { on, off };

  const draw = async (drawn: Scene): Promise<RgbaImage> => {
    const { warnings } = await renderer.settle(drawn, SIZE);
    if (warnings.length > 0) throw new Error(warnings.join('\n'));
    return renderer.readPicture();
  };
  const entities = scene.entities.map((entity) => ({ ...entity, receiveShadows: false }));
  const ours = { on: await draw(scene), off: await draw({ ...scene, entities }) };
  return { ...measureAgreement(ours, theirs), ours, theirs };
}

/** Leaves only direct light in the picture, so that the ratio of two pictures is a visibility. */
function plainLight(scene: Scene): Scene {
  const plain = { toneMapping: 'none', antialias: false, ambient: [0, 0, 0], background: [0, 0, 0] } satisfies Partial<
    Scene['settings']
  >;
  return { ...scene, settings: { ...scene.settings, ...plain }, fog: { ...scene.fog, enabled: false } };
}

async function decodeDataUrl(url: string): Promise<RgbaImage> {
  return {
    ...SIZE,
    data: await sharp(Buffer.from(url.split(',')[1], 'base64'))
      .ensureAlpha()
      .raw()
      .toBuffer(),
  };
}

/** Saves our picture, the real engine's and their difference side by side. Red is too light here, and blue too dark. */
export async function saveSheet({ ours, theirs, differences }: Comparison, file: string): Promise<void> {
  const { width, height } = SIZE;
  const marked = Uint8Array.from(
    [...differences].flatMap((difference) => {
      if (Math.abs(difference) > TOLERANCE) return difference > 0 ? [255, 40, 40, 255] : [40, 120, 255, 255];
      const grey = Number.isNaN(difference) ? 0 : 40 + (160 * Math.abs(difference)) / TOLERANCE;
      return [grey, grey, grey, 255];
    }),
  );
  const raw = { width, height, channels: 4 } as const;
  await sharp({ create: { width: width * 3, height, channels: 4, background: 'black' } })
    .composite(
      [ours.on.data, theirs.on.data, marked].map((data, i) => ({
        input: Buffer.from(data),
        raw,
        left: i * width,
        top: 0,
      })),
    )
    .toFile(file);
}
