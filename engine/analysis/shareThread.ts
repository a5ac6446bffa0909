/** How long work may hold the thread. */
const SLICE_MS = 12;
let sliceStart = 0;

/** Lets the page handle input and draw, if this work has held the thread for a while. */
export async function shareThread(): Promise<void> {
  if (performance.now() - sliceStart < SLICE_MS) return;
  await new Promise((resolve) => setTimeout(resolve));
  sliceStart = performance.now();
}
