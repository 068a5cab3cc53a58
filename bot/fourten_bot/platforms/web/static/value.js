// The running value: exact arithmetic on what has been entered so far. It judges nothing.

/** @typedef {[numerator: bigint, denominator: bigint]} Fraction */

/** @type {Record<string, (a: Fraction, b: Fraction) => Fraction>} */
const OPERATIONS = {
  "+": ([a, b], [c, d]) => [a * d + c * b, b * d],
  "-": ([a, b], [c, d]) => [a * d - c * b, b * d],
  "*": ([a, b], [c, d]) => [a * c, b * d],
  "/": ([a, b], [c, d]) => [a * d, d === 0n ? 0n : b * c],
  "^": power,
};
/** Under house rules, no numerator or denominator on the way may be larger. */
const BOUND = 10n ** 15n;
const BITS = 50n;
/** @type {Fraction} */
const NO_VALUE = [0n, 0n];
/** @type {[RegExp, string][]} */
const SPELLINGS = [
  [/[x×·⋅]/gi, "*"],
  [/[÷:]/g, "/"],
  [/[−–—]/g, "-"],
  [/[[{]/g, "("],
  [/[\]}]/g, ")"],
  [/=\s*\d*\s*$/, ""],
];

/**
 * @param {string} sign
 * @param {Fraction} left
 * @param {Fraction} right
 * @returns {Fraction}
 */
export function apply(sign, left, right) {
  const [top, bottom] = OPERATIONS[sign]?.(left, right) ?? left;
  if (!bottom) return NO_VALUE;
  let [a, b] = [top, bottom];
  while (b) [a, b] = [b, a % b];
  const divisor = bottom / a < 0n ? -a : a;
  return [top / divisor, bottom / divisor];
}

/**
 * It has no value if it is undefined, irrational or far beyond the bound.
 * @param {Fraction} base
 * @param {Fraction} exponent
 * @returns {Fraction}
 */
function power([a, b], [times, degree]) {
  if (!b || !degree || (a < 0n && degree > 1n) || isBeyond([a, b])) return NO_VALUE;
  if (!a) return times > 0n ? [0n, 1n] : NO_VALUE;
  const [top, bottom] = [root(a, degree), root(b, degree)];
  const count = times < 0n ? -times : times;
  if (!top || !bottom) return NO_VALUE;
  if (top * top === 1n && bottom === 1n) return [count % 2n ? top : 1n, 1n];
  if (count > BITS) return NO_VALUE;
  return times < 0n ? [bottom ** count, top ** count] : [top ** count, bottom ** count];
}

/**
 * The whole root, or 0 if there is none.
 * @param {bigint} number
 * @param {bigint} degree
 */
function root(number, degree) {
  if (degree === 1n || number === 1n) return number;
  const guess = BigInt(Math.round(Number(number) ** (1 / Number(degree))));
  return degree <= BITS && guess ** degree === number ? guess : 0n;
}

/** @param {Fraction} fraction */
export function isBeyond([top, bottom]) {
  return top > BOUND || -top > BOUND || bottom > BOUND;
}

/**
 * Numbers and single characters, with signs in their plain spellings.
 * @param {string} text
 * @returns {string[]}
 */
export function tokens(text) {
  const plain = SPELLINGS.reduce((t, [from, to]) => t.replace(from, to), text.normalize("NFKC"));
  return plain.match(/\d+|\S/g) ?? [];
}

/**
 * As `10` or `-4/5`; `1/0` if it has no value; null if it is no expression.
 * A sign at the end is left out, and open parentheses count as closed.
 * @param {string} text
 * @param {PuzzleView} puzzle
 */
export function runningValue(text, { signs, negation }) {
  const rest = tokens(text);
  while (/^[-+*/^(]$/.test(rest.at(-1) ?? "")) rest.pop();

  /**
   * @param {string[]} signs
   * @param {() => Fraction | null} operand
   */
  function chain(signs, operand) {
    let left = operand();
    while (left && signs.includes(rest[0] ?? "")) {
      const sign = rest.shift() ?? "";
      const right = operand();
      left = right && apply(sign, left, right);
    }
    return left;
  }

  /** @returns {Fraction | null} */
  function factor() {
    const token = rest.shift() ?? "";
    if (token !== "(") return /^\d+$/.test(token) ? [BigInt(token), 1n] : null;
    const inner = sum();
    return (rest.shift() ?? ")") === ")" ? inner : null;
  }

  /** @returns {Fraction | null} */
  function signed() {
    const isNegated = negation && rest[0] === "-" && rest.shift();
    const left = isNegated ? signed() : factor();
    if (isNegated) return left && [-left[0], left[1]];
    if (!left || rest[0] !== "^" || !signs.includes("^")) return left;
    rest.shift();
    const right = signed();
    return right && apply("^", left, right);
  }

  const sum = () => chain(["+", "-"], () => chain(["*", "/"], signed));
  const value = sum();
  return value && !rest.length ? written(value) : null;
}

/** @param {Fraction} fraction */
function written([top, bottom]) {
  if (!bottom) return "1/0";
  return bottom === 1n ? `${top}` : `${top}/${bottom}`;
}
