// The editor for games that are played by arranging numbers and signs.

import { button, glyph, h, label } from "./dom.js";
import { draggable } from "./drag.js";
import * as edit from "./expression.js";
import { brokenRule, unfinished } from "./faults.js";
import { redraw } from "./motion.js";
import { noteAction } from "./taps.js";
import { tokens } from "./value.js";

const SIGNS = ["+", "-", "*", "/"];
/** The share of a number's width, at each side, that counts as the gap beside it. */
const EDGE = 0.25;

/**
 * @param {PuzzleView} puzzle
 * @param {EditorHost<Expression>} host
 * @returns {Editor<Expression>}
 */
export function tileEditor(puzzle, host) {
  /** @type {{kind: string, at: number} | null} */
  let selected = null;
  let wrapping = false;

  function deselect() {
    selected = null;
    wrapping = false;
  }

  /**
   * @param {Expression} expression
   * @param {string} [tip]
   */
  function apply(expression, tip) {
    deselect();
    const settled = edit.settled(expression, puzzle);
    host.change(settled ?? host.state(), settled ? tip : "tipInOrder");
  }

  /**
   * At the puzzle's limit, the oldest pair moves.
   * @param {number} first
   * @param {number | null} last
   */
  function addPair(first, last) {
    const expression = edit.withPair(host.state(), first, last);
    if (expression.pairs.length <= puzzle.pairs) apply(expression);
    else apply(edit.withoutPair(expression, 0), "tipMoved");
  }

  /** @param {number} tile */
  function pressTile(tile) {
    noteAction(0);
    const expression = host.state();
    const at = expression.tiles.indexOf(tile);
    if (wrapping && at >= 0) pressPart("tile", at);
    else if (selected?.kind === "tile" && selected.at !== at) {
      apply(edit.withTileAt(expression, selected.at, tile));
    } else apply(at < 0 ? edit.withTile(expression, tile) : edit.withoutTile(expression, at));
  }

  /** @param {string} sign */
  function pressSign(sign) {
    const expression = host.state();
    const { tiles, signs } = expression;
    const at = selected?.at ?? (signs.includes("") ? signs.indexOf("") : tiles.length - 1);
    const wantsNumber = !selected && !edit.endsWithNumber(expression);
    if (sign === "-" && puzzle.negation && (wantsNumber || selected?.kind === "tile")) {
      apply(edit.negatedAt(expression, selected?.at ?? tiles.length));
    } else if (!puzzle.signs.includes(sign)) host.change(expression, "tipBanned");
    else if (at < 0) apply(expression, "tipNumberFirst");
    else if (at === puzzle.numbers.length - 1) apply(expression, "tipEdit");
    else apply(edit.withSignAt(expression, at, sign));
  }

  /** One key opens, closes or wraps, whichever makes sense now. */
  function pressParentheses() {
    const expression = host.state();
    const count = expression.tiles.length;
    const closed = edit.closed(expression);
    if (!puzzle.pairs) host.change(expression, "tipBanned");
    else if (wrapping) apply(expression);
    else if (selected?.kind === "sign" && selected.at + 1 < count) {
      addPair(selected.at, selected.at + 1);
    } else if (selected?.kind === "tile" && count > 1) startWrapping();
    else if (!edit.endsWithNumber(expression)) addPair(count, null);
    else if (closed) apply(closed);
    else if (count <= 2) addPair(0, count === 2 ? 1 : null);
    else startWrapping();
  }

  function startWrapping() {
    wrapping = true;
    host.change(host.state());
  }

  /**
   * @param {string} kind
   * @param {number} at
   */
  function pressPart(kind, at) {
    const expression = host.state();
    const other = kind === "tile" && selected?.kind === "tile" ? selected.at : at;
    if (kind === "minus") apply(edit.withoutMinus(expression, at));
    else if (kind === "(" || kind === ")") apply(edit.withoutPair(expression, at));
    else if (other !== at && wrapping) addPair(Math.min(at, other), Math.max(at, other));
    else if (other !== at) apply(edit.withTileAt(expression, other, expression.tiles[at] ?? 0));
    else if (selected?.kind === kind && selected.at === at) apply(expression);
    else if (wrapping && kind === "sign" && at + 1 < expression.tiles.length) addPair(at, at + 1);
    else {
      selected = { kind, at };
      host.change(expression);
    }
  }

  /**
   * On the middle of a number it takes that one's place. Nearer the gap, it goes in between.
   * @param {number} tile
   * @param {HTMLElement | null} target
   * @param {number} x
   */
  function dropTile(tile, target, x) {
    const expression = host.state();
    const from = expression.tiles.indexOf(tile);
    if (!target) return from >= 0 && apply(edit.withoutTile(expression, from));
    const { drop, at, before } = target.dataset;
    if (before) return apply(edit.withTileBefore(expression, Number(before), tile, true));
    const { left, width } = target.getBoundingClientRect();
    const across = (x - left) / width;
    const isOnIt = drop === "tile" && across > EDGE && across < 1 - EDGE;
    const isAwaited = from < 0 && !edit.endsWithNumber(expression);
    if (isOnIt && !isAwaited) apply(edit.withTileAt(expression, Number(at), tile));
    else if (isOnIt || !at) from < 0 && apply(edit.withTile(expression, tile));
    else {
      const isAfter = drop === "sign" || across > 0.5;
      apply(edit.withTileBefore(expression, Number(at) + Number(isAfter), tile, !isAfter));
    }
  }

  /**
   * A key that is dropped on a piece acts as if the piece had been tapped first.
   * @param {() => void} press
   * @param {HTMLElement | null} target
   */
  function dropKey(press, target) {
    if (!target) return;
    const { drop = "", at } = target.dataset;
    deselect();
    if (at) selected = { kind: drop, at: Number(at) };
    press();
  }

  /**
   * @param {number} from
   * @param {HTMLElement | null} target
   */
  function dropSign(from, target) {
    const expression = host.state();
    if (!target) apply(withoutSign(expression, from));
    else if (target.dataset.drop === "sign") {
      const to = Number(target.dataset.at);
      const moved = edit.withSignAt(expression, to, expression.signs[from] ?? "");
      apply(edit.withSignAt(moved, from, expression.signs[to] ?? ""));
    }
  }

  /**
   * @param {Expression} expression
   * @param {{kind: string, at: number}} part
   */
  function piece(expression, { kind, at }) {
    const press = () => pressPart(kind, at);
    if (kind !== "tile" && kind !== "sign") {
      const shown = kind === "minus" ? "-" : kind;
      const named = { "aria-label": label(shown), "data-key": kind + at };
      const inside = kind === "(" && {
        "data-drop": kind,
        "data-before": expression.pairs[at]?.[0] ?? 0,
      };
      return button({ class: "parenthesis", ...named, ...inside }, press, glyph(shown));
    }
    const isSelected = selected?.kind === kind && selected.at === at;
    const common = { "aria-pressed": isSelected, "data-drop": kind, "data-at": at };
    if (kind === "tile") {
      const tile = expression.tiles[at] ?? 0;
      const element = tileButton(tile, common, press);
      draggable(element, (target, x) => dropTile(tile, target, x));
      return element;
    }
    const sign = expression.signs[at] ?? "";
    const named = { "aria-label": label(sign || "gap"), "data-key": `sign${at}${sign}` };
    const element = button({ class: sign ? "sign" : "sign gap", ...common, ...named }, press);
    element.classList.toggle("joined", sign === edit.JOIN);
    if (sign === edit.JOIN) return element;
    element.append(glyph(sign));
    if (sign) draggable(element, (target) => dropSign(at, target));
    return element;
  }

  /**
   * @param {number} tile
   * @param {Record<string, string | number | boolean>} attributes
   * @param {() => void} press
   */
  function tileButton(tile, attributes, press) {
    const digits = Math.max(...puzzle.numbers.map((number) => number.length));
    const own = { "data-tile": tile, "data-key": `tile${tile}`, "data-digits": digits };
    return button({ class: "tile", ...own, ...attributes }, press, puzzle.numbers[tile]);
  }

  /**
   * @param {string} sign
   * @param {boolean} allowed
   * @param {() => void} press
   */
  function signKey(sign, allowed, press) {
    const name = allowed ? label(sign) : label("banned", { sign: label(sign) });
    const attributes = { class: allowed ? "key" : "key banned", "aria-label": name };
    const key = button({ ...attributes, "data-sign": sign }, press, glyph(sign));
    if (allowed) draggable(key, (target) => dropKey(press, target));
    else key.dataset.note = label("no");
    return key;
  }

  const rack = puzzle.numbers.map((_, tile) => {
    const element = tileButton(tile, {}, () => pressTile(tile));
    draggable(element, (target, x) => dropTile(tile, target, x));
    return element;
  });
  const shownSigns = [...new Set([...SIGNS, ...puzzle.signs])];
  /** @param {string} sign */
  const isAllowed = (sign) => puzzle.signs.includes(sign) || (sign === "-" && puzzle.negation);
  const parentheses = signKey("()", puzzle.pairs > 0, pressParentheses);
  const keys = h(
    "div",
    "keys",
    h("div", { class: "rack", role: "group", "aria-label": label("tiles") }, ...rack),
    h(
      "div",
      { class: "signs", role: "group", "aria-label": label("signs") },
      ...shownSigns.map((sign) => signKey(sign, isAllowed(sign), () => pressSign(sign))),
      parentheses,
    ),
  );
  const isLong = puzzle.numbers.length > 4;
  const line = h("div", { class: isLong ? "long" : "", "data-drop": "line" });

  /** @param {Expression} expression */
  const fault = (expression) => brokenRule(expression, puzzle) ?? unfinished(expression, puzzle);

  return {
    line,
    keys,
    empty: edit.EMPTY,
    deselect,
    fault: (expression) => fault(expression)?.tip ?? "",
    breach: (expression) => brokenRule(expression, puzzle)?.tip ?? "",
    key(key) {
      const [sign = ""] = tokens(key);
      const isOurs = selected?.kind === "sign" && shownSigns.includes(sign) && key.length === 1;
      if (isOurs) pressSign(sign);
      return isOurs;
    },
    text: (expression) => edit.written(expression, puzzle.numbers),
    read: (text) => edit.read(text, puzzle),
    draw(expression, showsFaults) {
      const blamed = (showsFaults ? fault(expression) : brokenRule(expression, puzzle))?.blamed;
      const pieces = edit.parts(expression).map((part) => {
        const element = piece(expression, part);
        const isBlamed = blamed?.some(({ kind, at }) => kind === part.kind && at === part.at);
        element.classList.toggle("blamed", Boolean(isBlamed));
        return element;
      });
      const wantsMore = puzzle.needsAll || !edit.endsWithNumber(expression);
      line.classList.toggle("open", wantsMore && expression.tiles.length < rack.length);
      redraw(line, isLong ? grouped(pieces) : pieces, keys);
      for (const [tile, element] of rack.entries()) {
        element.setAttribute("aria-pressed", String(expression.tiles.includes(tile)));
      }
      parentheses.classList.toggle("active", wrapping);
    },
    erase(expression) {
      const remove = selected?.kind === "tile" ? edit.withoutTile : withoutSign;
      const left = selected ? remove(expression, selected.at) : edit.withoutEnd(expression);
      return edit.settled(left, puzzle) ?? expression;
    },
    tip(expression) {
      if (wrapping) return selected ? "tipWrapLast" : "tipWrapFirst";
      if (selected) return selected.kind === "tile" ? "tipSwap" : "tipSign";
      if (expression.signs.includes("")) return "tipGaps";
      if (puzzle.joins && expression.tiles.length < rack.length) return "tipJoins";
      return expression.tiles.length === puzzle.numbers.length ? "tipEdit" : "tipStart";
    },
  };
}

/**
 * With each outer pair of parentheses and its contents in one box, so that no row ends within it.
 * @param {HTMLElement[]} pieces
 */
function grouped(pieces) {
  /** @type {HTMLElement[]} */
  const boxes = [];
  let depth = 0;
  for (const piece of pieces) {
    if (piece.textContent === "(" && !depth++) boxes.push(h("span", "group"));
    if (depth) boxes.at(-1)?.append(piece);
    else boxes.push(piece);
    if (piece.textContent === ")") depth--;
  }
  return boxes;
}

/**
 * Between two numbers it leaves a gap.
 * @param {Expression} expression
 * @param {number} at
 * @returns {Expression}
 */
function withoutSign(expression, at) {
  if (at + 1 < expression.tiles.length) return edit.withSignAt(expression, at, "");
  const pairs = expression.pairs.filter(([first]) => first <= at);
  const minuses = expression.minuses?.filter(([place]) => place <= at) ?? [];
  return { ...expression, signs: expression.signs.slice(0, at), pairs, minuses };
}
