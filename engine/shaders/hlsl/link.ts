import { problemAt, type ShaderProblem } from '../custom/manifest.ts';
import { LEGACY_SHADOW_SLOT, type Slot, shadowMapName, slotWgslType } from '../layout/bindings.ts';
import { BUFFER_STRUCT_NAME, resourceType } from './declarations.ts';
import { lineMatching, unnumbered } from './names.ts';
import { ENTRY_POINT, type HlslContext, USER_FUNCTIONS } from './program.ts';
import { repairWgsl } from './repairs.ts';

export interface Linked {
  /** WGSL that declares the user's function, as a shader written in WGSL would. */
  wgsl: string;
  /** The slot behind each resource that it uses, by its name in HLSL. */
  resources: Map<string, Slot>;
}

const RESOURCE = /^@binding\((\d+)\) @group\((\d+)\) var(<.*?>)? (\w+) : (.*);$/gm;
/** Slang's copy of a type, laid out for a buffer. */
const BUFFER_TYPE = /^struct (\w*std(?:140|430)\w*)\s*\{([^}]*)\};/gm;

/**
 * Joins Slang's WGSL to the engine's. Slang numbers a binding by its register alone, so that `t0` and `b0` collide and
 * `space5` is a sixth group. Its bindings are therefore dropped, and each name is replaced by the engine's variable at
 * that register.
 */
export function linkWgsl(generated: string, source: string, context: HlslContext): Linked | ShaderProblem[] {
  const { manifest, slots } = context;
  const available = [...slots.ordinary, ...slots.extension];
  const resources = new Map<string, Slot>();
  const renamed = new Map<string, string>();
  const problems: ShaderProblem[] = [];

  for (const [, index, space, addressSpace, name, type] of generated.matchAll(RESOURCE)) {
    const letter = addressSpace === '<uniform>' ? 'b' : type.startsWith('sampler') ? 's' : 't';
    const register = `${letter}${index}${space === '0' ? '' : `, space${space}`}`;
    const slot = available.find((each) => each.register === register);
    const isEngines = BUFFER_STRUCT_NAME.test(type.replace('array<', ''));
    if (addressSpace && !isEngines) problems.push(...ownBuffer(generated, source, unnumbered(name), type));
    else if (!slot || !(addressSpace || canRead(slot, type))) problems.push(unbound(source, unnumbered(name), slot));
    else if (slot.kind === 'depthArray' && isFiltered(generated, name))
      problems.push(filteredDepths(source, unnumbered(name)));
    else {
      resources.set(unnumbered(name), slot);
      renamed.set(name, slot === LEGACY_SHADOW_SLOT ? shadowMapName(0) : slot.name);
    }
  }
  if (problems.length > 0) return problems.sort((a, b) => a.line - b.line);

  const { name, wgslResult } = USER_FUNCTIONS[manifest.mode];
  const body = withEngineLayouts(repairWgsl(generated).replace(RESOURCE, ''))
    .replace(/\w+/g, (word) => renamed.get(word) ?? word)
    .replace(/^@fragment\n/m, '')
    .replace(/\n{3,}/g, '\n\n');
  const wgsl = `${body.trim()}

var<private> hlslInput : SurfaceInput;
var<private> hlslResult : ${wgslResult};

fn ${name}(input : SurfaceInput) -> ${wgslResult}
{
    hlslInput = input;
    ${ENTRY_POINT}();
    return hlslResult;
}
`;
  return { wgsl, resources };
}

/** HLSL has no type for depths, so a shadow map may be declared as an array of colours. */
const canRead = (slot: Slot, type: string): boolean =>
  type === slotWgslType(slot) || (slot.kind === 'depthArray' && type === 'texture_2d_array<f32>');

/**
 * Makes each of Slang's buffer types an alias of the engine's. Fields are then read by name, and Slang's own packing,
 * which is neither Direct3D's nor ours, plays no part. It wraps each array and matrix in a struct of one field.
 */
function withEngineLayouts(wgsl: string): string {
  const wrappers: string[] = [];
  const aliased = wgsl.replace(BUFFER_TYPE, (_, name: string, members: string) => {
    const struct = BUFFER_STRUCT_NAME.exec(name)?.[1];
    if (struct) return `alias ${name} = ${struct};`;
    const [, field, array] = /(\w+) : (.*),/.exec(members) ?? [];
    const [, rows, columns] = /^_MatrixStorage_float(\d)x(\d)/.exec(name) ?? [];
    wrappers.push(field);
    return `alias ${name} = ${rows ? `mat${columns}x${rows}f` : array};`;
  });
  return aliased.replace(/\.(\w+)/g, (access, field: string) => (wrappers.includes(field) ? '' : access));
}

const word = (name: string): RegExp => new RegExp(`\\b${name}\\b`);

/** Slang gathers every loose global into a buffer named `globalParams`. */
function ownBuffer(generated: string, source: string, name: string, type: string): ShaderProblem[] {
  const at = (each: string, message: string): ShaderProblem => problemAt(lineMatching(source, word(each)), message);
  if (name !== 'globalParams') {
    const advice = 'Make its values "static const". The shadow records are b0_space5.';
    return [at(name, `A shader cannot add a buffer of its own, such as "${name}". ${advice}`)];
  }
  const members = [...generated.matchAll(BUFFER_TYPE)].find(([, each]) => each === type)?.[2] ?? '';
  return (members.match(/\w+(?= :)/g) ?? [name])
    .map(unnumbered)
    .map((global) =>
      at(global, `A global such as "${global}" is a uniform, and nothing sets it. Make it "static" or "static const".`),
    );
}

/** Whether the texture is read through an ordinary sampler. The engine's filters, and WebGPU cannot filter depths. */
const isFiltered = (wgsl: string, name: string): boolean =>
  new RegExp(`\\btexture(?:Sample(?:Level|Bias|Grad)?|Gather)\\((?:\\d, )?\\(${name}\\)`).test(wgsl);

function filteredDepths(source: string, name: string): ShaderProblem {
  return problemAt(
    lineMatching(source, new RegExp(`\\b${name}\\s*\\.\\s*(?:Sample|Gather)(?!Cmp)`)),
    `"${name}" is a shadow map, and WebGPU cannot filter depths. Read it with SampleCmp, SampleCmpLevelZero, GatherCmp or Load.`,
  );
}

function unbound(source: string, name: string, slot: Slot | undefined): ShaderProblem {
  const message = slot
    ? `"${name}" has the wrong type for register ${slot.register}, which holds one ${resourceType(slot)}: ${slot.purpose}.`
    : `"${name}" needs a register that the engine binds: t0 to t7 for the material’s layers, t8 for the top shadow source, s0 or s8, or with the opt-in t0 to t7 in space5.`;
  return problemAt(lineMatching(source, word(name)), message);
}
