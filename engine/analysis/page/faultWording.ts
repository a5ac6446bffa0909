import type { EngineName, FaultCode } from '../../../link/protocol.ts';

interface Wording {
  title: string;
  /** `name` is the light or mesh at fault, or empty. */
  explanation(name: string, engine: EngineName): string;
  cure: string;
}

const SWITCHES: Record<EngineName, string> = {
  'three.js': 'renderer.shadowMap.enabled',
  'Babylon.js': 'shadowsEnabled',
  PlayCanvas: 'scene.lighting.shadowsEnabled',
};

export const FAULT_WORDING: Record<FaultCode, Wording> = {
  'shadows-off': {
    title: 'Shadows are off',
    explanation: (name, engine) =>
      name ? `The shadows of ${name} are switched off.` : `${SWITCHES[engine]} is false, so no map is drawn.`,
    cure: 'Turn shadows on',
  },
  'unlit-material': {
    title: 'A material takes no shadows',
    explanation: (name) => `A shadow would fall on ${name}, but its material ignores lights.`,
    cure: 'Give it a lit material',
  },
  'target-outside-scene': {
    title: 'A target is outside the scene',
    explanation: (name) =>
      `The target of ${name} was moved, but is not in the scene, so its matrix is never updated and the light aims where it was.`,
    cure: 'Add the target to the scene',
  },
  'stale-projection': {
    title: 'A projection was never updated',
    explanation: (name) =>
      `The shadow camera of ${name} was changed with no call of updateProjectionMatrix(), so its map keeps the old bounds.`,
    cure: 'Update the projection',
  },
  'stale-map-size': {
    title: 'A map was never resized',
    explanation: (name) =>
      `The shadow.mapSize of ${name} was changed after its map was made, and the map keeps its old size.`,
    cure: 'Make the map again',
  },
  'frozen-maps': {
    title: 'Maps are frozen',
    explanation: (name) =>
      `${name ? `The map of ${name} is` : 'The maps are'} not drawn again each frame, so shadows stay behind when things move. That is sound if nothing does.`,
    cure: 'Draw them every frame',
  },
};
