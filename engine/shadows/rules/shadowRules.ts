import type { Vec3 } from '../../math/vectors.ts';
import type { Entity, Light, Scene, Settings } from '../../scene/schema.ts';
import type { Layout, StructValues } from '../../shaders/layout/structLayout.ts';
import type { LightLoop } from '../../shaders/lighting/lighting.ts';
import type { ShadowShader } from '../../shaders/shadow/shadowShader.ts';
import type { Casting } from '../casting.ts';
import type { Coverage } from '../coverage.ts';
import type { Diagnostic } from '../diagnostics.ts';
import type { LightListRule } from '../lightLists.ts';
import type {
  Admission,
  Allocation,
  FittedView,
  Framing,
  LightVerdict,
  PlanLimits,
  ShadowScene,
  ShadowView,
  ViewPlace,
} from '../plan.ts';
import type { Problem } from '../problems.ts';
import type { Cure, Remedy } from '../remedy.ts';
import type { MapScale, RulesPresentation } from './presentation.ts';

/** A source as a frame draws it. One that has no texture yet has no views. */
export interface FittedSource {
  light: Light;
  views: ShadowView[];
}

/** How the two biases of a light are tuned. Each is in the rules' own unit. */
export interface Biases {
  normalBias: number;
  depthBias: number;
}

/** The settings that a lookup was made with, for the probe. */
export interface LookupSettings {
  bias: { normalTexels: number; normalMetres: number; depthMetres: number };
  filter: string;
}

/** A light's shadow under the rules that a scene is converted from. */
export interface FormerShadow {
  casting: Casting;
  filter: string;
  /** Its depth bias where the camera looks. */
  depthMetres: number;
}

/** A quicker variant of the picture's pipelines, with some of what the general ones read from buffers fixed. */
export interface Specialisation {
  /** Names all that is fixed. */
  key: string;
  /** Values for the `override`s in the rules' WGSL. */
  constants: Record<string, number>;
  lightLoop: LightLoop;
}

export type BoxSide = 'left' | 'right' | 'bottom' | 'top' | 'near' | 'far';

/** For each side that a setting decides: the light with that side at `metres` from the view's eye, along its right, up or forward. */
export type BoxSetters = Partial<Record<BoxSide, (metres: number) => Light>>;

/**
 * One engine's shadows: which lights get maps, where those are stored and drawn from, and how they are read.
 * Every method is pure. The rest of the project knows shadow rules only through this interface.
 */
export interface ShadowRules {
  presentation: RulesPresentation;
  /** Brings back into range any of these rules' settings that another of them bounds. */
  constrain?(settings: Settings): Settings;
  /** What a file's reader says of a light's settings under these rules. Each starts with a path below `shadows`. */
  lightWarnings?(light: Light): string[];
  /**
   * Gives an imported model the settings that suit it. It is `size` across, and ends `reach` from the camera.
   * Rules without this leave their engine's defaults, faults and all.
   */
  stage?(scene: Scene, model: { size: number; reach: number }): Scene;
  /** The sides of a directional light's box that can be dragged in the viewport. Only for a source with one view. */
  boxSetters?(scene: ShadowScene, light: Light, view: ShadowView): BoxSetters;

  /** Gives each light its verdict, and each source its places in the textures. */
  admit(scene: ShadowScene, limits: PlanLimits, aspect: number): Allocation;
  /** Set if `admit` reads `aspect`, the picture's width over its height, to find the lights in view. */
  admitsByView?: boolean;
  /** True if `admit` and `diagnostics` read nothing of the camera but its shadow gate, so that an orbit admits nothing again. */
  ignoresCameraPose?(settings: Settings): boolean;
  /** One plain sentence that says what a light got, and why. */
  explain(scene: ShadowScene, admission: Admission, verdict: LightVerdict): string;
  /** One view for each place. The places are smaller than `admit` gave if the device has refused that size. */
  fit(scene: ShadowScene, light: Light, places: ViewPlace[], framing: Framing): FittedView[];
  /** Null if every entity gets every light. */
  lightLists(scene: ShadowScene, sources: LightVerdict[]): LightListRule | null;
  /** Lighting per vertex has no maps, cookies or materials but Classic. */
  lightsPerVertex(settings: Settings): boolean;
  /** How casters are drawn into a light's views. */
  casting(scene: ShadowScene, light: Light): Casting;
  /** What would break the real engine, or is not modelled. `entities` stays the same array while they only move. */
  diagnostics?(
    scene: ShadowScene & Pick<Scene, 'fog'>,
    entities: Entity[],
    allocation: Allocation,
    limits: PlanLimits,
  ): Diagnostic[];
  /** Whether distant cut-outs are dithered by their coverage, in the picture and in the maps. Otherwise their mip levels are alpha tested. */
  keepsCoverage?(settings: Settings): boolean;
  /** Set if that engine's textures have no anisotropic filtering by default. It decides a slanted cut-out's mip level. */
  isotropicTextures?: boolean;

  /** The WGSL that biases and filters. */
  shader: ShadowShader;
  /** The layout and values of that WGSL's `Shadows` struct. Positions are relative to `origin`. */
  records: {
    layout: Layout;
    values(scene: ShadowScene, sources: FittedSource[], origin: Vec3): StructValues;
  };
  /** Up to eight numbers, which that WGSL finds as `parameters` in that view's `ShadowView` record. */
  viewParameters?(scene: ShadowScene, light: Light, view: ShadowView): number[];
  specialise?(settings: Settings, sources: Light[]): Specialisation;

  /** `texelSize` is the width of a texel at the receiver, in metres, and `place` says where that is. */
  lookupSettings(
    scene: ShadowScene,
    light: Light,
    texelSize: number,
    place: Omit<MapScale, 'texelSize'>,
  ): LookupSettings;
  /**
   * The biases that tuning tries for a light whose texels are about that wide. Of those that tie, it takes the nearest
   * to `defaults`. `oneTexel` is how much of each moves a lookup by a texel, unless they are in texels and metres.
   */
  biasSweep(
    light: Light,
    texelSize: number,
  ): { current: Biases; defaults: Biases; others: Biases[]; oneTexel?: Biases };
  withBiases(light: Light, biases: Biases): Light;
  /** The sides of map that auto-tune may give a light, smallest first. */
  mapSizes(scene: ShadowScene, light: Light, limits: PlanLimits, aspect?: number): number[];
  /**
   * The scene with a light's map at one of those sizes, its box, planes or cascades fitted to `coverage`, and biases
   * that suit the texels. `coverage.ts` has helpers. Auto-tune and conversion from other rules both start from it.
   * `light` is in world space, and `scene` is the stored one.
   */
  fitted(scene: Scene, light: Light, mapSize: number, coverage: Coverage): Scene;
  /** Changes the defaults that would spoil a scene that is converted from other rules. `fitted` comes after it. */
  arrive?(scene: Scene): Scene;
  /** In a conversion, after `fitted`: carries over what these rules can of a light's former shadow. */
  imitate?(scene: Scene, light: Light, former: FormerShadow): Scene;
  /** The smallest changes that give an omitted light maps, or a reduced one its full size. */
  cures(scene: Scene, limits: PlanLimits, lightId: string, aspect: number): Cure[];
  /** The settings of these rules that would cure any other problem, the best first. `remedy.ts` has helpers. */
  remedies(scene: Scene, light: Light, problem: Problem, limits: PlanLimits): Remedy[];
  /** A sentence that gives a problem's reason in these rules' own terms, or null to leave it to `CAUSE_MEANINGS`. */
  explainProblem(scene: Scene, light: Light, problem: Problem): string | null;
}
