import type { Argument, EngineName, Step } from '../../../link/protocol.ts';
import { literal } from '../export/javascript.ts';
import type { PageObject } from './mirror.ts';

/** The steps that keep one change. `object` is what `this` stands for; without one, it is the camera. */
export interface CodeChange {
  object?: PageObject;
  steps: Step[];
}

const FINDERS: Record<EngineName, (name: string, isLight: boolean) => string> = {
  'three.js': (name) => `scene.getObjectByName(${literal(name)})`,
  'Babylon.js': (name, isLight) => `scene.${isLight ? 'getLightByName' : 'getNodeByName'}(${literal(name)})`,
  PlayCanvas: (name) => `app.root.findByName(${literal(name)})`,
};

/** A variable must not hide one that the code uses, nor be a keyword. The suffix that it then gets rules out every keyword. */
const RESERVED =
  /^(scene|renderer|camera|app|csm|engine|await|break|case|catch|class|const|continue|debugger|default|delete|do|else|enum|export|extends|false|finally|for|function|if|implements|import|in|instanceof|interface|let|new|null|package|private|protected|public|return|static|super|switch|this|throw|true|try|typeof|var|void|while|with|yield)$/;

const lowerFirst = (word: string): string => word.replace(/^./, (first) => first.toLowerCase());

function variableFor({ name, type }: PageObject, taken: Set<string>): string {
  const words = /^[a-z]/i.test(name) ? name : type;
  const stem = lowerFirst(
    (words.match(/[a-z\d]+/gi) ?? ['object']).map((word) => word[0].toUpperCase() + word.slice(1)).join(''),
  ).replace(/^\d/, 'object$&');
  let variable = stem;
  for (let count = 2; taken.has(variable) || RESERVED.test(variable); count++) variable = `${stem}${count}`;
  taken.add(variable);
  return variable;
}

function written(argument: Argument): string {
  if (typeof argument === 'number') return String(Number(argument.toPrecision(6)) + 0);
  return typeof argument === 'object' && argument ? argument.name : String(argument);
}

const statement = (step: Step): string =>
  'args' in step ? `${step.path}(${step.args.map(written).join(', ')});` : `${step.path} = ${written(step.value)};`;

/** One list of steps for each object. Of two steps that set the same thing, the later stands. */
function byObject(changes: CodeChange[]): CodeChange[] {
  const groups = new Map<number | undefined, { object?: PageObject; steps: Map<string, Step> }>();
  for (const { object, steps } of changes) {
    const group = groups.get(object?.handle) ?? { object, steps: new Map() };
    groups.set(object?.handle, group);
    for (const step of steps) {
      const key = 'args' in step && !/\.set(RGB)?$/.test(step.path) ? statement(step) : step.path;
      group.steps.delete(key);
      group.steps.set(key, step);
    }
  }
  return [...groups.values()]
    .map(({ object, steps }) => ({ object, steps: [...steps.values()] }))
    .filter(({ steps }) => steps.length > 0);
}

/** Statements to paste after the scene is built. */
export function javaScriptFor(engine: EngineName, changes: CodeChange[]): string {
  const taken = new Set<string>();
  const blocks = byObject(changes).map(({ object, steps }) => {
    const lines = steps.map(statement);
    const variable = object ? variableFor(object, taken) : 'camera';
    const usesObject = object && lines.some((line) => /\bthis\b/.test(line));
    const finder = object?.name
      ? `const ${variable} = ${FINDERS[engine](object.name, /light/i.test(object.type))};`
      : `// ${variable} is your ${literal(object?.type ?? '').slice(1, -1)}, which has no name.`;
    return [...(usesObject ? [finder] : []), ...lines.map((line) => line.replace(/\bthis\b/g, variable))].join('\n');
  });
  return blocks.join('\n\n');
}

/** Fiber sets a nested property from a prop with dashes, and a vector from an array. Null for a step that no prop can make. */
function propFor(step: Step): string | null {
  if (step.path.endsWith('camera.updateProjectionMatrix'))
    return 'onUpdate={(self) => self.shadow.camera.updateProjectionMatrix()}';
  const path = /^this\.([\w.]+?)(\.set|\.setRGB)?$/.exec(step.path.replace(/\[(\d+)]/g, '.$1'));
  if (!path || 'args' in step !== !!path[2]) return null;
  const value = 'args' in step ? `[${step.args.map(written).join(', ')}]` : written(step.value);
  if (/\bthis\b/.test(value)) return null;
  const name = path[1].replaceAll('.', '-');
  return value === 'true' ? name : `${name}={${value}}`;
}

const CANVAS_PROPS: Record<string, (value: string) => string> = {
  'renderer.shadowMap.enabled': () => 'shadows',
  'renderer.shadowMap.type': (value) => `shadows={{ type: ${value} }}`,
};

function element(tag: string, props: string[], rest: Step[], variable: string): string {
  const effect = rest.map(
    (step) =>
      `  ${statement(step)
        .replace(/\bthis\b/g, variable)
        .replace(/^renderer\./, 'gl.')}`,
  );
  const opening =
    props.length > 2 ? `<${tag}\n${props.map((prop) => `  ${prop}\n`).join('')}/>` : `<${[tag, ...props].join(' ')} />`;
  return [opening, ...(effect.length > 0 ? ['useEffect(() => {', ...effect, '}, []);'] : [])].join('\n');
}

/** The props to add to each element of a React Three Fiber scene, and an effect for whatever is no prop. */
export function jsxFor(changes: CodeChange[]): string {
  const blocks = byObject(changes).map(({ object, steps }) => {
    const asProp = (step: Step): string | null => {
      if (object) return propFor(step);
      return 'value' in step && Object.hasOwn(CANVAS_PROPS, step.path)
        ? CANVAS_PROPS[step.path](written(step.value))
        : null;
    };
    const props = steps.flatMap((step) => asProp(step) ?? []);
    const rest = steps.filter((step) => asProp(step) === null);
    if (!object) return element('Canvas', props, rest, 'camera');
    const named = [
      ...(object.name ? [`name={${literal(object.name)}}`] : []),
      ...(rest.length > 0 ? ['ref={ref}'] : []),
    ];
    return element(lowerFirst(object.type.replace(/\W/g, '')), [...named, ...props], rest, 'ref.current');
  });
  return blocks.join('\n\n');
}
