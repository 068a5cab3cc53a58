// Editing an expression of tiles. Each function returns a new one, or null if it cannot apply.

import { tokens } from "./value.js";

/** @type {Expression} */
export const EMPTY = { tiles: [], signs: [], pairs: [] };
/** The sign between two digits that are one number. */
export const JOIN = "&";

/**
 * Under the puzzle's house rules: with each gap that can be a join as one, or null if out of order.
 * @param {Expression} expression
 * @param {PuzzleView} puzzle
 * @returns {Expression | null}
 */
export function settled(expression, { numbers, inOrder, joins }) {
  const { tiles, pairs, minuses = [] } = expression;
  const laid = tiles.map((tile) => numbers[tile] ?? "");
  if (inOrder && laid.some((number, at) => number !== numbers[at])) return null;
  let previous = "";
  const signs = expression.signs.map((sign, at) => {
    const isParted = [...pairs, ...minuses].some(([first]) => first === at + 1);
    const isClosed = pairs.some(([, last]) => last === at);
    const areDigits = laid[at]?.length === 1 && laid[at + 1]?.length === 1;
    const canJoin = areDigits && !isParted && !isClosed && (laid[at] !== "0" || previous === JOIN);
    previous = sign.replace(JOIN, "") || (joins && canJoin ? JOIN : "");
    return previous;
  });
  return { ...expression, signs, tiles: inOrder ? tiles.map((_, at) => at) : tiles };
}

/**
 * Adds or removes the unary minus that stands right before the tile at that place.
 * @param {Expression} expression
 * @param {number} at
 * @returns {Expression}
 */
export function negatedAt(expression, at) {
  const { pairs, minuses = [] } = expression;
  const depth = pairs.filter(([first]) => first === at).length;
  const others = minuses.filter(([place, after]) => place !== at || after < depth);
  return {
    ...expression,
    minuses: others.length < minuses.length ? others : [...others, [at, depth]],
  };
}

/**
 * @param {Expression} expression
 * @param {number} index
 * @returns {Expression}
 */
export function withoutMinus(expression, index) {
  return { ...expression, minuses: expression.minuses?.filter((_, i) => i !== index) ?? [] };
}

/** @param {Expression} expression */
export function endsWithNumber({ tiles, signs }) {
  return tiles.length > signs.length;
}

/**
 * After another number, it leaves a gap for the sign.
 * @param {Expression} expression
 * @param {number} tile
 * @returns {Expression}
 */
export function withTile(expression, tile) {
  const signs = endsWithNumber(expression) ? [...expression.signs, ""] : expression.signs;
  return { ...expression, tiles: [...expression.tiles, tile], signs };
}

/**
 * If the tile is elsewhere in the expression, the two change places.
 * @param {Expression} expression
 * @param {number} at
 * @param {number} tile
 * @returns {Expression}
 */
export function withTileAt(expression, at, tile) {
  const old = expression.tiles[at] ?? tile;
  const tiles = expression.tiles.map((each, i) => (i === at ? tile : each === tile ? old : each));
  return { ...expression, tiles };
}

/**
 * Before the tile at that place. One from elsewhere in the line moves, and the signs stay put.
 * @param {Expression} expression
 * @param {number} at
 * @param {number} tile
 * @param {boolean} isInside whether it joins a pair of parentheses that opens there
 * @returns {Expression}
 */
export function withTileBefore(expression, at, tile, isInside) {
  const { tiles, signs, pairs } = expression;
  const without = (/** @type {number[]} */ some) => some.filter((each) => each !== tile);
  const moved = [...without(tiles.slice(0, at)), tile, ...without(tiles.slice(at))];
  if (tiles.includes(tile)) return { ...expression, tiles: moved };
  if (at >= tiles.length) return withTile(expression, tile);
  const shifted = (/** @type {number} */ place) => (place >= at ? place + 1 : place);
  return {
    tiles: moved,
    minuses: (expression.minuses ?? []).map(([place, depth]) => [shifted(place), depth]),
    signs: [...signs.slice(0, at), "", ...signs.slice(at)],
    pairs: pairs.map(([first, last]) => [
      isInside && first === at ? at : shifted(first),
      last === null ? null : shifted(last),
    ]),
  };
}

/**
 * @param {Expression} expression
 * @param {number} at
 * @param {string} sign
 * @returns {Expression}
 */
export function withSignAt(expression, at, sign) {
  const signs = [...expression.signs];
  signs[at] = sign;
  return { ...expression, signs };
}

/**
 * With the sign that joined it to its neighbour, and any pair that then holds one number.
 * @param {Expression} expression
 * @param {number} at
 * @returns {Expression}
 */
export function withoutTile({ tiles, signs, pairs, minuses = [] }, at) {
  const startsPair = pairs.some(([first]) => first === at) && at < signs.length;
  const sign = startsPair ? at : Math.max(at - 1, 0);
  /** @type {Expression["pairs"]} */
  const moved = pairs.map(([first, last]) => [
    first > at ? first - 1 : first,
    last !== null && last >= at ? last - 1 : last,
  ]);
  const left = {
    tiles: tiles.filter((_, i) => i !== at),
    signs: signs.filter((_, i) => i !== sign),
  };
  const kept = moved.filter(([first, last]) => (last ?? left.signs.length + 1) > first);
  const others = minuses.filter(([place]) => place !== at);
  return { ...left, pairs: kept, minuses: others.map(([p, depth]) => [p - Number(p > at), depth]) };
}

/**
 * Without whatever was entered last, as a keyboard's backspace would have it.
 * @param {Expression} expression
 * @returns {Expression}
 */
export function withoutEnd(expression) {
  const { tiles, signs, pairs } = expression;
  const end = tiles.length;
  const last = parts(expression).at(-1);
  if (last?.kind === "minus") return withoutMinus(expression, last.at);
  const opening = pairs.findIndex(([first]) => first === end);
  if (opening >= 0) return withoutPair(expression, opening);
  if (!endsWithNumber(expression)) return { ...expression, signs: signs.slice(0, -1) };
  const closing = pairs.filter(([, last]) => last === end - 1).sort(([a], [b]) => a - b)[0];
  if (closing)
    return { ...expression, pairs: pairs.map((p) => (p === closing ? [p[0], null] : p)) };
  if (signs.at(-1) === "" || signs.at(-1) === JOIN)
    return withoutTile(withoutOpeningAt(expression, end - 1), end - 1);
  return { ...expression, tiles: tiles.slice(0, -1) };
}

/**
 * @param {Expression} expression
 * @param {number} at
 */
function withoutOpeningAt(expression, at) {
  return { ...expression, pairs: expression.pairs.filter(([first]) => first !== at) };
}

/**
 * @param {Expression} expression
 * @param {number} index
 * @returns {Expression}
 */
export function withoutPair(expression, index) {
  return { ...expression, pairs: expression.pairs.filter((_, i) => i !== index) };
}

/**
 * A pair that it would cross or repeat gives way.
 * @param {Expression} expression
 * @param {number} first
 * @param {number | null} last
 * @returns {Expression}
 */
export function withPair(expression, first, last) {
  const end = last ?? Infinity;
  const kept = expression.pairs.filter(([from, to]) => {
    const until = to ?? Infinity;
    const isNested = (from <= first && end <= until) || (first <= from && until <= end);
    const isSame = from === first && to === last && last !== null;
    return !isSame && (isNested || until < first || end < from);
  });
  return { ...expression, pairs: [...kept, [first, last]] };
}

/**
 * Closes the innermost open pair after the last number.
 * @param {Expression} expression
 * @returns {Expression | null}
 */
export function closed(expression) {
  const { pairs, tiles } = expression;
  const open = pairs.filter(([, last]) => last === null).sort(([a], [b]) => b - a)[0];
  if (!open || !endsWithNumber(expression)) return null;
  return { ...expression, pairs: pairs.map((p) => (p === open ? [p[0], tiles.length - 1] : p)) };
}

/**
 * Its parts from left to right. `at` counts among those of its kind.
 * @param {Expression} expression
 */
export function parts({ tiles, signs, pairs, minuses = [] }) {
  /** @type {{kind: "tile" | "sign" | "minus" | "(" | ")", at: number}[]} */
  const found = [];
  for (let at = 0; at <= tiles.length; at++) {
    const start = found.length;
    for (const [index, [first]] of pairs.entries()) {
      if (first === at) found.push({ kind: "(", at: index });
    }
    const own = [...minuses.entries()].filter(([, [place]]) => place === at);
    for (const [index, [, depth]] of own.sort(([, a], [, b]) => b[1] - a[1])) {
      found.splice(start + depth, 0, { kind: "minus", at: index });
    }
    if (at < tiles.length) found.push({ kind: "tile", at });
    for (const [index, [, last]] of pairs.entries()) {
      if (last === at) found.push({ kind: ")", at: index });
    }
    if (at < signs.length) found.push({ kind: "sign", at });
  }
  return found;
}

/**
 * As it would be typed, with a space for each gap.
 * @param {Expression} expression
 * @param {string[]} numbers
 */
export function written(expression, numbers) {
  return parts(expression)
    .map(({ kind, at }) => {
      if (kind === "tile") return numbers[expression.tiles[at] ?? 0];
      if (kind === "sign") return (expression.signs[at] || " ").replace(JOIN, "");
      return kind === "minus" ? "-" : kind;
    })
    .join("");
}

/**
 * @param {string} text
 * @param {PuzzleView} puzzle
 */
export function read(text, puzzle) {
  /** @type {Expression | null} */
  let expression = EMPTY;
  for (const token of tokens(text)) expression &&= followedBy(expression, token, puzzle);
  return expression && settled(expression, puzzle);
}

/**
 * @param {Expression} expression
 * @param {string} token
 * @param {PuzzleView} puzzle
 * @returns {Expression | null}
 */
function followedBy(expression, token, puzzle) {
  const { tiles, signs } = expression;
  if (token === ")") return closed(expression);
  if (token === "(") {
    const before = endsWithNumber(expression) && withSignAt(expression, signs.length, "*");
    return withPair(before || expression, tiles.length, null);
  }
  if ("+-*/".includes(token) || puzzle.signs.includes(token)) {
    if (endsWithNumber(expression)) return withSignAt(expression, signs.length, token);
    return token === "-" && puzzle.negation ? negatedAt(expression, tiles.length) : null;
  }
  const tile = puzzle.numbers.findIndex((number, at) => number === token && !tiles.includes(at));
  if (tile >= 0) return withTile(expression, tile);
  /** @type {Expression | null} */
  let joined = puzzle.joins && /^[1-9]\d+$/.test(token) ? expression : null;
  for (const digit of token) joined &&= followedBy(joined, digit, puzzle);
  return joined;
}
