import { Code, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useShallow } from 'zustand/shallow';
import { type CustomShader, displayName, type Entity, HLSL_EXAMPLES, SHADER_EXAMPLES } from '../../../engine/index.ts';
import { edit, getScene, useScene } from '../../editor/document.ts';
import { findEntity } from '../../editor/graph.ts';
import { getSelection, idsOf, useSelection } from '../../editor/selection.ts';
import { Button, Checkbox, EmptyState, IconButton, Menu, MenuItem, MenuLabel, Select } from '../../ui/index.ts';
import { PanelFrame } from '../../ui/PanelFrame.tsx';
import { LANGUAGE_TITLES } from './languages.ts';
import { ShaderCode } from './ShaderCode.tsx';
import { chooseShader, followShader, useShaderEditor } from './shaderEditor.ts';
import { withExample, withLanguage, withoutShader, withShaderFields, withShaderOn } from './shaderEdits.ts';
import './shader.css';

const LANGUAGE_OPTIONS = (['wgsl', 'hlsl'] as const).map((value) => ({ value, label: LANGUAGE_TITLES[value] }));

const selectedIds = (): string[] => idsOf(getSelection(), 'entity');

const shaderOf = ({ material, extraMaterials }: Entity): string | null =>
  [material, ...extraMaterials].find(({ type }) => type === 'custom')?.shader ?? null;

/** What to call the selected meshes, if there are any, and the shader of the last. */
function useTarget(): { target: string | null; itsShader: string | null } {
  const ids = useSelection(useShallow(({ items }) => idsOf(items, 'entity')));
  return useScene(
    useShallow((scene) => {
      const id = ids.findLast((each) => findEntity(scene, each)?.mesh);
      const entity = id === undefined ? undefined : findEntity(scene, id);
      if (!entity) return { target: null, itsShader: null };
      return { target: ids.length > 1 ? 'the selection' : displayName(entity), itsShader: shaderOf(entity) };
    }),
  );
}

export default function ShaderPanel(): ReactNode {
  const shaders = useScene((scene) => scene.shaders);
  const { target, itsShader } = useTarget();
  const chosenId = useShaderEditor(({ shaderId }) => shaderId);
  useEffect(() => followShader(itsShader), [itsShader]);
  const shader = shaders.find(({ id }) => id === chosenId) ?? shaders.at(0);

  function add(example: CustomShader): void {
    edit('Add shader', (scene) => withExample(scene, example, selectedIds()));
    chooseShader(getScene().shaders.at(-1)?.id ?? null);
  }

  const examples = (
    <Menu trigger={<Button icon={Plus}>New shader</Button>}>
      <MenuLabel>{target ? `Start from an example, and use it on ${target}` : 'Start from an example'}</MenuLabel>
      {[...SHADER_EXAMPLES, ...HLSL_EXAMPLES].map((example) => (
        <MenuItem key={example.id} onSelect={() => add(example)}>
          {example.name}
        </MenuItem>
      ))}
    </Menu>
  );
  const controls = shader && (
    <>
      <Select<string>
        label="Shader to edit"
        value={shader.id}
        options={shaders.map((each) => ({ value: each.id, label: displayName(each) }))}
        onChange={chooseShader}
      />
      <Select<CustomShader['language']>
        label="Language"
        value={shader.language}
        options={LANGUAGE_OPTIONS}
        onChange={(language) => edit('Change shader language', (scene) => withLanguage(scene, shader, language))}
      />
      <Checkbox
        label="On"
        checked={shader.enabled}
        onChange={(enabled) =>
          edit(`Switch ${enabled ? 'on' : 'off'} shader`, (scene) => withShaderFields(scene, shader.id, { enabled }))
        }
      />
      <span className="shader-target row">
        {target && itsShader !== shader.id && (
          <Button
            className="shader-use"
            onClick={() => edit('Use shader', (scene) => withShaderOn(scene, shader.id, selectedIds()))}
          >
            <span className="truncate">Use on {target}</span>
          </Button>
        )}
      </span>
      <IconButton
        icon={Trash2}
        ignoresDoubleClick
        label="Delete this shader"
        onClick={() => edit('Delete shader', (scene) => withoutShader(scene, shader.id))}
      />
    </>
  );
  return (
    <PanelFrame
      bar={
        <div className="shader-bar row wrap grow">
          {examples}
          {controls}
        </div>
      }
    >
      {shader ? (
        <ShaderCode key={`${shader.language} ${shader.id}`} shader={shader} />
      ) : (
        <div className="grow">
          <EmptyState icon={Code} title="The scene has no custom shaders">
            {target
              ? `Choose New shader to give ${target} a custom material.`
              : 'Select an entity, then choose New shader to give it a custom material.'}
          </EmptyState>
        </div>
      )}
    </PanelFrame>
  );
}
