const STYLE =
  'all:initial;position:fixed;right:12px;bottom:12px;z-index:2147483647;padding:7px 12px;border-radius:16px;' +
  'border:1px solid #4a5262;background:#181b22;color:#e8ebf1;font:500 13px system-ui,sans-serif;cursor:pointer';
const LABEL = 'Debug shadows';

/** A browser opens a window only for a click, so the page gets a button. `open` says whether a window was opened. */
export function createButton(open: () => boolean): HTMLButtonElement {
  const button = document.createElement('button');
  Object.assign(button, { type: 'button', textContent: LABEL, title: 'Open this scene in Shadowscope' });
  button.style.cssText = STYLE;
  button.addEventListener('click', (event) => {
    event.stopPropagation();
    button.textContent = open() ? LABEL : 'Allow pop-ups for this page, then click again';
  });
  return button;
}
