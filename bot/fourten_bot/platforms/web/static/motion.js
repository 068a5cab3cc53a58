// Redrawing a row so that its pieces slide to their new places, and the focus stays put.

import { fill, motionIsWelcome } from "./dom.js";

const SLIDE = { duration: 160, easing: "ease-out" };

/**
 * Pieces are known by `data-key`. One that is new comes from its namesake in `source`.
 * @param {HTMLElement} row
 * @param {HTMLElement[]} pieces
 * @param {HTMLElement} source
 */
export function redraw(row, pieces, source) {
  const before = new Map([...keyed(source), ...keyed(row)].map((each) => [key(each), box(each)]));
  const focused = keyed(row).find((each) => each === document.activeElement);
  fill(row, ...pieces);
  const drawn = /** @type {HTMLElement[]} */ (keyed(row));
  if (focused) (drawn.find((each) => key(each) === key(focused)) ?? row).focus();
  if (!motionIsWelcome() || !row.isConnected) return;
  // All are measured first, since each animation would make the browser lay the row out again.
  for (const { piece, to } of drawn.map((piece) => ({ piece, to: box(piece) }))) {
    const from = before.get(key(piece));
    const start = from
      ? { translate: `${from.x - to.x}px ${from.y - to.y}px` }
      : { scale: 0.6, opacity: 0 };
    if (!from || from.x !== to.x || from.y !== to.y) piece.animate([start, {}], SLIDE);
  }
}

/** @param {HTMLElement} parent */
function keyed(parent) {
  return [...parent.querySelectorAll("[data-key]")];
}

/** @param {Element} element */
function key(element) {
  return element.getAttribute("data-key");
}

/** @param {Element} element */
function box(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}
