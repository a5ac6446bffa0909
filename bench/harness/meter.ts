/** The size that a texture asks for. It leaves out the driver's padding and compression, which cannot be measured. */
export function textureBytes(
  texture: Pick<GPUTexture, 'format' | 'width' | 'height' | 'depthOrArrayLayers' | 'mipLevelCount' | 'sampleCount'>,
): number {
  const [, channels, bits] = /^(r|rg|rgba|bgra)(8|16|32)[a-z]/.exec(texture.format) ?? [];
  const others: Record<string, number> = { stencil8: 1, depth16unorm: 2, 'depth32float-stencil8': 5 };
  const texelBytes = channels ? (channels.length * Number(bits)) / 8 : (others[texture.format] ?? 4);
  let texels = 0;
  for (let level = 0; level < texture.mipLevelCount; level++)
    texels += Math.max(1, texture.width >> level) * Math.max(1, texture.height >> level);
  return texels * texture.depthOrArrayLayers * texture.sampleCount * texelBytes;
}

/** Calls `observe` after each call of a method, on every object of its class. */
function watch<Owner, Name extends keyof Owner>(
  { prototype }: { prototype: Owner },
  name: Name,
  observe: (result: Owner[Name] extends (...args: never[]) => infer Returned ? Returned : never, owner: Owner) => void,
): void {
  const method = prototype[name] as (...args: unknown[]) => Parameters<typeof observe>[0];
  prototype[name] = function (this: Owner, ...args: unknown[]): unknown {
    const result = method.apply(this, args);
    observe(result, this);
    return result;
  } as Owner[Name];
}

/** Watches WebGPU's own classes, so that every engine is counted alike whatever it says of itself. */
export class Meter {
  /** Resolves to the first device that anyone requests. */
  readonly device: Promise<GPUDevice>;
  submissions = 0;
  pipelines = 0;
  compiling = 0;
  /** Of buffers and textures that were created and not destroyed. */
  bytes = 0;

  constructor() {
    this.device = new Promise((resolve) => watch(GPUAdapter, 'requestDevice', resolve));
    watch(GPUQueue, 'submit', () => this.submissions++);
    watch(GPUDevice, 'createRenderPipeline', () => this.pipelines++);
    watch(GPUDevice, 'createRenderPipelineAsync', (pipeline) => {
      this.pipelines++;
      this.compiling++;
      void pipeline.finally(() => this.compiling--);
    });

    const sizes = new WeakMap<object, number>();
    const add = (resource: object, bytes: number): void => {
      sizes.set(resource, bytes);
      this.bytes += bytes;
    };
    const remove = (_: unknown, resource: object): void => {
      this.bytes -= sizes.get(resource) ?? 0;
      sizes.delete(resource);
    };
    watch(GPUDevice, 'createBuffer', (buffer) => add(buffer, buffer.size));
    watch(GPUDevice, 'createTexture', (texture) => add(texture, textureBytes(texture)));
    watch(GPUBuffer, 'destroy', remove);
    watch(GPUTexture, 'destroy', remove);
  }
}
