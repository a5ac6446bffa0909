import { Matrix4, Vector3 } from 'three';
import { Recorder } from '../recorder.ts';

/** Everything that a stage says at this moment, by name, and the means to write to what it named. */
export async function readStage(stage) {
  const recorder = new Recorder();
  const update = await recorder.record((out) => stage.read(out), true);
  const byHandle = (list, handle) => list.find((each) => each.handle === handle);
  const node = (name) => update.nodes.find((each) => each.name === name);
  const light = (name) => update.lights.find(({ fields }) => fields.name === name);
  const world = ({ handle, instance, parent }) => {
    const own = new Matrix4().fromArray(update.matrices, 16 * update.moved.indexOf(handle));
    return instance ? world(byHandle(update.nodes, parent)).multiply(own) : own;
  };
  const corners = (name) => {
    const { positions, indices } = byHandle(update.geometries, node(name).geometry);
    return Array.from(indices, (i) => new Vector3().fromArray(positions, 3 * i).applyMatrix4(world(node(name))));
  };
  const handleOf = (target, name) => (name ? (target === 'light' ? light(name) : node(name)).handle : 0);
  return {
    ...{ update, node, world: (name) => world(node(name)) },
    light: (name) => light(name).fields,
    material: (name) => byHandle(update.materials, node(name).materials[0]),
    /** The least and the greatest corner of a node's triangles in the world. */
    bounds: (name) =>
      ['min', 'max'].map((end) =>
        corners(name)
          .reduce((a, b) => a.clone()[end](b))
          .toArray(),
      ),
    /** The way that a node's first triangle faces in the world. */
    facing(name) {
      const [a, b, c] = corners(name);
      return b
        .sub(a)
        .cross(c.sub(a))
        .setLength(Math.sign(world(node(name)).determinant()))
        .toArray();
    },
    write(target, name, property, value) {
      const handle = handleOf(target, name);
      return stage.write({ target, handle, property, value }, recorder.subject(handle));
    },
    cure: ({ code, subject }) => stage.cure(code, recorder.subject(subject)),
  };
}

/** Runs a write's steps as pasted code, with `subject` for `this` and `scope` for the names that it uses. */
export function paste(steps, subject, scope) {
  const text = (argument) => argument?.name ?? String(argument);
  const lines = steps.map(({ path, args, value }) =>
    args ? `${path}(${args.map(text)});` : `${path} = ${text(value)};`,
  );
  new Function(...Object.keys(scope), lines.join('\n')).apply(subject, Object.values(scope));
}

/** Numbers are rounded, so that two readings can be compared. */
export const rounded = (value) =>
  JSON.parse(
    JSON.stringify(value, (_, each) =>
      ArrayBuffer.isView(each) ? [...each] : typeof each === 'number' ? Number(each.toFixed(3)) : each,
    ),
  );

export const valueAt = (fields, path) => path.split('.').reduce((owner, key) => owner?.[key], fields);
