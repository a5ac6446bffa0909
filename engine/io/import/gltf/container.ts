import { GLB_BUFFER, type GLTF, type JSONDocument } from '@gltf-transform/core';
import { strFromU8 } from 'fflate';
import { toUint8Array } from 'js-base64';
import { InputError } from '../../../scene/inputError.ts';
import { fileName } from '../../folder.ts';
import { readJson } from '../../json/read.ts';
import type { ModelFile } from '../builder.ts';

const GLB_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

export function damaged(file: ModelFile, why: string): InputError {
  return new InputError(`"${fileName(file.path)}" is not a valid glTF file: ${why.replace(/\.$/, '')}.`);
}

/** The JSON of a .gltf or .glb, with the bytes of every buffer. Images are left for when a material needs them. */
export async function readContainer(file: ModelFile): Promise<JSONDocument> {
  const isBinary = strFromU8(file.bytes.subarray(0, 4), true) === 'glTF';
  const [text, binary] = isBinary ? glbChunks(file) : [file.bytes];
  const json = parseJson(file, text);
  const resources: Record<string, Uint8Array | undefined> = { [GLB_BUFFER]: binary };
  for (const [index, buffer] of (json.buffers ?? []).entries()) {
    const { uri } = buffer;
    if (uri === undefined) continue;
    buffer.uri = `buffer ${index}`;
    resources[buffer.uri] = isDataUri(uri) ? dataUriBytes(uri) : await readBufferFile(file, uri);
  }
  return { json, resources } as JSONDocument;
}

export const isDataUri = (uri: string): boolean => /^data:/i.test(uri);
export const dataUriBytes = (uri: string): Uint8Array => toUint8Array(uri.slice(uri.indexOf(',') + 1));

/** The JSON chunk, then the binary one if there is one. */
function glbChunks(file: ModelFile): Uint8Array[] {
  const { bytes } = file;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < GLB_HEADER_BYTES + CHUNK_HEADER_BYTES) throw damaged(file, 'it is cut short');
  if (view.getUint32(4, true) === 1) throw unsupportedVersion(file, '1.0');
  const chunks: Uint8Array[] = [];
  for (let at = GLB_HEADER_BYTES; chunks.length < 2 && at + CHUNK_HEADER_BYTES <= bytes.length; ) {
    const start = at + CHUNK_HEADER_BYTES;
    at = start + view.getUint32(at, true);
    if (at > bytes.length) throw damaged(file, 'it is cut short');
    chunks.push(bytes.subarray(start, at));
  }
  return chunks;
}

function parseJson(file: ModelFile, text: Uint8Array): GLTF.IGLTF {
  // Some exporters pad a .glb's JSON with zeros, not spaces.
  const unpadded = text.subarray(0, text.findLastIndex((byte) => byte > 0x20) + 1);
  const json = readJson(new TextDecoder().decode(unpadded), []) as GLTF.IGLTF | null;
  const version = json?.asset?.version;
  if (!json || version === undefined) throw damaged(file, 'it has no "asset" with a version');
  if (!/^2(\.|$)/.test(String(version))) throw unsupportedVersion(file, version);
  // Every 2.x can be read as 2.0, which is all that the reader admits.
  json.asset.version = '2.0';
  return json;
}

function unsupportedVersion(file: ModelFile, version: string): InputError {
  return new InputError(`"${fileName(file.path)}" is glTF ${version}. Export it again as glTF 2.0.`);
}

async function readBufferFile({ resources, path }: ModelFile, uri: string): Promise<Uint8Array> {
  const found = await resources.find(uri, path).catch((error: Error) => {
    throw new InputError(
      `"${fileName(path)}" keeps its geometry in "${uri}", but ${error.message}. Open the two together, as a folder or a zip.`,
    );
  });
  return resources.read(found);
}
