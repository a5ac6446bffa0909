import { displayName, type Light, type ProbedLight, type ProbedSurface, type Scene } from '../../../engine/index.ts';
import { editEntity, editLight, editSettings } from '../../editor/edits.ts';
import { showTab } from '../../editor/layout.ts';
import { type Selected, select } from '../../editor/selection.ts';
import { traceLight } from '../truth/truth.ts';
import { tuneLight } from '../tune/tune.ts';

/** One click that cures a finding, or opens the tool that does. */
export interface Remedy {
  label: string;
  run(): void;
}

/** A margin that keeps the point out of the fade at the end of the last cascade, or of a light's range. */
const HEADROOM = 1.25;

const withHeadroom = (metres: number): number => Number((metres * HEADROOM).toPrecision(2));
const change = (label: string, run: (label: string) => void): Remedy => ({ label, run: () => run(label) });

function tool(label: string, tab: string | null, item: Selected): Remedy {
  return change(label, () => {
    select(item);
    if (tab) showTab(tab);
  });
}

/** A light with no map takes its cures from the plan instead. */
export function remediesFor(scene: Scene, surface: ProbedSurface, probed: ProbedLight): Remedy[] {
  const { id, finding, ray } = probed;
  const { settings, camera } = scene;
  const light = scene.lights.find((each) => each.id === id);
  if (!light) return [];
  const asLight: Selected = { kind: 'light', id };
  const asReceiver: Selected = { kind: 'entity', id: surface.entity.id };
  const changeLight = (label: string, changes: Partial<Light>): Remedy =>
    change(label, () => editLight(label, id, (now) => ({ ...now, ...changes })));
  const tune = change('Tune the biases', () => tuneLight(id));
  const truth = change('Trace the truth', () => traceLight(id));
  const inspect = tool(`Select ${displayName(light)}`, null, asLight);

  switch (finding) {
    case 'out-of-range': {
      const range = withHeadroom(Math.hypot(...light.position.map((value, axis) => value - surface.position[axis])));
      return [changeLight(`Extend its range to ${range} m`, { range })];
    }
    case 'not-listed':
      return [tool('See the light list', 'lightLists', asReceiver)];
    case 'receiver-flag':
      return [
        change(`Let ${surface.entity.name} receive shadows`, (label) =>
          editEntity(label, surface.entity.id, (entity) => ({ ...entity, receiveShadows: true })),
        ),
      ];
    case 'caster-flag':
      return [
        change(`Let ${ray?.blocker?.name} cast shadows`, (label) =>
          editEntity(label, ray?.blocker?.id ?? '', (entity) => ({ ...entity, castShadows: true })),
        ),
      ];
    case 'legacy-shader':
      return [tool('Open the shader', 'shader', asReceiver)];
    case 'past-distance':
    case 'fading': {
      const shadowDistance = withHeadroom(surface.cameraDepth);
      // The cascades also end at the camera's far plane.
      if (settings.shadowDistance >= camera.far) return [tool('Select the camera', null, { kind: 'camera', id: '0' })];
      return [
        change(`Raise the shadow distance to ${shadowDistance} m`, (label) => editSettings(label, { shadowDistance })),
      ];
    }
    case 'acne':
      return [tune, truth];
    case 'leak':
      return settings.casterSide === 'both'
        ? [tune, truth]
        : [change('Cast from both sides', (label) => editSettings(label, { casterSide: 'both' })), tune];
    case 'spread':
      return [truth, inspect];
    case 'outside-cone':
    case 'outside-map':
    case 'masked':
    case 'no-strength':
      return [inspect];
    default:
      return [];
  }
}
