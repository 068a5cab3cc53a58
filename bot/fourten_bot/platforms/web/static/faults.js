// What the server would refuse in a finished expression, and which of its pieces are to blame.

import { endsWithNumber, parts } from "./expression.js";
import { apply } from "./value.js";

/** @typedef {{top: bigint, bottom: bigint, loosest: number}} Operand */
/** @typedef {{tip: string, blamed: {kind: string, at: number}[]}} Fault */

/** @type {Record<string, number>} */
const PRECEDENCE = { "+": 1, "-": 1, "*": 2, "/": 2 };
const NUMBER = 3;

/**
 * The first rule that it breaks, however it goes on. Null if it has broken none yet.
 * @param {Expression} expression
 * @param {PuzzleView} puzzle
 * @returns {Fault | null}
 */
export function brokenRule(expression, puzzle) {
  const banned = expression.signs.flatMap((sign, at) =>
    sign && !puzzle.signs.includes(sign) ? [{ kind: "sign", at }] : [],
  );
  if (banned.length) return { tip: "tipBanned", blamed: banned };
  if (unfinished(expression, { ...puzzle, needsAll: false })) return null;
  const { pairs, broken } = walk(expression, puzzle.numbers);
  if (pairs > puzzle.pairs) {
    const all = parts(expression).filter(({ kind }) => "()".includes(kind));
    return { tip: puzzle.pairs ? "tipTooManyPairs" : "tipBanned", blamed: all };
  }
  const [at] = broken;
  if (!puzzle.wholeSteps || at === undefined) return null;
  return { tip: "tipWholeSteps", blamed: [{ kind: "sign", at }] };
}

/**
 * What it still lacks, if anything.
 * @param {Expression} expression
 * @param {PuzzleView} puzzle
 * @returns {Fault | null}
 */
export function unfinished(expression, puzzle) {
  const { tiles, signs, pairs } = expression;
  const open = pairs.flatMap(([, last], at) => (last === null ? [{ kind: "(", at }] : []));
  const unused = puzzle.needsAll && tiles.length < puzzle.numbers.length;
  const dangling = [{ kind: "sign", at: signs.length - 1 }];
  if (!tiles.length) return { tip: "tipStart", blamed: [] };
  if (unused) return { tip: "tipUseAll", blamed: [] };
  if (signs.includes("")) return { tip: "tipGaps", blamed: [] };
  if (!endsWithNumber(expression)) return { tip: "tipDangling", blamed: dangling };
  return open.length ? { tip: "tipClose", blamed: open } : null;
}

/**
 * Works it out as the server does. `pairs` leaves out those that change nothing, and `broken` has
 * the signs whose steps give no whole number above zero.
 * @param {Expression} expression
 * @param {string[]} numbers
 */
function walk(expression, numbers) {
  const rest = parts(expression);
  /** @type {number[]} */
  const broken = [];
  let pairs = 0;

  /**
   * @param {number} level
   * @returns {Operand}
   */
  function operand(level) {
    if (level === NUMBER) return factor();
    let left = operand(level + 1);
    for (let next = rest[0]; next?.kind === "sign"; next = rest[0]) {
      const sign = expression.signs[next.at] ?? "";
      if (PRECEDENCE[sign] !== level) break;
      rest.shift();
      const right = operand(level + 1);
      const isUndone = right.loosest === level && "-/".includes(sign);
      pairs += Number(left.loosest < level) + Number(right.loosest < level || isUndone);
      const [top, bottom] = apply(sign, [left.top, left.bottom], [right.top, right.bottom]);
      if (!bottom || top % bottom || top / bottom <= 0n) broken.push(next.at);
      left = { top, bottom, loosest: level };
    }
    return left;
  }

  /** @returns {Operand} */
  function factor() {
    const { kind, at = 0 } = rest.shift() ?? {};
    const number = numbers[expression.tiles[at] ?? 0] ?? 0;
    if (kind !== "(") return { top: BigInt(number), bottom: 1n, loosest: NUMBER };
    const inner = operand(1);
    rest.shift();
    return inner;
  }

  operand(1);
  return { pairs, broken };
}
