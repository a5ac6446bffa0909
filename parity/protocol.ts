import type { Camera } from '../engine/index.ts';

/** What a page is asked to draw: the two files that a user would export, seen from a camera in world space. */
export interface PageJob {
  /** The glTF export, in base64. */
  glb: string;
  /** The engine's code export, as CommonJS. */
  code: string;
  camera: Camera;
  width: number;
  height: number;
  /** Whatever else the engine's page needs, such as which renderer to use. */
  options: Record<string, string>;
}

/** PNG data URLs of the canvas, in sRGB with no tone mapping or anti-aliasing, with shadows on and then off. */
export type PageResult = [on: string, off: string];

export interface Page {
  draw(job: PageJob): Promise<PageResult>;
}

/** Runs an export in a page, with the modules that it imports. */
export function loadExport<Exports>({ code }: PageJob, modules: Record<string, unknown>): Exports {
  const module = { exports: {} };
  const require = (name: string): unknown => {
    if (!(name in modules)) throw new Error(`The export imports "${name}", which the page lacks.`);
    return modules[name];
  };
  new Function('module', 'require', code)(module, require);
  return module.exports as Exports;
}

export async function glbBytes({ glb }: PageJob): Promise<ArrayBuffer> {
  return (await fetch(`data:model/gltf-binary;base64,${glb}`)).arrayBuffer();
}
