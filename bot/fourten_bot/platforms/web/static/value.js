// The running value: exact arithmetic on what has been entered so far. It judges nothing.

/** @typedef {[numerator: bigint, denominator: bigint]} Fraction */

/** @type {Record<string, (a: Fraction, b: Fraction) => Fraction>} */
const OPERATIONS = {
  "+": ([a, b], [c, d]) => [a * d + c * b, b * d],
  "-": ([a, b], [c, d]) => [a * d - c * b, b * d],
  "*": ([a, b], [c, d]) => [a * c, b * d],
  "/": ([a, b], [c, d]) => [a * d, d === 0n ? 0n : b * c],
};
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
  return OPERATIONS[sign]?.(left, right) ?? left;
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
 * As `10` or `-4/5`; `1/0` after a division by zero; null if it is no expression.
 * A sign at the end is left out, and open parentheses count as closed.
 * @param {string} text
 */
export function runningValue(text) {
  const rest = tokens(text);
  while (/^[-+*/(]$/.test(rest.at(-1) ?? "")) rest.pop();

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

  const sum = () => chain(["+", "-"], () => chain(["*", "/"], factor));
  const value = sum();
  return value && !rest.length ? written(value) : null;
}

/** @param {Fraction} fraction */
function written([numerator, denominator]) {
  if (denominator === 0n) return "1/0";
  let [a, b] = [numerator, denominator];
  while (b) [a, b] = [b, a % b];
  const divisor = denominator / a < 0n ? -a : a;
  const [top, bottom] = [numerator / divisor, denominator / divisor];
  return bottom === 1n ? `${top}` : `${top}/${bottom}`;
}
