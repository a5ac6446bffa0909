import { type BrowserContext, test as base, expect } from '@playwright/test';

const LOOPBACK = ['127.0.0.1', 'localhost'];

/** Runs in the page: makes every WebGPU error a console error, and keeps the devices where a test can lose them. */
function watchDevices() {
  if (!globalThis.GPUAdapter) return;
  const { requestDevice } = GPUAdapter.prototype;
  globalThis.gpuDevices = [];
  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    const device = await requestDevice.call(this, descriptor);
    device.addEventListener('uncapturederror', ({ error }) => console.error(`WebGPU: ${error.message}`));
    globalThis.gpuDevices.push(device);
    return device;
  };
}

/** Collects a context's WebGPU errors, console errors, exceptions and requests to other hosts. */
export async function watchContext(context: BrowserContext, problems: string[]) {
  await context.addInitScript(watchDevices);
  context.on('console', (message) => message.type() === 'error' && problems.push(`Console: ${message.text()}`));
  context.on('weberror', (error) => problems.push(`Exception: ${error.error().stack}`));
  context.on('request', (request) => {
    const { protocol, hostname } = new URL(request.url());
    if (/^(http|ws)/.test(protocol) && !LOOPBACK.includes(hostname)) problems.push(`Request: ${request.url()}`);
  });
}

/** Every test fails if `problems` is not empty at its end. One that provokes a problem takes it out of the list. */
export const test = base.extend<{ problems: string[] }>({
  problems: [
    async ({ context }, use) => {
      const problems: string[] = [];
      await watchContext(context, problems);
      await use(problems);
      expect(problems).toEqual([]);
    },
    { auto: true },
  ],
});
