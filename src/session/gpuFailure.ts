export interface GpuFailure {
  code: 'no-webgpu' | 'no-adapter' | 'device-lost' | 'failed';
  message: string;
}

/** What went wrong, and what to try. */
export function describeFailure({ code, message }: GpuFailure): { title: string; advice: string } {
  switch (code) {
    case 'no-webgpu':
      return isSecureContext
        ? {
            title: 'This browser has no WebGPU',
            advice:
              'Open this page in a current Chrome, Edge, Firefox or Safari. In Firefox on Linux, turn on dom.webgpu.enabled at about:config, and reload.',
          }
        : {
            title: 'WebGPU needs a secure page',
            advice: 'Browsers offer it only over HTTPS or on localhost. Open this page at such an address.',
          };
    case 'no-adapter':
      return {
        title: 'WebGPU found no graphics adapter',
        advice:
          'Turn on graphics acceleration in the browser’s settings, or update the graphics driver. In Chrome on Linux, enable WebGPU and Vulkan at chrome://flags. In Firefox, turn on gfx.webgpu.ignore-blocklist at about:config, and restart it.',
      };
    case 'device-lost':
      return {
        title: 'The GPU device keeps being lost',
        advice: `Make the shadow maps smaller or fewer, then try again. The browser says: ${message || 'nothing more.'}`,
      };
    case 'failed':
      return { title: 'The picture could not be drawn', advice: message };
  }
}
