import { expect, test } from 'vitest';
import { createBindGroup } from '../../render/device/buffers.ts';
import { readBuffer } from '../../render/device/readback.ts';
import { RECORD_STRUCTS, RECORDS_WGSL } from '../../shadows/rules/blitz3d/records.ts';
import { testGpu } from '../../testing/gpu.ts';
import { STRUCTS, STRUCTS_WGSL } from './structs.ts';

const { device } = (await testGpu()).context;

/** WGSL for the first scalar in a value. */
function firstScalar(value, { type, fields, element }) {
  if (element) return firstScalar(`${value}[0]`, element);
  const [first] = Object.entries(fields);
  if (first) return firstScalar(`${value}.${first[0]}`, first[1]);
  return value + (type.startsWith('mat') ? '[0][0]' : type.startsWith('vec') ? '[0]' : '');
}

test.each(Object.entries({ ...STRUCTS, ...RECORD_STRUCTS }))(
  '%s is laid out as the WGSL compiler lays it out',
  async (name, layout) => {
    // Each word of the buffer holds its own offset, under an exponent that keeps it an ordinary float.
    const words = Uint32Array.from({ length: layout.size / 2 }, (_, i) => 0x40000000 + i * 4);
    const reads = Object.entries(layout.fields).map(([member, field]) => firstScalar(`pair[0].${member}`, field));
    const stores = [...reads, firstScalar('pair[1]', layout)].map(
      (read, i) => `found[${i}] = bitcast<u32>(${read}) - 0x40000000u;`,
    );
    const code = `${STRUCTS_WGSL}${RECORDS_WGSL}
    @group(0) @binding(0) var<storage> pair: array<${name}>;
    @group(0) @binding(1) var<storage, read_write> found: array<u32>;
    @compute @workgroup_size(1) fn main() { ${stores.join(' ')} }`;
    const pipeline = device.createComputePipeline({
      layout: 'auto',
      compute: { module: device.createShaderModule({ code }) },
    });
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    const [pair, found] = [words.byteLength, stores.length * 4].map((size) => device.createBuffer({ size, usage }));
    device.queue.writeBuffer(pair, 0, words);
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, createBindGroup(device, pipeline.getBindGroupLayout(0), [pair, found]));
    pass.dispatchWorkgroups(1);
    pass.end();
    device.queue.submit([encoder.finish()]);

    const offsets = Object.values(layout.fields).map(({ offset }) => offset);
    expect([...new Uint32Array(await readBuffer(device, found))]).toEqual([...offsets, layout.size]);
  },
);
