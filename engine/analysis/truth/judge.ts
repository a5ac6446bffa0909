import { clamp } from '../../math/vectors.ts';
import { rulesOf } from '../../shadows/rules/registry.ts';
import type { Inspection, PixelRun, PixelRunner } from '../inspection.ts';
import { DETAIL_FLOATS } from '../pixelProgram.ts';
import { type Casters, uploadCasters } from './casters.ts';
import { judgeProgram } from './judgeShader.ts';
import { screenProgram } from './screenShader.ts';
import { undecidedLister } from './undecided.ts';
import { readVerdicts, type Verdict } from './verdicts.ts';

type PictureRun = Omit<PixelRun, 'words' | 'list'>;

/** The one judge that `check`, Truth, the probe and tuning all ask. */
export interface Judge extends Pick<Casters, 'triangles' | 'warnings'> {
  /** A word for every pixel. See `WORD`. */
  picture(run: PictureRun): Promise<Uint32Array>;
  /** The same for at most `batchSize` lights, left on the GPU until the next call. They share one round trip. */
  pictures(runs: PictureRun[]): Promise<GPUBuffer[]>;
  batchSize: number;
  /** For some pixels, given by their indices from the top left. One that the light cannot shadow gets null. */
  verdicts(lightId: string, pixels: number[]): Promise<(Verdict | null)[]>;
}

/** The most pictures that are held on the GPU at once, and the most pixels in them all. */
const BATCH = { pictures: 8, pixels: 2 ** 22 };

/** It serves later frames too, once the inspection has moved on to them, while they have the same entities and origin. */
export async function prepareJudge(inspection: Inspection): Promise<Judge> {
  const { bindings, triangles, warnings, cutOuts, castAs } = await uploadCasters(inspection);
  const [screen, examine] = [screenProgram, judgeProgram].map((program) =>
    inspection.runner(program(cutOuts), bindings),
  );
  const follow = (lightId: string): void => {
    const { scene } = inspection.drawn;
    const light = scene.lights.find(({ id }) => id === lightId);
    if (light) castAs(rulesOf(scene).casting(scene, light));
  };
  const pixelCount = inspection.columns * inspection.rows;
  const batchSize = clamp(Math.floor(BATCH.pixels / pixelCount), 1, BATCH.pictures);
  const listUndecided = undecidedLister(inspection, batchSize);
  const buffers: GPUBuffer[] = [];
  let details: GPUBuffer | undefined;

  const pictures: Judge['pictures'] = async (runs) => {
    for (const [index, { onProgress, ...run }] of runs.entries()) {
      buffers[index] ??= inspection.wordBuffer(pixelCount * 2);
      follow(run.lightId);
      await screen({ ...run, words: buffers[index], onProgress: (done) => onProgress?.(done / 2) });
    }
    const used = buffers.slice(0, runs.length);
    for (const [index, length] of (await listUndecided(used)).entries()) {
      if (length === 0) continue;
      const { onProgress, ...run } = runs[index];
      follow(run.lightId);
      await examine({
        ...run,
        words: used[index],
        list: { length },
        onProgress: (done) => onProgress?.((1 + done) / 2),
      });
    }
    return used;
  };

  return {
    triangles,
    warnings,
    batchSize,
    pictures,
    picture: async (run) => inspection.read((await pictures([run]))[0], pixelCount),
    async verdicts(lightId, pixels) {
      follow(lightId);
      const ask = async (program: PixelRunner, some: number[]): Promise<(Verdict | null | undefined)[]> => {
        if (some.length === 0) return [];
        const list = new Uint32Array(some.length * DETAIL_FLOATS);
        for (const [entry, pixel] of some.entries()) list[entry * DETAIL_FLOATS] = pixel;
        if (!details || details.size < list.byteLength) details = inspection.wordBuffer(list.length);
        inspection.device.queue.writeBuffer(details, 0, list);
        await program({ lightId, words: details, list: { length: some.length, details: true } });
        return readVerdicts(inspection.drawn, await inspection.read(details, list.length));
      };
      const screened = await ask(screen, pixels);
      const examined = await ask(
        examine,
        pixels.filter((_, index) => screened[index] === undefined),
      );
      return screened.map((verdict) => (verdict === undefined ? (examined.shift() ?? null) : verdict));
    },
  };
}
