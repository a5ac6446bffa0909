/**
 * `{ ...base, ...more }`, for objects that are made in every frame. V8 gives a literal that starts with a spread and then
 * adds fields a new hidden class each time, so that making it, and every later read of it, takes a slow path.
 */
export const extended = <Base extends object, More extends object>(base: Base, more: More): Base & More =>
  Object.assign({}, base, more);
