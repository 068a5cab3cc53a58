// What the server would refuse in a finished expression, and which of its pieces are to blame.

import { endsWithNumber, JOIN, parts } from "./expression.js";
import { apply, isBeyond } from "./value.js";

/** @typedef {{top: bigint, bottom: bigint, loosest: number}} Operand */
/** @typedef {{tip: string, blamed: {kind: string, at: number}[]}} Fault */

/** @type {Record<string, number>} */
const PRECEDENCE = { "+": 1, "-": 1, "*": 2, "/": 2 };
const [NEGATION, POWER, NUMBER] = [3, 4, 5];

/**
 * The first rule that it breaks, however it goes on. Null if it has broken none yet.
 * @param {Expression} expression
 * @param {PuzzleView} puzzle
 * @returns {Fault | null}
 */
export function brokenRule(expression, puzzle) {
  const banned = expression.signs.flatMap((sign, at) =>
    sign && sign !== JOIN && !puzzle.signs.includes(sign) ? [{ kind: "sign", at }] : [],
  );
  if (banned.length) return { tip: "tipBanned", blamed: banned };
  if (unfinished(expression, { ...puzzle, needsAll: false })) return null;
  const { pairs, steps } = walk(expression, puzzle.numbers);
  if (pairs > puzzle.pairs) {
    const all = parts(expression).filter(({ kind }) => "()".includes(kind));
    return { tip: puzzle.pairs ? "tipTooManyPairs" : "tipBanned", blamed: all };
  }
  const least = puzzle.leastStep;
  for (const { at, top, bottom } of steps) {
    const blamed = [{ kind: "sign", at }];
    if (least !== null && (bottom !== 1n || top < least)) {
      return { tip: least ? "tipWholeSteps" : "tipNotBelowZero", blamed };
    }
    if (isBeyond([top, bottom])) return { tip: "tipTooLarge", blamed };
  }
  return null;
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
 * Works it out as the server does. `pairs` leaves out those that change nothing, and `steps` has
 * what each sign makes.
 * @param {Expression} expression
 * @param {string[]} numbers
 */
function walk(expression, numbers) {
  const rest = parts(expression);
  /** @type {(Operand & {at: number})[]} */
  const steps = [];
  let pairs = 0;

  /**
   * @param {number} level
   * @returns {Operand}
   */
  function operand(level) {
    if (level === NEGATION) return signed();
    let left = operand(level + 1);
    for (let next = rest[0]; next?.kind === "sign"; next = rest[0]) {
      const sign = expression.signs[next.at] ?? "";
      if (PRECEDENCE[sign] !== level) break;
      rest.shift();
      const right = operand(level + 1);
      const isUndone = right.loosest === level && "-/".includes(sign);
      pairs += Number(left.loosest < level) + Number(right.loosest < level || isUndone);
      left = step(next.at, left, right, level);
    }
    return left;
  }

  /**
   * @param {number} at
   * @param {Operand} left
   * @param {Operand} right
   * @param {number} loosest
   */
  function step(at, left, right, loosest) {
    const sign = expression.signs[at] ?? "";
    const [top, bottom] = apply(sign, [left.top, left.bottom], [right.top, right.bottom]);
    steps.push({ at, top, bottom, loosest });
    return { top, bottom, loosest };
  }

  /** @param {string} sign */
  const take = (sign) =>
    rest[0]?.kind === "sign" && expression.signs[rest[0].at] === sign ? rest.shift() : undefined;

  /** @returns {Operand} */
  function signed() {
    if (rest[0]?.kind === "minus" && rest.shift()) {
      const { top, bottom, loosest } = signed();
      pairs += Number(loosest === 1);
      return { top: -top, bottom, loosest: loosest === 2 ? loosest : NEGATION };
    }
    const base = factor();
    const raised = take("^");
    if (!raised) return base;
    const exponent = signed();
    pairs += Number(base.loosest < NUMBER) + Number(exponent.loosest < NEGATION);
    return step(raised.at, base, exponent, POWER);
  }

  /** @returns {Operand} */
  function factor() {
    const { kind, at = 0 } = rest.shift() ?? {};
    let number = numbers[expression.tiles[at] ?? 0] ?? "";
    while (take(JOIN)) number += numbers[expression.tiles[rest.shift()?.at ?? 0] ?? 0];
    if (kind !== "(") return { top: BigInt(number), bottom: 1n, loosest: NUMBER };
    const inner = operand(1);
    rest.shift();
    return inner;
  }

  operand(1);
  return { pairs, steps };
}
