import { displayName } from '../../../scene/fields.ts';
import { SceneGraph } from '../../../scene/graph.ts';
import { classicLayers, type Material } from '../../../scene/material.ts';
import { type Entity, partMaterial, type Scene, type Settings } from '../../../scene/schema.ts';
import { isLegacy, SIDE_NAMES, usesWebGpu } from '../../../shadows/rules/three/setup.ts';
import { sentences } from '../features.ts';
import { indented, literal, number } from '../javascript.ts';

/** No alpha passes this test. */
const MAX_ALPHA_TEST = 2;

/** Declares `setUpMesh`, which gives a mesh its flags and its materials their shadow sides, and the tables that it reads. */
export function meshCode(scene: Scene): { code: string; omitted: string[] } {
  const { settings } = scene;
  const { meshes } = new SceneGraph(scene);
  const rows = scene.entities.flatMap((entity, index) => {
    // The glTF export leaves out a part with no triangles.
    const parts = meshes[index]?.parts.flatMap(({ indexCount }, part) => (indexCount > 0 ? [part] : []));
    return parts ? [{ id: entity.id, name: displayName(entity), values: entityValues(settings, entity, parts) }] : [];
  });
  // A name stands for its entities only where they all agree.
  const byName = new Map<string, string | null>();
  for (const { name, values } of rows)
    byName.set(name, !byName.has(name) || byName.get(name) === values ? values : null);
  const byId = rows.filter(({ name }) => byName.get(name) === null).map(({ id, values }) => [id, values] as const);
  const testsAlpha = rows.some(({ values }) => values.includes('alphaTest'));
  const { shadowSide } = settings.three;

  const code = `// The meshes that differ from the rest. Where several share a name, the exported glTF gives each its id.
const MESHES_BY_NAME = ${table([...byName])};
const MESHES_BY_ID = ${table(byId)};

function setUpMesh(mesh) {
  // GLTFLoader keeps a node's own name in userData, and makes a group of a mesh with several materials.
  const node = mesh.userData.name === undefined && mesh.parent?.userData.name !== undefined ? mesh.parent : mesh;
  const own = MESHES_BY_ID.get(node.userData.shadowscope?.id) ?? MESHES_BY_NAME.get(node.userData.name ?? node.name) ?? {};
  mesh.castShadow = own.castShadow ?? true;
  mesh.receiveShadow = own.receiveShadow ?? true;
  [mesh.material].flat().forEach((material, index) => {
    const part = own.parts?.[node === mesh ? index : node.children.indexOf(mesh)] ?? {};
    material.shadowSide = part.shadowSide ?? ${shadowSide ? `THREE.${SIDE_NAMES[shadowSide]}` : 'null'};
    if (part.castShadow === false) mesh.castShadow = false;
${indented(indented(testsAlpha ? alphaTestCode(settings) : []))
  .map((line) => `${line}\n`)
  .join('')}  });
}`;
  const omitted = sentences(
    byId.length > 0 && 'Different flags for meshes of one name, unless they are loaded from the exported glTF.',
    testsAlpha &&
      usesWebGpu(settings) &&
      'The faint parts of see-through textures. WebGPURenderer cuts them from the picture as well as the shadow.',
  );
  return { code, omitted };
}

function table(rows: (readonly [string, string | null])[]): string {
  const lines = rows.flatMap(([key, values]) => (values ? [`  [${literal(key)}, { ${values} }],\n`] : []));
  return lines.length > 0 ? `new Map([\n${lines.join('')}])` : 'new Map()';
}

/** The fields of an object literal, or nothing for an entity that is like the rest. */
function entityValues(settings: Settings, entity: Entity, parts: number[]): string {
  const values = parts.map((part) => partValues(settings, partMaterial(entity, part)));
  return sentences(
    !entity.castShadows && 'castShadow: false',
    !entity.receiveShadows && 'receiveShadow: false',
    values.some(Boolean) && `parts: [${values.map((fields) => (fields ? `{ ${fields} }` : '{}')).join(', ')}]`,
  ).join(', ');
}

/** A depth material knows nothing of opacity, so that goes into the value that it tests the texture's alpha against. */
function partValues({ three }: Settings, material: Material): string {
  const { shadowSide, alphaMode, alphaCutoff, opacity } = material;
  const tested = alphaMode === 'blend' && three.transparent === 'alpha-test' && alphaCutoff > 0;
  const faint = tested && opacity < alphaCutoff;
  // Under VSM a receiver casts whatever its flag says.
  const needsTest = faint ? three.type === 'vsm' : tested && classicLayers(material).length > 0;
  return sentences(
    !!shadowSide && `shadowSide: THREE.${SIDE_NAMES[shadowSide]}`,
    faint && 'castShadow: false',
    needsTest && `alphaTest: ${number(Math.min(alphaCutoff / opacity, MAX_ALPHA_TEST))}`,
  ).join(', ');
}

function alphaTestCode(settings: Settings): string[] {
  if (usesWebGpu(settings)) return ['if (part.alphaTest) material.alphaTest = part.alphaTest * material.opacity;'];
  return [
    'if (!part.alphaTest) return;',
    '// This cuts the shadow and leaves the picture whole. three.js resets the test before each draw.',
    `mesh.customDepthMaterial = new THREE.MeshDepthMaterial(${isLegacy(settings) ? '{ depthPacking: THREE.RGBADepthPacking }' : ''});`,
    'mesh.customDistanceMaterial = new THREE.MeshDistanceMaterial();',
    'mesh.onBeforeShadow = (_renderer, _mesh, _camera, _shadowCamera, _geometry, depthMaterial) => {',
    '  depthMaterial.alphaTest = part.alphaTest;',
    '};',
  ];
}
