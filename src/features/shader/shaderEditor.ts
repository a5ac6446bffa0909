import type { GeneratedKind } from '../../../engine/index.ts';
import { createSceneStore } from '../../editor/sceneStore.ts';
import type { SavedEditor } from './codeView.ts';
import type { ShaderPart } from './shaderEdits.ts';

/** What the Shader panel comes back to after a change of tab. */
interface ShaderEditorState {
  shaderId: string | null;
  /** The shader of the selection, when the panel last followed it. */
  followedId: string | null;
  part: ShaderPart;
  /** What is shown beside HLSL. */
  beside: GeneratedKind | 'none';
  /** The cursor and undo history of each text that has been open. */
  saved: Record<string, SavedEditor>;
}

export const useShaderEditor = createSceneStore<ShaderEditorState>({
  shaderId: null,
  followedId: null,
  part: 'source',
  beside: 'none',
  saved: {},
});

export const chooseShader = (shaderId: string | null): void => useShaderEditor.setState({ shaderId, part: 'source' });
export const showShaderPart = (part: ShaderPart): void => useShaderEditor.setState({ part });
export const showBeside = (beside: ShaderEditorState['beside']): void => useShaderEditor.setState({ beside });

/** Opens the selection's shader, if that has changed. */
export function followShader(followedId: string | null): void {
  if (followedId === useShaderEditor.getState().followedId) return;
  useShaderEditor.setState({ followedId });
  if (followedId !== null) chooseShader(followedId);
}

export function saveEditor(shaderId: string, part: ShaderPart, editor: SavedEditor): void {
  useShaderEditor.setState(({ saved }) => ({ saved: { ...saved, [`${part} ${shaderId}`]: editor } }));
}

export function savedEditor(shaderId: string, part: ShaderPart): SavedEditor | undefined {
  return useShaderEditor.getState().saved[`${part} ${shaderId}`];
}
