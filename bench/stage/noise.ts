/** A number from 0 up to 1 that depends only on three integers: their weighted sum, through MurmurHash3's finaliser. */
export function noise(a: number, b = 0, c = 0): number {
  let bits = Math.imul(a + 1, 0x9e3779b1) + Math.imul(b, 0x7feb352d) + Math.imul(c, 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}
