import { courtyard } from './courtyard.ts';
import { customShaders, fogShafts, mirrorAndParticles, originalMode, textureLayers } from './features.ts';
import type { Sample } from './parts.ts';
import { street } from './street.ts';

export { FAULTS, type Fault } from './gallery/index.ts';
export { HLSL_EXAMPLES } from './hlslExamples.ts';
export type { Sample } from './parts.ts';
export { SHADER_EXAMPLES } from './shaderExamples.ts';

/** The editor opens on the first. */
export const SAMPLES: readonly Sample[] = [
  { id: 'courtyard', title: 'Courtyard', summary: 'Four lights compete for three shadows.', create: courtyard },
  { id: 'fog', title: 'Fog', summary: 'Shafts through a wall and a cookie.', create: fogShafts },
  { id: 'original', title: 'Original mode', summary: 'Per-vertex lighting, with no shadows.', create: originalMode },
  { id: 'layers', title: 'Texture layers', summary: 'Blends, cut-outs and transparency.', create: textureLayers },
  {
    id: 'mirror',
    title: 'Gates, mirrors and particles',
    summary: 'Three things with no shadows.',
    create: mirrorAndParticles,
  },
  {
    id: 'street',
    title: 'Street at night',
    summary: 'Ogre’s two ways of giving lights to entities.',
    create: () => street(24),
  },
  { id: 'long-street', title: 'Long street', summary: 'The same, with 256 lights.', create: () => street(256) },
  { id: 'shaders', title: 'Custom shaders', summary: 'Surface, raw and legacy, side by side.', create: customShaders },
];
