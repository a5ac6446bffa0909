import { fullBudget, lostSlot, ninthLight, pointAtMedium, sixteenTextures } from './admission.ts';
import { acne, cascadeStep, cubeSeams, floatingShadows, leakUnderWall, shimmer } from './artefacts.ts';
import { BABYLON_FAULTS } from './babylon.ts';
import { PLAYCANVAS_FAULTS } from './playcanvas.ts';
import type { Fault } from './props.ts';
import { bentNormals, bulbAtWall, dissolvingFence, leakingShed, wastedCascades, wideSpot } from './switchedOff.ts';
import { THREE_FAULTS } from './three.ts';

export type { Fault } from './props.ts';

export const FAULTS: readonly Fault[] = [
  { id: 'acne', title: 'Acne', summary: 'Surfaces shadow themselves.', tool: 'truth', create: acne },
  { id: 'floating', title: 'Floating shadows', summary: 'Too much bias.', tool: 'truth', create: floatingShadows },
  { id: 'leak', title: 'A leak under a wall', summary: 'Only back faces cast.', tool: 'truth', create: leakUnderWall },
  { id: 'shimmer', title: 'Shimmer', summary: 'Edges crawl as the camera moves.', tool: 'tune', create: shimmer },
  { id: 'step', title: 'A cascade step', summary: 'Sharp turns blurred at a line.', tool: 'tune', create: cascadeStep },
  { id: 'seams', title: 'Cube seams', summary: 'Bright lines in a shadow.', tool: 'truth', create: cubeSeams },
  { id: 'corners', title: 'Light in the corners', summary: 'Thin walls leak.', tool: 'tune', create: leakingShed },
  { id: 'bent', title: 'Bent normals', summary: 'The bias follows them.', tool: 'tune', create: bentNormals },
  {
    id: 'fence',
    title: 'A dissolving fence',
    summary: 'Cut-outs vanish far away.',
    tool: 'tune',
    create: dissolvingFence,
  },
  { id: 'near', title: 'A bulb at a wall', summary: 'Inside the near plane.', tool: 'tune', create: bulbAtWall },
  { id: 'wide', title: 'A wide spot', summary: 'One map spans 89°.', tool: 'tune', create: wideSpot },
  { id: 'wasted', title: 'Wasted cascades', summary: 'They cover empty space.', tool: 'tune', create: wastedCascades },
  { id: 'slot', title: 'A lamp that lost its slot', summary: 'Over the limit.', tool: 'sources', create: lostSlot },
  { id: 'medium', title: 'A point light at Medium', summary: 'It needs High.', tool: 'sources', create: pointAtMedium },
  { id: 'ninth', title: 'A ninth light', summary: 'Only eight are considered.', tool: 'sources', create: ninthLight },
  { id: 'budget', title: 'A full budget', summary: 'No bytes are left.', tool: 'sources', create: fullBudget },
  {
    id: 'sixteen',
    title: 'A 16-texture adapter',
    summary: 'No cookies, and no Standard.',
    tool: 'adapter',
    textureLimit: 16,
    create: sixteenTextures,
  },
  ...THREE_FAULTS,
  ...BABYLON_FAULTS,
  ...PLAYCANVAS_FAULTS,
];
