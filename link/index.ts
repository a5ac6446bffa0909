// `import 'shadowscope/link'`, before the page makes its renderer.
import { createButton } from './button.ts';
import { openEditor as openAt, startLink } from './pairing.ts';

export interface LinkOptions {
  /** The editor's address, local or hosted. By default, where `npx shadowscope` serves it. */
  editor?: string;
  /** Off, the page gets no button, and calls `openEditor` from a control of its own. */
  button?: boolean;
}

const options: Required<LinkOptions> = { editor: 'http://127.0.0.1:4870/', button: true };
let button: HTMLButtonElement | undefined;

/** Opens the editor and pairs with it. Call it from a click or a key. Returns false if the browser blocked the window. */
export const openEditor = (): boolean => openAt(options.editor) !== null;

export function configureLink(changes: LinkOptions): void {
  Object.assign(options, changes);
  if (options.button && button) document.documentElement.append(button);
  else button?.remove();
}

// On a server that renders the page, there is nothing to link.
if (typeof document !== 'undefined') {
  startLink();
  button = createButton(openEditor);
  configureLink({});
}
