import { createHlslCompiler } from '../../node/hlsl.ts';

/** Shared, because Slang takes seconds to start. No test asserts on time, so a slow machine gets plenty. */
export const hlsl = createHlslCompiler({ timeLimitMs: 150_000 });

export const optedIn = (mode) => `blitz3d_shader 3\nlayout 4\nmode ${mode}\nmulti-light-shadows 1`;
export const HLSL_INCLUDES = '#include "blitz3d_interface.hlsli"\n#include "blitz3d_multi_light_shadows.hlsli"\n';
