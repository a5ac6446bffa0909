import { createDefaultContainer, KHR_DF_MODEL_UASTC, write } from 'ktx-parse';

/** A KTX2 file of one level, by default 4 × 4. */
export function ktx2(fields, data, uncompressedByteLength = data.length) {
  const levels = [{ levelData: Uint8Array.from(data), uncompressedByteLength }];
  return write({ ...createDefaultContainer(), pixelWidth: 4, pixelHeight: 4, levelCount: 1, levels, ...fields });
}

/** One UASTC block in mode 8, which is five bits of mode and then the four bytes of a solid colour. */
export function solidUastc(rgba) {
  const bits = rgba.reduce((sum, value, i) => sum | (BigInt(value) << BigInt(5 + 8 * i)), 0x17n);
  const block = Array.from({ length: 16 }, (_, i) => Number((bits >> BigInt(8 * i)) & 0xffn));
  const sample = {
    bitOffset: 0,
    bitLength: 127,
    channelType: 3,
    samplePosition: [0, 0, 0, 0],
    sampleLower: 0,
    sampleUpper: -1,
  };
  const descriptor = {
    ...createDefaultContainer().dataFormatDescriptor[0],
    colorModel: KHR_DF_MODEL_UASTC,
    texelBlockDimension: [3, 3, 0, 0],
    bytesPlane: [16, 0, 0, 0, 0, 0, 0, 0],
    samples: [sample],
  };
  return ktx2({ dataFormatDescriptor: [descriptor] }, block);
}
