// What the command line puts in a page before the page's own code.
import { openEditor, startLink } from './pairing.ts';

Object.assign(globalThis, { shadowscopeLink: { session: startLink(), openEditor } });
