import type { Asset, ImageSize, RgbaImage } from '../scene/assets.ts';
import { InputError } from '../scene/inputError.ts';
import { type Posed, poseCamera } from '../scene/pose.ts';
import { type Camera, type CustomShader, DEFAULT_CAMERA, type Scene } from '../scene/schema.ts';
import type { HlslCompiler } from '../shaders/hlsl/compiler.ts';
import type { DebugView } from '../shaders/mesh/debugViews.ts';
import { DEBUG_VIEWS } from '../shaders/mesh/debugViews.ts';
import type { ViewAids } from './aids.ts';
import type { FrameTiming } from './report.ts';

/**
 * Browsers decode to an ImageBitmap (not premultiplied, no colour conversion); elsewhere, to plain pixels.
 * `size` is given when the image is too large to load whole, and is the size to scale it to.
 */
export type ImageDecoder = (asset: Asset, size?: ImageSize) => Promise<RgbaImage | ImageBitmap>;

export interface RendererOptions {
  decodeImage: ImageDecoder;
  /** Called when another `render` would show or report something new: a map retired, a pipeline compiled, an image loaded. */
  onInvalidate?: () => void;
  /** Called as the GPU finishes each frame that had work. Giving it turns timestamps on. */
  onTiming?: (timing: FrameTiming) => void;
  /**
   * Where the last version of each custom shader that compiled is kept, by id. Give the same map to the renderer that
   * replaces this one, and a shader with errors goes on drawing that version. Clear it to forget those versions.
   */
  lastGoodShaders?: Map<string, CustomShader>;
  /** Compiles the shaders that are written in HLSL. Renderers may share one. In Node, `shadowscope/hlsl` makes it. */
  hlsl?: HlslCompiler;
}

export interface RenderTarget {
  /** Not an sRGB format: the picture is already encoded. */
  format: GPUTextureFormat;
  /** Called only when there is a new picture to show. */
  view(): GPUTextureView;
}

export interface RenderOptions {
  width: number;
  height: number;
  /** Without one, the picture is only kept for `readPicture`. Pass the same object each frame. */
  target?: RenderTarget;
  /** Where to look from, if not the scene's camera, which still drives the ranking, the gate and the cascades. */
  viewCamera?: Partial<Camera>;
  /** Looks through one cascade or face of a source instead, fitted inside the picture. */
  lookThrough?: { lightId: string; layer: number };
  view?: DebugView;
  /** The light that a one-light view shows. By default the top source, or else the first enabled light. */
  viewLightId?: string;
  /** Ignored while looking through a light. */
  aids?: ViewAids;
  /** Seconds of particle simulation. The same time gives the same picture. */
  time?: number;
  /** Keeps each retiring map for this many more frames, to make the ledger's peaks watchable. */
  holdRetirementFrames?: number;
  /** Off, each change redraws the whole picture instead of the part that it can affect. */
  partialRedraw?: boolean;
  /** Brings the maps up to date and leaves the picture as it is, for measurements that need no picture. */
  mapsOnly?: boolean;
}

export { DEBUG_VIEWS, type DebugView, VIEW_COLORS } from '../shaders/mesh/debugViews.ts';

/** Throws an `InputError` for a size or view that cannot be drawn. */
export function checkOptions({ width, height, view }: RenderOptions, largest: number): void {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= largest)) {
    throw new InputError(
      `A picture’s sides are whole numbers from 1 to ${largest} on this adapter, not ${width} × ${height}.`,
    );
  }
  if (view !== undefined && !DEBUG_VIEWS.includes(view))
    throw new InputError(`There is no view "${view}". The views are ${DEBUG_VIEWS.join(', ')}.`);
}

export interface PosedOptions extends RenderOptions {
  viewCamera?: Posed<Camera>;
}

/** Gives the view camera its defaults, and puts it in world space. */
export function poseOptions(scene: Scene, options: RenderOptions): PosedOptions {
  const { viewCamera } = options;
  return { ...options, viewCamera: viewCamera && poseCamera(scene, { ...DEFAULT_CAMERA, ...viewCamera }) };
}
