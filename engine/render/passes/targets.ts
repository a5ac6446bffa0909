import { prune } from '../../cache/prune.ts';
import { FOG_SCALE } from '../../shaders/post/fog.ts';
import { DEPTH_FORMAT, LIGHT_FORMAT, PICTURE_FORMAT } from '../device/layouts.ts';
import type { Services } from '../device/services.ts';

export interface Target {
  texture: GPUTexture;
  view: GPUTextureView;
}

export interface TargetNeeds {
  width: number;
  height: number;
  samples: number;
  fog: boolean;
  /** The material key of each mirror that gets a view. */
  mirrors: string[];
}

export interface FrameTargets {
  /** Linear light: where the scene is drawn, and with multisampling, where that is resolved to. */
  multisampled: Target | undefined;
  /** The main view's samples are stored, for a finishing step to resolve. Otherwise its render pass resolves them. */
  samplesKept: boolean;
  light: Target;
  depth: Target;
  /** With fog, these and `light` and `depth` outlive the frame. Unless the samples are kept, a part of the scene is drawn to `patch`, and copied to `light`. */
  fog: { marched: Target; blurred: Target; patch: Target | undefined } | undefined;
  mirrors: Map<string, GPUTextureView>;
  /** Finished and sRGB-encoded. It outlives the frame, so the next one can redraw only a part. */
  picture: Target;
}

/** The textures that a picture is drawn through. Each is kept for as long as frames ask for the same one. */
export class Targets {
  private readonly held = new Map<string, Target>();
  private readonly services: Services;

  constructor(services: Services) {
    this.services = services;
  }

  acquire({ width, height, samples, fog, mirrors }: TargetNeeds): FrameTargets {
    const { device, keepsSamples } = this.services;
    const samplesKept = keepsSamples && samples > 1;
    const used = new Set<string>();
    const get = (
      label: string,
      format: GPUTextureFormat,
      { sampleCount = 1, scale = 1, computed = false } = {},
    ): Target => {
      const key = `${label} ${width} ${height} ${sampleCount}`;
      used.add(key);
      const known = this.held.get(key);
      if (known) return known;
      const { RENDER_ATTACHMENT, TEXTURE_BINDING, STORAGE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
      const copied = sampleCount === 1 && format !== DEPTH_FORMAT;
      const usage =
        RENDER_ATTACHMENT | TEXTURE_BINDING | (copied ? COPY_SRC | COPY_DST : 0) | (computed ? STORAGE_BINDING : 0);
      const texture = device.createTexture({
        label,
        format,
        sampleCount,
        usage,
        size: [Math.ceil(width / scale), Math.ceil(height / scale)],
      });
      const target = { texture, view: texture.createView() };
      this.held.set(key, target);
      return target;
    };
    const cells = { scale: FOG_SCALE, computed: true };
    const targets: FrameTargets = {
      multisampled: samples > 1 ? get('multisampled light', LIGHT_FORMAT, { sampleCount: samples }) : undefined,
      samplesKept,
      light: get('light', LIGHT_FORMAT, { computed: keepsSamples }),
      depth: get('view depth', DEPTH_FORMAT, { sampleCount: samples }),
      fog: fog
        ? {
            marched: get('marched fog', LIGHT_FORMAT, cells),
            blurred: get('blurred fog', LIGHT_FORMAT, cells),
            patch: samplesKept ? undefined : get('patch of light', LIGHT_FORMAT),
          }
        : undefined,
      mirrors: new Map(mirrors.map((key, index) => [key, get(`mirror ${index}`, LIGHT_FORMAT).view])),
      picture: get('picture', PICTURE_FORMAT, { computed: true }),
    };
    prune(this.held, used, ({ texture }) => texture.destroy());
    return targets;
  }

  destroy(): void {
    prune(this.held, new Set(), ({ texture }) => texture.destroy());
  }
}
