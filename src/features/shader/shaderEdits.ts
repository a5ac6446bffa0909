import {
  type CustomShader,
  type Entity,
  HLSL_EXAMPLES,
  type Material,
  type Scene,
  SHADER_EXAMPLES,
} from '../../../engine/index.ts';
import { editByTyping } from '../../editor/document.ts';
import { changeById, claimId } from '../../editor/edits.ts';

export type ShaderPart = 'manifest' | 'source';

/** Entities whose materials `change` returns as they are stay the same objects. */
function withMaterials(scene: Scene, change: (material: Material, entity: Entity) => Material): Scene {
  const entities = scene.entities.map((entity) => {
    const before = [entity.material, ...entity.extraMaterials];
    const after = before.map((material) => change(material, entity));
    const [material, ...extraMaterials] = after;
    return after.every((each, i) => each === before[i]) ? entity : { ...entity, material, extraMaterials };
  });
  return { ...scene, entities };
}

/** Every part of these entities becomes a custom material, and keeps its colour and textures. */
export function withShaderOn(scene: Scene, shader: string, entityIds: readonly string[]): Scene {
  const chosen = new Set(entityIds);
  return withMaterials(scene, (material, { id, mesh }) =>
    chosen.has(id) && mesh !== null ? { ...material, type: 'custom', shader } : material,
  );
}

/** Adds a copy of an example as the scene's last shader. */
export function withExample(scene: Scene, example: CustomShader, entityIds: readonly string[]): Scene {
  const id = claimId(example.id, new Set(scene.shaders.map((shader) => shader.id)));
  const name = example.name + id.slice(example.id.length).replace('-', ' ');
  return withShaderOn({ ...scene, shaders: [...scene.shaders, { ...example, id, name }] }, id, entityIds);
}

/** The materials that it drew become Classic. */
export function withoutShader(scene: Scene, id: string): Scene {
  return withMaterials({ ...scene, shaders: scene.shaders.filter((shader) => shader.id !== id) }, (material) =>
    material.shader === id
      ? { ...material, shader: null, type: material.type === 'custom' ? 'classic' : material.type }
      : material,
  );
}

export function withShaderFields(scene: Scene, id: string, fields: Partial<CustomShader>): Scene {
  return { ...scene, shaders: changeById(scene.shaders, id, (shader) => ({ ...shader, ...fields })) };
}

const EXAMPLES = { wgsl: SHADER_EXAMPLES, hlsl: HLSL_EXAMPLES };

/** An example that is still as it came gives way to its twin. Any other text is the user's, and stays. */
export function withLanguage(scene: Scene, shader: CustomShader, language: CustomShader['language']): Scene {
  const place = EXAMPLES[shader.language].findIndex(({ source }) => source === shader.source);
  if (place < 0) return withShaderFields(scene, shader.id, { language });
  const [own, twin] = [EXAMPLES[shader.language][place], EXAMPLES[language][place]];
  const name = shader.name.replace(own.name, twin.name);
  return withShaderFields(scene, shader.id, { language, name, source: twin.source });
}

/** Typing adds up to one undo step until `endTyping` or another edit, so that it never floods the history. */
export function typeInto(id: string, part: ShaderPart, text: string): void {
  editByTyping('Edit shader', (scene) => withShaderFields(scene, id, { [part]: text }));
}
