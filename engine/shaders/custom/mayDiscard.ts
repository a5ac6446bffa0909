import { withoutComments } from './names.ts';

/** Whether a shader in WGSL or HLSL has a statement that cuts holes. It may never run. */
export const mayDiscard = (source: string): boolean => /\bdiscard\b|\bclip\s*\(/.test(withoutComments(source));
