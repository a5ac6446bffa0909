import type { Material } from '../../../scene/material.ts';
import { createMaterial } from '../../../scene/schema.ts';
import { fileName } from '../../folder.ts';
import { checkLimit, Tally } from '../../limits.ts';
import type { ModelBuilder, ModelFile, Part } from '../builder.ts';
import { type MtlMaterial, mtlMaterial, parseMtl } from './mtl.ts';
import { parseObj } from './parseObj.ts';

export async function importObj(file: ModelFile, builder: ModelBuilder): Promise<void> {
  const { vertices, groups, libraries, warnings } = parseObj(file.bytes, (read) =>
    file.report('Reading faces', read * 0.6),
  );
  for (const warning of warnings) builder.warn(warning);
  const { defined, complete } = await readLibraries(libraries, file, builder);

  const materials = new Map<string, Material>();
  const byName = new Map(defined.toReversed().map((mtl) => [mtl.name, mtl]));
  const byLowerCaseName = new Map(defined.toReversed().map((mtl) => [mtl.name.toLowerCase(), mtl]));
  const convertMaterial = async (name: string): Promise<Material> => {
    checkLimit('materials', materials.size + 1, 'The model');
    const source = byName.get(name) ?? byLowerCaseName.get(name.toLowerCase());
    if (source) return mtlMaterial(source, file.resources, builder);
    if (name && complete) builder.warn(`Left out the material "${name}": no MTL file defines it.`);
    return createMaterial({ name, twoSided: true, ...(vertices.colors && { color: [1, 1, 1] }) });
  };

  const groupCounts = new Map<string, number>();
  for (const { object } of groups) groupCounts.set(object, (groupCounts.get(object) ?? 0) + 1);
  const parents = new Map<string, string>();
  for (const [index, { object, group, surfaces }] of groups.entries()) {
    file.report('Building meshes and textures', 0.6 + (0.35 * index) / groups.length);
    const parts: Part[] = [];
    for (const [name, { values, length }] of surfaces) {
      const material = materials.get(name) ?? (await convertMaterial(name));
      materials.set(name, material);
      parts.push({ vertices, indices: values.subarray(0, length), material });
    }
    // An object of several groups becomes their parent. With one group, the two are one entity.
    const nested = object !== '' && groupCounts.get(object) !== 1;
    if (nested && !parents.has(object)) parents.set(object, builder.addEntity({ name: object }));
    const name = (nested && group) || object || group || fileName(file.path).replace(/\.obj$/i, '');
    builder.addEntity({ name, parent: parents.get(object) ?? null, ...builder.addMesh(name, parts) });
  }
}

/** `complete` unless a library had to be left out, which already explains any material that is missing. */
async function readLibraries(
  lines: readonly string[],
  { resources, path }: ModelFile,
  builder: ModelBuilder,
): Promise<{ defined: MtlMaterial[]; complete: boolean }> {
  // A line may list several files, and a file's name may hold spaces, so it is split only after an extension.
  const references = new Set(lines.flatMap((line) => line.split(/(?<=\.mtl)\s+/i)));
  const libraries: (MtlMaterial[] | null)[] = [];
  const tally = new Tally();
  const opened = new Set<string>();
  for (const reference of references) {
    const read = async (): Promise<MtlMaterial[]> => {
      // A model and its MTL file are often renamed without updating the mtllib line.
      const found = await resources
        .find(reference, path)
        .catch((error) =>
          resources.find(fileName(path).replace(/\.obj$/i, '.mtl'), path).catch(() => Promise.reject(error)),
        );
      if (opened.has(found)) return [];
      opened.add(found);
      return parseMtl(await resources.read(found), found, tally);
    };
    libraries.push(await builder.loadOrWarn(`the materials in "${reference}"`, read));
  }
  return { defined: libraries.flatMap((library) => library ?? []), complete: !libraries.includes(null) };
}
