import { type Document, type GLTF, Logger, type Texture, WebIO } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsTransmission,
  KHRMeshQuantization,
  KHRNodeVisibility,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { MAX_COORDINATE } from '../../../scene/fields.ts';
import { listNames } from '../../../text/format.ts';
import { counted } from '../../json/wording.ts';
import type { ModelBuilder, ModelFile } from '../builder.ts';
import { ANIMATION_POINTER } from './animations.ts';
import { dataUriBytes, isDataUri, readContainer } from './container.ts';
import { inspectGltf, MESHOPT } from './inspect.ts';

const EXTENSIONS = [
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsTransmission,
  KHRMeshQuantization,
  KHRNodeVisibility,
  KHRTextureTransform,
];
/** Each gives a texture another image. They are tried in this order, after the texture's own. */
const IMAGE_EXTENSIONS = ['EXT_texture_webp', 'MSFT_texture_dds', 'KHR_texture_basisu', 'EXT_texture_avif'];
/** The successor of the EXT extension. One decoder reads both. */
const KHR_MESHOPT = 'KHR_meshopt_compression';
const KNOWN = [
  ...EXTENSIONS.map(({ EXTENSION_NAME }) => EXTENSION_NAME),
  ...IMAGE_EXTENSIONS,
  KHR_MESHOPT,
  ANIMATION_POINTER,
];

export interface GltfDocument {
  document: Document;
  /** As the file has them. The document holds no animations. */
  animations: GLTF.IAnimation[];
  nodes: GLTF.INode[];
  /** Adds a texture's image to the model, once. Null if it had to be left out. */
  loadImage(texture: Texture): Promise<string | null>;
}

/** Reads and decompresses a glTF, and lists what in it will not be used. */
export async function readDocument(file: ModelFile, builder: ModelBuilder): Promise<GltfDocument> {
  const container = await readContainer(file);
  const { json } = container;
  dropUnused(json, builder);
  inspectGltf(container);
  // With no zfar the projection is infinite, but the reader would fill in 100.
  for (const { perspective } of json.cameras ?? []) if (perspective) perspective.zfar ??= MAX_COORDINATE;
  const images = detachImages(json);
  const { animations = [], nodes = [] } = json;
  json.animations = [];

  file.report('Decoding geometry', 0.15);
  // Everything is in memory by now: readJSON fetches nothing.
  const document = await new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(EXTENSIONS)
    .registerDependencies(await loadDecoders(json.extensionsUsed ?? []))
    .readJSON(container);

  const indices = new Map(
    document
      .getRoot()
      .listTextures()
      .map((texture, index) => [texture, index]),
  );
  const loaded = new Map<Texture, Promise<string | null>>();
  const load = (texture: Texture): Promise<string | null> => {
    const index = indices.get(texture) ?? 0;
    const { uri, name } = images[index];
    if (uri && !isDataUri(uri)) return builder.addImageFile(file.resources, uri, file.path);
    const read = async (): Promise<Uint8Array> => (uri ? dataUriBytes(uri) : (texture.getImage() ?? new Uint8Array()));
    return builder.addImage(String(name || `image ${index}`), read);
  };
  return {
    document,
    animations,
    nodes,
    loadImage(texture) {
      const image = loaded.get(texture) ?? load(texture);
      loaded.set(texture, image);
      return image;
    },
  };
}

function dropUnused(json: GLTF.IGLTF, builder: ModelBuilder): void {
  const { scenes = [], extensionsUsed = [], extensionsRequired = [] } = json;
  if (scenes.length > 1)
    builder.warn(`Left out ${counted(scenes.length - 1, 'other scene')}: only the default one is opened.`);
  const used = [...new Set([...extensionsUsed, ...extensionsRequired])];
  const unknown = used.filter((name) => !KNOWN.includes(name));
  const required = unknown.filter((name) => extensionsRequired.includes(name));
  const optional = unknown.filter((name) => !required.includes(name));
  if (required.length > 0)
    builder.warn(`Left out ${listNames(required, 12)}, which the file requires: it may look wrong.`);
  if (optional.length > 0) builder.warn(`Left out the effects of ${listNames(optional, 12)}.`);

  json.extensionsRequired = [];
  json.extensionsUsed = used.map((name) => (name === KHR_MESHOPT ? MESHOPT : name));
  for (const { extensions } of json.bufferViews ?? [])
    if (extensions?.[KHR_MESHOPT]) extensions[MESHOPT] = extensions[KHR_MESHOPT];
}

/** Gives each texture one image, and hides the images' addresses from the reader. Returns the images as they were. */
function detachImages(json: GLTF.IGLTF): GLTF.IImage[] {
  const images: GLTF.IImage[] = [...(json.images ?? []), { name: 'with no image' }];
  for (const texture of json.textures ?? []) {
    const others = IMAGE_EXTENSIONS.map((name) => (texture.extensions?.[name] as GLTF.ITexture | undefined)?.source);
    texture.source =
      [texture.source, ...others].find((source) => source !== undefined && images[source]) ?? images.length - 1;
  }
  json.images = images.map(({ bufferView }) => (bufferView === undefined ? { uri: '' } : { bufferView }));
  return images;
}

async function loadDecoders(used: readonly string[]): Promise<Record<string, unknown>> {
  return {
    'draco3d.decoder': used.includes(KHRDracoMeshCompression.EXTENSION_NAME) ? await loadDraco() : null,
    'meshopt.decoder': used.includes(MESHOPT) ? await loadMeshopt() : null,
  };
}

async function loadDraco(): Promise<unknown> {
  // @ts-expect-error This file has no types. The package's entry point has, but would bring the encoder too.
  const { default: createDecoder } = await import('draco3dgltf/draco_decoder_gltf_nodejs.js');
  // A bundler turns this into the address of its own copy. In Node, the decoder finds the file beside itself.
  const wasm = new URL('draco3dgltf/draco_decoder_gltf.wasm', import.meta.url);
  return createDecoder(wasm.protocol === 'file:' ? {} : { locateFile: () => wasm.href });
}

async function loadMeshopt(): Promise<unknown> {
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  return MeshoptDecoder;
}
