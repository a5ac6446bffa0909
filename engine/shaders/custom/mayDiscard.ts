/** Whether a shader in WGSL or HLSL has a statement that cuts holes. It may never run. */
export const mayDiscard = (source: string): boolean =>
  /\bdiscard\b|\bclip\s*\(/.test(source.replace(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, ' '));
