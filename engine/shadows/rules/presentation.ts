import type { Light, Settings } from '../../scene/schema.ts';
import type { ShadowScene, ShadowView } from '../plan.ts';

/** The scale of a source's map where the camera looks. */
export interface MapScale {
  view: ShadowView;
  /** Metres from the view's eye, along its axis. */
  depth: number;
  /** The width of a texel there, in metres. */
  texelSize: number;
}

/** A field of the scene file as people see it. Its type, range and description come from the schema. */
export interface ShownField {
  /** Below `settings`, or below a light's `shadows`: "three.camera.left". */
  path: string;
  /** The engine's own name for it: "camera.left". */
  label: string;
  /** Shown after the label: "m". */
  unit?: string;
  /** What an arrow key adds. Without one, it follows from the range. */
  step?: number;
  /** Where another setting lowers the schema's maximum. */
  max?: number;
  /** Names for the values of an enum, where they differ from the values. */
  names?: Record<string, string>;
  /** What null stands for, in a nullable field: "By quality". */
  none?: string;
  /** For a switch in the Tune panel, the artefact that it stops: "shimmer". */
  prevents?: string;
  /** For a light's field, its value in metres or texels: "2.6 texels". It is called only if the light has a map. */
  comesTo?(scale: MapScale): string;
}

/** A section of the inspector. */
export interface FieldGroup {
  title: string;
  fields: ShownField[];
  /** The Tune panel offers these settings too. */
  tunes?: boolean;
}

/** A setting with a few values, for the toolbar or a panel's bar. */
export interface SettingChoice {
  /** Below `settings`. */
  path: string;
  label: string;
  /** Shown in place of the label where room is short. */
  shortLabel?: string;
  options: { value: string | number; label: string }[];
  /** A row of buttons in place of a list. Each shows its cost in bytes. */
  buttons?: boolean;
  disabled?: boolean;
}

/** How one bias is written in the Tune panel. */
export interface BiasText {
  label: string;
  /** With its unit. */
  format(value: number, settings: Settings): string;
}

/**
 * What the editor, the command line and reports show of one engine's rules. They show nothing else of `settings` or of
 * a light's `shadows`, apart from what holds under all rules: the budget, the picture's settings and `shadows.enabled`.
 * So list a field only while it has an effect. `blitz3d/presentation.ts` is an example.
 */
export interface RulesPresentation {
  /** "three.js". */
  title: string;
  /** The settings in one line, without the title: "PCFShadowMap, WebGL". */
  summary(settings: Settings): string;
  /** The first group shares the section "Lights and shadows" with the rules and the budget. */
  settingGroups(settings: Settings): FieldGroup[];
  /** The fields of a light's `shadows` that apply to it, in order. */
  lightFields(scene: ShadowScene, light: Light): ShownField[];
  /**
   * Fields elsewhere that some rules ignore, and these read, as "owner.field": "material.shadowSide". The inspector
   * hides those that only other rules name.
   */
  otherFields?: string[];
  /** One or two controls. Compare offers each value of the first. */
  toolbar(settings: Settings): SettingChoice[];
  /** One sentence on how an entity's lights are chosen, and the settings that decide it. */
  lightLists(settings: Settings): { sentence: string; choices: SettingChoice[] };
  biases: { normalBias: BiasText; depthBias: BiasText };
  /** How many sources there may be, if there is a limit. */
  sourceLimit?(settings: Settings): number;
  /** What the engine calls lighting per vertex, if `lightsPerVertex` is ever true: "Original mode". */
  perVertexName?: string;
}
