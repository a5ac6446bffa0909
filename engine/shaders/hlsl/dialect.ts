// Slang reads most HLSL as it stands. This file makes up the difference, so that a shader means what it does in Direct3D.

const SIZES = [2, 3, 4];
/** Each pair of vector sizes, the smaller first. */
const NARROWINGS = SIZES.flatMap((small) => SIZES.filter((large) => large > small).map((large) => [small, large]));
const first = (count: number): string => 'xyzw'.slice(0, count);
const lines = <Item>(items: Item[], write: (item: Item) => string): string => items.map(write).join('\n');

/** Slang picks the overload with the cheapest conversions. These cost more than any change of the element type but the last resort, 900. */
const TRUNCATION_COST = { toVector: 850, widening: 870, toScalar: 880 };

const conversion = (cost: number, from: string, statement: string): string =>
  `__implicit_conversion(${cost}) [ForceInline] __init(${from} v) { ${statement}; }`;

/**
 * HLSL drops a vector's last components wherever a shorter one is wanted, and Slang calls that an error. Slang would go
 * on to make a longer vector from the first component of a shorter one, so a cheaper conversion refuses that.
 */
const TRUNCATIONS = `
${lines(NARROWINGS, ([small, large]) => `extension<T> vector<T, ${small}> { ${conversion(TRUNCATION_COST.toVector + large - small, `vector<T, ${large}>`, `this = v.${first(small)}`)} }`)}
${lines(NARROWINGS, ([small, large]) => `extension float${large} { ${conversion(TRUNCATION_COST.widening, `float${small}`, `static_assert(false, "cannot convert from float${small} to float${large}"); this = v.x`)} }`)}
extension float { ${lines(SIZES, (size) => conversion(TRUNCATION_COST.toScalar, `float${size}`, 'this = v.x'))} }
`;

const wrapper = (name: string, type: string, sources: [from: string, value: string][]): string =>
  `struct ${name} { ${type} value; ${lines(sources, ([from, value]) => conversion(TRUNCATION_COST.toVector, from, `this.value = ${value}`))} };`;

/**
 * Slang's operators and intrinsics are generic, so it tries no truncation on their arguments. Overloads supply them,
 * with parameters of these types. No scalar converts to one, and a vector does so dearly, so these overloads take no
 * call from Slang's own.
 */
const LONGER = `
${lines([2, 3], (size) =>
  wrapper(
    `B3DLonger${size}`,
    `float${size}`,
    SIZES.filter((large) => large > size).map((large) => [`float${large}`, `v.${first(size)}`]),
  ),
)}
${lines(['3', '3x3', '4x4'], (shape) => wrapper(`B3DOnly${shape}`, `float${shape}`, [[`float${shape}`, 'v']]))}
`;

/** For each vector size and each place among the arguments, an overload that truncates the argument there. */
function truncating(name: string, arity: number, call = (args: string[]): string => `${name}(${args})`): string {
  const names = [...'abc'].slice(0, arity);
  return lines([2, 3], (size) =>
    lines(names, (long) => {
      const result = name === 'dot' || name === 'distance' ? 'float' : `float${size}`;
      const parameters = names.map((each) => `${each === long ? 'B3DLonger' : 'float'}${size} ${each}`);
      const args = names.map((each) => (each === long ? `${each}.value` : each));
      return `[ForceInline] ${result} ${name}(${parameters}) { return ${call(args)}; }`;
    }),
  );
}

const OPERATORS = [...'+-*/'];

const MIXED_SIZES = `
${lines(OPERATORS, (op) => truncating(`operator${op}`, 2, ([a, b]) => `${a} ${op} ${b}`))}
${lines(OPERATORS, (op) =>
  lines(
    [2, 3],
    (size) => `[ForceInline] void operator${op}=(inout float${size} a, B3DLonger${size} b) { a ${op}= b.value; }`,
  ),
)}
${lines(['dot', 'distance', 'min', 'max', 'pow', 'step', 'fmod', 'reflect'], (name) => truncating(name, 2))}
${lines(['lerp', 'clamp', 'smoothstep'], (name) => truncating(name, 3))}
[ForceInline] float4 mul(B3DOnly3 v, B3DOnly4x4 m) { return mul(float4(v.value, 0), m.value); }
[ForceInline] float4 mul(B3DOnly4x4 m, B3DOnly3 v) { return mul(m.value, float4(v.value, 0)); }
[ForceInline] float3 mul(B3DLonger3 v, B3DOnly3x3 m) { return mul(v.value, m.value); }
[ForceInline] float3 mul(B3DOnly3x3 m, B3DLonger3 v) { return mul(m.value, v.value); }
`;

/** Slang would spread a whole number into a vector, and take a dot product with it. */
const SCALED = ['vector<float, N>', 'matrix<float, N, M>'].flatMap((type) => {
  const generic = `${type} mul<let N : int${type.includes('M') ? ', let M : int' : ''}>`;
  return [
    `${generic}(int s, ${type} x) { return x * float(s); }`,
    `${generic}(${type} x, int s) { return x * float(s); }`,
  ];
});

const FLOATS = ['float', ...SIZES.map((size) => `float${size}`)];
const DERIVATIVES = { ddx_fine: 'dpdxFine', ddy_fine: 'dpdyFine', ddx_coarse: 'dpdxCoarse', ddy_coarse: 'dpdyCoarse' };

/** Intrinsics that Slang lacks for WGSL or for Metal. */
const INTRINSICS = `
[ForceInline] float dot(float a, float b) { return a * b; }
${lines(FLOATS, (type) => `void clip(${type} x) { if (any(x < 0.0)) discard; }`)}
${lines(FLOATS, (type) => `${type} frexp(${type} x, out ${type} exponent) { ${type.replace('float', 'int')} whole; ${type} fraction = frexp(x, whole); exponent = whole; return fraction; }`)}
${lines(Object.entries(DERIVATIVES), ([name, inWgsl]) =>
  lines(
    FLOATS,
    (type) =>
      `${type} ${name}(${type} x) { __target_switch { case wgsl: __intrinsic_asm "${inWgsl}"; default: return ${name.slice(0, 3)}(x); } }`,
  ),
)}
`;

/** The type that a one-channel texture array is read as. WGSL needs to be told that it holds depths. */
export const DEPTH_ARRAY = 'Texture2DArrayOfDepth';

/** A Slang module that every shader imports. */
export const DIALECT_MODULE = `
typealias ${DEPTH_ARRAY} = _Texture<float, __Shape2D, 1, 0, 0, 0, 1, 0, 0>;
${TRUNCATIONS}
${LONGER}
${MIXED_SIZES}
${SCALED.join('\n')}
${INTRINSICS}
`;

const SHAPES = ['', '1', ...SIZES, ...SIZES.flatMap((rows) => SIZES.map((columns) => `${rows}x${columns}`))];
const FULL_PRECISION = {
  half: 'float',
  min16float: 'float',
  min10float: 'float',
  min16int: 'int',
  min16uint: 'uint',
  dword: 'uint',
};

/** Direct3D may compute these types in 32 bits, and does so for `half`. Slang's need an optional feature of WebGPU. */
export const DIALECT_MACROS = lines(Object.entries(FULL_PRECISION), ([type, full]) =>
  lines(SHAPES, (shape) => `#define ${type}${shape} ${full}${shape}`),
);

/** Respells what no declaration or macro can. Every line stays where it was. */
export const toDialect = (source: string): string =>
  source
    .replace(/\bTexture2DArray[ \t]*<[ \t]*float[ \t]*>/g, `${DEPTH_ARRAY} `)
    // Of the engine's arrays, only the cookies at t9 hold colours.
    .replace(/\bTexture2DArray(?=\s+\w)(?!\s+\w+\s*:\s*register\s*\(\s*t9\b)/g, DEPTH_ARRAY)
    .replace(/\bunsigned[ \t]+int(?=[1-4]?\b)/g, 'uint')
    .replace(/(?<![\w.])((?:\d+\.\d*|\.\d+)(?:e[+-]?\d+)?)h\b/gi, '$1f');
