/** Runs `work` with a line of progress on standard error, if a person is watching it. */
export async function showProgress<Result>(
  label: string,
  work: (onProgress: (done: number) => void) => Promise<Result>,
): Promise<Result> {
  const { stderr } = process;
  // The cursor goes back to the start, so that a warning writes over the line.
  const show = (text: string): void => void (stderr.isTTY && stderr.write(`${text}\x1b[K\r`));
  try {
    return await work((done) => show(`${label} ${Math.floor(done * 100)}%`));
  } finally {
    show('');
  }
}
