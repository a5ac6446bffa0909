import { type DebugView, type Vec3, VIEW_COLORS } from '../../../engine/index.ts';

export interface ViewInfo {
  label: string;
  /** What its colours mean. */
  caption: string;
  /** It shows one light, and not the scene. */
  oneLight: boolean;
  /** Colours that blend into one another, each with its value. */
  ramp?: [label: string, color: Vec3][];
  keys?: [label: string, color: Vec3][];
}

const labelled = (labels: string[], colors: Vec3[]): [string, Vec3][] => labels.map((label, i) => [label, colors[i]]);

const UNREACHED: [string, Vec3] = ['Not reached', VIEW_COLORS.unreached];
const UNMAPPED: [string, Vec3] = ['No map read', VIEW_COLORS.unmapped];
const BLACK_TO_WHITE: Vec3[] = [
  [0, 0, 0],
  [1, 1, 1],
];

export const VIEWS: Record<DebugView, ViewInfo> = {
  lit: { label: 'Lit', caption: '', oneLight: false },
  visibility: {
    label: 'Visibility',
    caption: 'How much of the light the map lets through',
    oneLight: true,
    ramp: labelled(['0', '1'], BLACK_TO_WHITE),
    keys: [UNREACHED],
  },
  factor: {
    label: 'Shadow factor',
    caption: 'Visibility with strength and tint, in RGB',
    oneLight: true,
    ramp: labelled(['0', '1'], BLACK_TO_WHITE),
    keys: [UNREACHED],
  },
  contribution: { label: 'Light alone', caption: 'This light with no ambient, emission or fog', oneLight: true },
  layers: {
    label: 'Cascades and faces',
    caption: 'The layer that each point reads',
    oneLight: true,
    keys: [UNMAPPED, UNREACHED],
  },
  'texel-density': {
    label: 'Texels per pixel',
    caption: 'Texels across a pixel. Red looks blocky; blue is wasted.',
    oneLight: true,
    ramp: labelled(['1/16', '1/4', '1', '4', '16'], VIEW_COLORS.density),
    keys: [UNMAPPED, UNREACHED],
  },
  flags: {
    label: 'Cast and receive',
    caption: 'Each entity’s shadow flags',
    oneLight: false,
    keys: labelled(['Neither', 'Casts only', 'Receives only', 'Both'], VIEW_COLORS.flags).toReversed(),
  },
  'light-count': {
    label: 'Lights per entity',
    caption: 'The length of each entity’s light list',
    oneLight: false,
    ramp: labelled(['0', '2', '4', '6', '8+'], VIEW_COLORS.count),
  },
};
