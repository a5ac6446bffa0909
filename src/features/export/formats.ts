import {
  type Export,
  exportBabylon,
  exportBlitz,
  exportGltf,
  exportMarkdown,
  exportPlayCanvas,
  exportThree,
  type PlanLimits,
  type Scene,
  type Settings,
} from '../../../engine/index.ts';
import { getAspect } from '../../session/plan.ts';
import { type ComparisonChoice, readSides } from '../compare/index.ts';

export interface Format {
  label: string;
  ending: string;
  summary: string;
  /** For an engine's code: the rules that it carries exactly. A scene under any others is converted to one of them. */
  rules?: Settings['rules'][];
  /** It writes the two sides of the comparison, and not the open scene. */
  compares?: boolean;
  write(scene: Scene, limits: PlanLimits, choice: ComparisonChoice): Promise<Export<string | Uint8Array>>;
}

export const FORMATS: Format[] = [
  {
    label: 'Markdown',
    ending: '.md',
    summary: 'The settings that differ between two scenes, and what that does to the shadow maps.',
    compares: true,
    write: (_scene, _limits, choice) =>
      readSides(choice).then(([a, b]) => exportMarkdown(a, b, { ...choice, aspect: getAspect() })),
  },
  {
    label: 'three.js',
    ending: '.lights.js',
    summary: 'A module that adds these lights and their shadow settings to a three.js scene.',
    rules: ['three', 'three-legacy'],
    write: async (scene, limits) => exportThree(scene, limits),
  },
  {
    label: 'Babylon.js',
    ending: '.babylon.js',
    summary: 'A module that adds these lights and their shadow generators to the glTF export, in Babylon.js.',
    rules: ['babylon'],
    write: async (scene, limits) => exportBabylon(scene, limits),
  },
  {
    label: 'PlayCanvas',
    ending: '.playcanvas.js',
    summary: 'A module that adds these lights and their shadow settings to a PlayCanvas app.',
    rules: ['playcanvas'],
    write: async (scene, limits) => exportPlayCanvas(scene, limits),
  },
  {
    label: 'glTF',
    ending: '.glb',
    summary: 'The meshes, materials and cameras, with the tuned lights as KHR_lights_punctual.',
    write: (scene) => exportGltf(scene),
  },
  {
    label: 'Blitz3D',
    ending: '.bb',
    summary: 'A program that builds the scene and its lights in Blitz3D’s left-handed space.',
    rules: ['blitz3d'],
    write: async (scene) => exportBlitz(scene),
  },
];
