import { rulesOf } from '../../shadows/rules/registry.ts';
import type { Inspection, PixelRun, PixelRunner } from '../inspection.ts';
import { type Casters, uploadCasters } from './casters.ts';
import { judgeProgram } from './judgeShader.ts';
import { UNDECIDED, WORD } from './marks.ts';
import { screenProgram } from './screenShader.ts';
import { readVerdicts, type Verdict } from './verdicts.ts';

/** The one judge that `check`, Truth, the probe and tuning all ask. */
export interface Judge extends Pick<Casters, 'triangles' | 'warnings'> {
  /** A word for every pixel. See `WORD`. */
  picture(run: PixelRun): Promise<Uint32Array>;
  /** For some pixels, given by their indices from the top left. One that the light cannot shadow gets null. */
  verdicts(lightId: string, pixels: number[]): Promise<(Verdict | null)[]>;
}

/** `casters` may be those of an earlier frame that had the same entities and origin. */
export async function prepareJudge(inspection: Inspection, casters?: Casters): Promise<Judge> {
  const { bindings, triangles, warnings, cutOuts, castAs } = casters ?? (await uploadCasters(inspection));
  const [screen, examine] = [screenProgram, judgeProgram].map((program) =>
    inspection.runner(program(cutOuts), bindings),
  );
  const follow = (lightId: string): void => {
    const { scene } = inspection.drawn;
    const light = scene.lights.find(({ id }) => id === lightId);
    if (light) castAs(rulesOf(scene).casting(scene, light));
  };

  return {
    triangles,
    warnings,
    async picture({ onProgress, ...run }) {
      follow(run.lightId);
      const words = await screen({ ...run, onProgress: (done) => onProgress?.(done / 2) });
      const pixels: number[] = [];
      for (let pixel = 0; pixel < words.length; pixel++)
        if ((words[pixel] & WORD.mark) === UNDECIDED) pixels.push(pixel);
      if (pixels.length === 0) return words;
      const judged = await examine({ ...run, pixels, onProgress: (done) => onProgress?.((1 + done) / 2) });
      for (const [entry, pixel] of pixels.entries()) words[pixel] = judged[entry];
      return words;
    },
    async verdicts(lightId, pixels) {
      follow(lightId);
      const ask = async (program: PixelRunner, some: number[]): Promise<(Verdict | null | undefined)[]> =>
        some.length > 0 ? readVerdicts(inspection.drawn, await program({ lightId, pixels: some, details: true })) : [];
      const screened = await ask(screen, pixels);
      const examined = await ask(
        examine,
        pixels.filter((_, index) => screened[index] === undefined),
      );
      return screened.map((verdict) => (verdict === undefined ? (examined.shift() ?? null) : verdict));
    },
  };
}
