// The editor for a game whose signs stay put while one number is changed.

import { button, h, label } from "./dom.js";
import { redraw } from "./motion.js";
import { tokens } from "./value.js";

const MOST_DIGITS = 7;

/** @typedef {{at: number, digits: string} | null} Change */

/**
 * @param {PuzzleView} puzzle
 * @param {EditorHost<Change>} host
 * @returns {Editor<Change>}
 */
export function numberEditor({ numbers, fixedSigns }, host) {
  /** @param {Change} change */
  const after = (change) => numbers.map((n, at) => (at === change?.at && change.digits) || n);

  /** @param {Change} change */
  const text = (change) => after(change).reduce((a, b, at) => a + fixedSigns[at - 1] + b);

  /** @param {string} digit */
  function enter(digit) {
    const change = host.state();
    if (!change) return host.change(change, "tipPick");
    const digits = (change.digits + digit).replace(/^0+\B/, "").slice(0, MOST_DIGITS);
    host.change({ ...change, digits });
  }

  /**
   * @param {Change} change
   * @param {number} at
   */
  function tile(change, at) {
    const isChosen = at === change?.at;
    const shown = after(change)[at] ?? "";
    const attributes = { class: "tile", "aria-pressed": isChosen, "data-digits": shown.length };
    return button(
      { ...attributes, "data-tile": at, "data-key": `tile${at}` },
      () => host.change(isChosen ? null : { at, digits: "" }),
      isChosen && change.digits && h("s", { "aria-hidden": true }, numbers[at]),
      shown,
    );
  }

  const pad = [..."1234567890"].map((digit) => button("key", () => enter(digit), digit));
  const keys = h("div", { class: "pad", role: "group", "aria-label": label("digits") }, ...pad);
  const line = h("div", "fixed");

  return {
    line,
    keys,
    empty: null,
    text,
    deselect() {},
    draw(change) {
      const pieces = numbers.flatMap((_, at) => [
        ...(at ? [h("span", { class: "sign", "data-key": at }, fixedSigns[at - 1])] : []),
        tile(change, at),
      ]);
      redraw(line, pieces, keys);
    },
    read(typed) {
      const given = tokens(typed);
      const at = numbers.findIndex((number, i) => number !== given[2 * i]);
      const change = at < 0 ? null : { at, digits: given[2 * at] ?? "" };
      const fits = /^\d*$/.test(change?.digits ?? "") && `${tokens(text(change))}` === `${given}`;
      return fits ? change : null;
    },
    erase: (change) => (change?.digits ? { ...change, digits: change.digits.slice(0, -1) } : null),
    tip: (change) => (change ? "tipDigits" : "tipPick"),
    fault: (change) => (change ? (change.digits ? "" : "tipDigits") : "tipPick"),
    breach: () => "",
    key(key) {
      const isOurs = /^\d$/.test(key) && host.state() !== null;
      if (isOurs) enter(key);
      return isOurs;
    },
  };
}
