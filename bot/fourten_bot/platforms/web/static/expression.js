// Editing an expression of tiles. Each function returns a new one, or null if it cannot apply.

import { tokens } from "./value.js";

/** @type {Expression} */
export const EMPTY = { tiles: [], signs: [], pairs: [] };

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
export function withoutTile({ tiles, signs, pairs }, at) {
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
  return { ...left, pairs: kept };
}

/**
 * Without whatever was entered last, as a keyboard's backspace would have it.
 * @param {Expression} expression
 * @returns {Expression}
 */
export function withoutEnd(expression) {
  const { tiles, signs, pairs } = expression;
  const end = tiles.length;
  const opening = pairs.findIndex(([first]) => first === end);
  if (opening >= 0) return withoutPair(expression, opening);
  if (!endsWithNumber(expression)) return { ...expression, signs: signs.slice(0, -1) };
  const closing = pairs.filter(([, last]) => last === end - 1).sort(([a], [b]) => a - b)[0];
  if (closing)
    return { ...expression, pairs: pairs.map((p) => (p === closing ? [p[0], null] : p)) };
  if (signs.at(-1) === "") return withoutTile(withoutOpeningAt(expression, end - 1), end - 1);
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
 * Its parts from left to right. `at` counts among the tiles, the signs or the pairs.
 * @param {Expression} expression
 */
export function parts({ tiles, signs, pairs }) {
  /** @type {{kind: "tile" | "sign" | "(" | ")", at: number}[]} */
  const found = [];
  for (let at = 0; at <= tiles.length; at++) {
    for (const [index, [first]] of pairs.entries()) {
      if (first === at) found.push({ kind: "(", at: index });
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
      return kind === "sign" ? expression.signs[at] || " " : kind;
    })
    .join("");
}

/**
 * @param {string} text
 * @param {string[]} numbers
 */
export function read(text, numbers) {
  /** @type {Expression | null} */
  let expression = EMPTY;
  for (const token of tokens(text)) expression &&= followedBy(expression, token, numbers);
  return expression;
}

/**
 * @param {Expression} expression
 * @param {string} token
 * @param {string[]} numbers
 */
function followedBy(expression, token, numbers) {
  const { tiles, signs } = expression;
  if (token === ")") return closed(expression);
  if (token === "(") {
    const before = endsWithNumber(expression) && withSignAt(expression, signs.length, "*");
    return withPair(before || expression, tiles.length, null);
  }
  if ("+-*/".includes(token)) {
    return endsWithNumber(expression) ? withSignAt(expression, signs.length, token) : null;
  }
  const tile = numbers.findIndex((number, at) => number === token && !tiles.includes(at));
  return tile < 0 ? null : withTile(expression, tile);
}
