const [TAB, LINE_FEED, RETURN, SPACE, MINUS, PLUS, POINT, SLASH, ZERO, E, F, N, T, V] = Array.from(
  '\t\n\r -+./0efntv',
  (character) => character.charCodeAt(0),
);
/** Setting this bit makes a letter lower case. */
const LOWER_CASE = 32;
const MAX_NUMBERS = 96;
const MAX_DIGITS = 40;
/** Each of these is an exact double, so one division by it rounds a short decimal correctly. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

export type GeometryKeyword = 'v' | 'vt' | 'vn' | 'f';

/**
 * Reads a line that is only `v`, `vt`, `vn` or `f` and numbers, straight from the bytes. Nearly all of an OBJ file is
 * such lines, and making strings of them would take most of an import's time.
 */
export class PlainLine {
  keyword: GeometryKeyword = 'v';
  /** A face has three for each corner: position, texture coordinate and normal, with 0 for one that is left out. */
  readonly numbers = new Float64Array(MAX_NUMBERS);
  count = 0;
  /** After a line has been read, where it ends. */
  at = 0;
  private readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  /** Returns whether the line that starts there is plain. */
  read(start: number): boolean {
    const { bytes, numbers } = this;
    const second = bytes[start + 1];
    if (bytes[start] === F) this.keyword = 'f';
    else if (bytes[start] === V) this.keyword = second === T ? 'vt' : second === N ? 'vn' : 'v';
    else return false;
    this.at = start + this.keyword.length;
    for (this.count = 0; this.count + 3 <= MAX_NUMBERS; ) {
      const wordEnd = this.at;
      while (bytes[this.at] === SPACE || bytes[this.at] === TAB) this.at++;
      if (this.at >= bytes.length || bytes[this.at] === LINE_FEED || bytes[this.at] === RETURN) return true;
      const first = this.at === wordEnd ? NaN : this.number();
      if (!Number.isFinite(first)) return false;
      numbers[this.count++] = first;
      if (this.keyword !== 'f') continue;
      for (let field = 1; field < 3; field++) {
        const isGiven = bytes[this.at] === SLASH && bytes[++this.at] > SPACE && bytes[this.at] !== SLASH;
        const index = isGiven ? this.number() : 0;
        if (Number.isNaN(index)) return false;
        numbers[this.count++] = index;
      }
    }
    return false;
  }

  /** NaN if there is none. */
  private number(): number {
    const { bytes } = this;
    let { at } = this;
    const sign = bytes[at] === MINUS ? -1 : 1;
    if (sign < 0 || bytes[at] === PLUS) at++;
    let value = 0;
    let digits = 0;
    let digitsBeforePoint = -1;
    for (; ; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
        digits++;
      } else if (bytes[at] === POINT && digitsBeforePoint < 0) digitsBeforePoint = digits;
      else break;
    }
    let power = digitsBeforePoint < 0 ? 0 : digitsBeforePoint - digits;
    if ((bytes[at] | LOWER_CASE) === E) {
      const direction = bytes[++at] === MINUS ? -1 : 1;
      if (direction < 0 || bytes[at] === PLUS) at++;
      const first = at;
      let exponent = 0;
      for (; bytes[at] >= ZERO && bytes[at] <= ZERO + 9; at++) exponent = exponent * 10 + bytes[at] - ZERO;
      power = at === first ? NaN : power + direction * exponent;
    }
    this.at = at;
    if (digits === 0 || digits > MAX_DIGITS || !(Math.abs(power) < POWERS_OF_TEN.length)) return NaN;
    return sign * (power < 0 ? value / POWERS_OF_TEN[-power] : value * POWERS_OF_TEN[power]);
  }
}
