// A double tap acts once, even if the first has already changed what is under the finger.

const DOUBLE_MILLISECONDS = 450;
const DOUBLE_PIXELS = 40;

/** @type {MouseEvent | null} */
let current = null;
/** @type {MouseEvent | null} the last tap that sent a command or changed the screen */
let acted = null;

let reach = 0;

/**
 * Marks the tap that is being handled, if any, as one that must not be repeated by accident.
 * @param {number} pixels how near a second tap must be; with 0, it must be on the same control
 */
export function noteAction(pixels = DOUBLE_PIXELS) {
  if (current?.eventPhase && current.isTrusted) [acted, reach] = [current, pixels];
}

/** @param {MouseEvent} event */
export function isDoubleTap({ timeStamp, clientX, clientY, detail, target }) {
  if (!acted || timeStamp - acted.timeStamp > DOUBLE_MILLISECONDS) return false;
  // A key press has no position.
  if (!(detail && reach)) return target === acted.target;
  return Math.hypot(clientX - acted.clientX, clientY - acted.clientY) <= reach;
}

export function guardTaps() {
  /** @param {MouseEvent} event */
  function guard(event) {
    current = event;
    if (!isDoubleTap(event)) return;
    event.stopPropagation();
    event.preventDefault();
  }

  addEventListener("click", guard, { capture: true });
}
