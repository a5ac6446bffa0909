import { InputError } from '../../scene/inputError.ts';
import type { Scene } from '../../scene/schema.ts';
import { type Folder, fileName } from '../folder.ts';
import { ModelBuilder, type ModelFile } from './builder.ts';
import { Resources } from './resources.ts';
import { finishRigs, withImportedClips } from './rigs.ts';
import { restoreExport, stageModel } from './staging.ts';

const IMPORTERS = {
  gltf: async () => (await import('./gltf/importGltf.ts')).importGltf,
  b3d: async () => (await import('./b3d/importB3d.ts')).importB3d,
  fbx: async () => (await import('./fbx/importFbx.ts')).importFbx,
  obj: async () => (await import('./obj/importObj.ts')).importObj,
  three: async () => (await import('./three/importThreeJson.ts')).importThreeJson,
} satisfies Record<string, () => Promise<(file: ModelFile, builder: ModelBuilder) => Promise<void>>>;

export type ModelFormat = keyof typeof IMPORTERS;

/** A model as a scene that is ready to look at. `added` holds the ids of what is not from the file. */
export async function importModel(
  format: ModelFormat,
  folder: Folder,
  file: Omit<ModelFile, 'resources'>,
): Promise<{ scene: Scene; warnings: string[]; added: string[] }> {
  const name = fileName(file.path);
  const builder = await ModelBuilder.create();
  await (await IMPORTERS[format]())({ ...file, resources: new Resources(folder) }, builder);
  if (!builder.saved && builder.lights.length === 0 && !builder.entities.some(({ mesh }) => mesh)) {
    throw new InputError([`"${name}" has no triangles and no lights.`, ...builder.warnings.slice(0, 3)].join(' '));
  }
  file.report('Fitting the camera and lights', 0.95);
  const title = name.replace(/\.[^.]+$/, '');
  finishRigs(builder, title);
  const staged = builder.saved
    ? restoreExport(builder, builder.saved, title)
    : stageModel(builder, title, format === 'gltf');
  return {
    ...staged,
    scene: withImportedClips(
      { ...staged.scene, settings: { ...staged.scene.settings, ...builder.settings } },
      builder,
      title,
    ),
    warnings: builder.warnings,
  };
}
