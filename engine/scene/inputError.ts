/** Bad input, with a message written for the person who supplied it. Any other error is a fault of ours. */
export class InputError extends Error {
  override name = 'InputError';
}
