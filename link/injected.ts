// What the command line puts in a page before the page's own code.
import { openEditor, startLink } from './pairing.ts';

const session = startLink();

export const answer = session.answer.bind(session);
export { openEditor };
