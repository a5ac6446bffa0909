/**
 * Calls `listener` with each object that is given a property of this name, which is how an instance of a class is found
 * in a bundle that exports nothing. Minifiers keep property names. The object gets its property as usual.
 */
export function trapProperty(name: string, listener: (owner: object) => void): void {
  const earlier = Object.getOwnPropertyDescriptor(Object.prototype, name)?.set;
  Object.defineProperty(Object.prototype, name, {
    configurable: true,
    set(this: object, value: unknown) {
      if (earlier) earlier.call(this, value);
      else Object.defineProperty(this, name, { value, configurable: true, enumerable: true, writable: true });
      listener(this);
    },
  });
}
