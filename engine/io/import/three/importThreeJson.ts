import { strFromU8 } from 'fflate';
import { toUint8Array } from 'js-base64';
import { type Camera, Mesh, MeshStandardMaterial, type Object3D, ObjectLoader, type Scene, TextureSource } from 'three';
import type { ImageReading } from '../../../../link/images.ts';
import { Recorder } from '../../../../link/recorder.ts';
import { readCamera, SceneReader } from '../../../../link/three/read.ts';
import { SHADOW_TYPES } from '../../../../link/three/types.ts';
import { readImageHeader } from '../../../scene/assets.ts';
import { InputError } from '../../../scene/inputError.ts';
import { toCamera } from '../../capture/items.ts';
import { PageMirror } from '../../capture/mirror.ts';
import { readReply } from '../../capture/replies.ts';
import { fileName } from '../../folder.ts';
import { isObject, type JsonObject } from '../../json/read.ts';
import { checkLimit, Tally } from '../../limits.ts';
import type { ModelBuilder, ModelFile } from '../builder.ts';
import { readPixels, toPng } from '../pixels.ts';

/** Format 4.7 began a few releases before three.js rewrote its shadows, and is the nearest that a file comes to saying which wrote it. */
const CURRENT_FORMAT = 4.7;
const REVISIONS = { current: 188, legacy: 181 };

const objectsIn = (list: unknown): JsonObject[] => (Array.isArray(list) ? list.filter(isObject) : []);

/** A shape is stored as its parameters, and a few bytes can ask for any number of triangles. */
function checkSizes({ geometries, object }: JsonObject): void {
  const tally = new Tally();
  for (const geometry of objectsIn(geometries)) {
    const { options, detail = 0, widthSegments: x = 1, heightSegments: y = 1, depthSegments: z } = geometry;
    const divisions = Object.entries({ ...geometry, ...(isObject(options) && options) }).filter(([key]) =>
      /segments$|^steps$/i.test(key),
    );
    const cells = z
      ? Number(x) * Number(y) + Number(z) * (Number(x) + Number(y))
      : divisions.reduce((product, [, count]) => product * Math.max(Number(count) || 1, 1), 1);
    tally.add('triangles', 2 * cells + 20 * (Number(detail) + 1) ** 2);
  }
  const visit = (node: JsonObject, depth: number): void => {
    checkLimit('nesting', depth, 'The model');
    tally.add('entities', 1 + (Number(node.count ?? node.maxInstanceCount) || 0));
    for (const child of objectsIn(node.children)) visit(child, depth + 1);
  };
  if (isObject(object)) visit(object, 1);
}

/** three.js's own loader needs a page to decode images, so each is kept as a file. */
async function readImages(
  { images }: JsonObject,
  { resources, path }: ModelFile,
  builder: ModelBuilder,
): Promise<Record<string, TextureSource<unknown>>> {
  const sources: Record<string, TextureSource<unknown>> = {};
  for (const [index, { uuid, url }] of objectsIn(images).entries()) {
    const name = `image ${index + 1}`;
    let reference: string | null = null;
    if (typeof url === 'string') {
      const [, data] = url.split(/^data:[^,]*;base64,/);
      const decode = async (): Promise<Uint8Array> => toUint8Array(data);
      reference = await (data ? builder.addImage(name, decode) : builder.addImageFile(resources, url, path));
    } else if (isObject(url) && url.type === 'Uint8Array' && Array.isArray(url.data)) {
      const [width, height] = [Number(url.width), Number(url.height)];
      if (url.data.length === 4 * width * height)
        reference = await builder.addPixels(name, { width, height, data: Uint8Array.from(url.data) });
    }
    const file = reference === null ? undefined : builder.assets[reference].bytes;
    sources[String(uuid)] = new TextureSource(file ? { ...readImageHeader(file), file } : null);
  }
  return sources;
}

async function encodeImage({ source, mask }: ImageReading): Promise<Uint8Array> {
  if (mask !== 'green') return source as Uint8Array;
  const image = await readPixels(source as Uint8Array, 'alphaMap', new Tally());
  return toPng({ ...image, data: image.data.map((_, at) => (at % 4 === 3 ? image.data[at - 2] : 255)) });
}

async function parseObject(json: JsonObject, file: ModelFile, builder: ModelBuilder): Promise<Object3D> {
  checkSizes(json);
  const images = await readImages(json, file, builder);
  const loader = Object.assign(new ObjectLoader(), { parseImages: () => images });
  if (json.object) return loader.parse({ ...json, animations: undefined });
  const [geometry] = Object.values(loader.parseGeometries([{ type: 'BufferGeometry', ...json }], {}));
  return new Mesh(geometry, new MeshStandardMaterial());
}

/** Reads what `toJSON()` writes for a scene, an object or a geometry, or what three.js's editor publishes. */
export async function importThreeJson(file: ModelFile, builder: ModelBuilder): Promise<void> {
  const damaged = (error: Error): never => {
    throw error instanceof InputError
      ? error
      : new InputError(`"${fileName(file.path)}" is a damaged three.js file: ${error.message}`);
  };
  await read(file, builder).catch(damaged);
}

async function read(file: ModelFile, builder: ModelBuilder): Promise<void> {
  const json: JsonObject = JSON.parse(strFromU8(file.bytes).replace(/^\uFEFF/, ''));
  const content = isObject(json.scene) ? json.scene : json;
  const scene = (await parseObject(content, file, builder)) as Scene;
  scene.updateMatrixWorld(true);
  const cameras = [
    ...(isObject(json.camera) ? [await parseObject(json.camera, file, builder)] : []),
    ...scene.getObjectsByProperty('isCamera', true),
  ];
  const isCurrent = isObject(content.metadata) && Number(content.metadata.version) >= CURRENT_FORMAT;
  const drawn = { scene, revision: isCurrent ? REVISIONS.current : REVISIONS.legacy, cascades: new Set<never>() };
  const recorder = new Recorder(encodeImage);
  const { update } = readReply({ update: await recorder.record((out) => new SceneReader().read(out, drawn), true) });
  const mirror = new PageMirror();
  const { entities, lights, assets, settings } = update ? mirror.apply(update) : mirror.scene;

  // With no light it is a model like any other, and its flags were never set.
  const flags = lights.length === 0 && { castShadows: true, receiveShadows: true };
  for (const entity of entities) builder.adoptEntity({ ...entity, ...flags });
  builder.lights.push(...lights);
  Object.assign(builder.assets, assets);
  for (const camera of cameras) {
    camera.updateMatrixWorld();
    builder.cameras.push({
      ...toCamera(readCamera(recorder, camera as Camera), 1, new Set()),
      name: camera.name || 'Camera',
    });
  }
  for (const sentence of mirror.omissions()) builder.warn(`Not carried: ${sentence}`);
  if (objectsIn(content.animations).length > 0)
    builder.warn('Left out its animation clips. Export a glTF to keep them.');
  if (lights.length === 0) return;
  const type = SHADOW_TYPES[isObject(json.project) ? Number(json.project.shadowType) : Number.NaN];
  const { rules, ambient, background, exposure, three } = settings;
  builder.settings = { rules, ambient, background, exposure, three: { ...three, type: type ?? three.type } };
  builder.warn(
    `The file does not say which release of three.js draws it${type ? '' : ', or with which filter'}. Check the rules in the toolbar.`,
  );
}
