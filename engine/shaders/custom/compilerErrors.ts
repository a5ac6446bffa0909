import { type CustomProgram, ENTRY_SIGNATURES } from './customProgram.ts';
import type { ShaderProblem } from './manifest.ts';

type Message = Pick<GPUCompilationMessage, 'type' | 'message' | 'lineNum' | 'linePos'>;

/** Firefox's compiler quotes the whole module's lines under this mark, and sometimes gives the place nowhere else. */
const QUOTED_PLACE = /┌─ .*:(\d+):(\d+)$/m;

/** Moves a compiler's errors to the user's own lines. One raised in the engine's text is put on the line that its notes name. */
export function locateErrors(
  messages: readonly Message[],
  { manifest: { mode }, linesBefore }: Pick<CustomProgram, 'manifest' | 'linesBefore'>,
): ShaderProblem[] {
  return messages
    .filter(({ type }) => type === 'error')
    .map((error) => {
      const [quoted, lineNum = 0, linePos = 0] = QUOTED_PLACE.exec(error.message) ?? [];
      const places = [error, { lineNum: Number(lineNum), linePos: Number(linePos) }, ...messages];
      const own = places.find((place) => place.lineNum > linesBefore);
      const message = quoted ? withoutQuotation(error.message) : error.message;
      if (own) return { part: 'source', line: own.lineNum - linesBefore, column: own.linePos, message };
      const missing = `A ${mode} shader must declare "${ENTRY_SIGNATURES[mode]}" (${message}).`;
      return { part: 'source', line: 1, column: 1, message: missing };
    });
}

/** Keeps the headline and the notes, since the quoted line numbers are not the user's. */
function withoutQuotation(message: string): string {
  const [headline, ...rest] = message.trim().split('\n');
  const notes = rest.flatMap((line) => /^\s*= (.*)/.exec(line)?.[1] ?? []);
  return [headline.replace(/^Shader .*?error: /, ''), ...notes].join(': ');
}
