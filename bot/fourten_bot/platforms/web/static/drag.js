// Dragging by finger or mouse. Whatever a drag does, taps and keys can do too.

const SLOP = 8;

/**
 * @param {HTMLElement} element
 * @param {(target: HTMLElement | null, x: number) => void} onDrop given the `data-drop` under it
 */
export function draggable(element, onDrop) {
  element.classList.add("draggable");
  // Or Chromium takes a quick drag for a fling, and the next tap only for the end of it.
  const consume = (/** @type {TouchEvent} */ event) => {
    if (element.classList.contains("lifted") && event.cancelable) event.preventDefault();
  };
  element.addEventListener("touchmove", consume, { passive: false });
  element.addEventListener("pointerdown", (down) => {
    if (!down.isPrimary || down.button) return;
    const stopper = new AbortController();
    const { signal } = stopper;
    /** @type {HTMLElement | null} */
    let copy = null;
    /** @type {HTMLElement | null} */
    let target = null;

    /** @param {PointerEvent} event */
    function move({ clientX: x, clientY: y, isPrimary }) {
      if (!isPrimary || (!copy && Math.hypot(x - down.clientX, y - down.clientY) < SLOP)) return;
      copy ??= lifted(element);
      copy.style.translate = `${x - down.clientX}px ${y - down.clientY}px`;
      target?.classList.remove("under");
      target = document.elementFromPoint(x, y)?.closest("[data-drop]") ?? null;
      target?.classList.add("under");
    }

    /** @param {PointerEvent} event */
    function end({ type, clientX: x, clientY: y }) {
      stopper.abort();
      if (!copy) return;
      copy.remove();
      target?.classList.remove("under");
      element.classList.remove("lifted");
      if (type === "pointercancel") return;
      swallowClick();
      // A finger that slips while it taps has still tapped.
      if (element.contains(document.elementFromPoint(x, y))) element.click();
      else onDrop(target, x);
    }

    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", end, { signal });
    addEventListener("pointercancel", end, { signal });
  });
}

/** @param {HTMLElement} element */
function lifted(element) {
  const copy = /** @type {HTMLElement} */ (element.cloneNode(true));
  const { left, top, width, height } = element.getBoundingClientRect();
  const sizes = Object.entries({ left, top, width, height }).map(([key, n]) => [key, `${n}px`]);
  Object.assign(copy.style, Object.fromEntries(sizes));
  copy.style.fontSize = getComputedStyle(element).fontSize;
  copy.classList.add("dragged");
  copy.inert = true;
  element.classList.add("lifted");
  document.body.append(copy);
  return copy;
}

/** The browser may follow the drop with a click of its own. */
function swallowClick() {
  const stopper = new AbortController();
  const options = { capture: true, signal: stopper.signal };
  addEventListener("click", (event) => event.isTrusted && event.stopPropagation(), options);
  addEventListener("pointerdown", () => stopper.abort(), options);
  addEventListener("keydown", () => stopper.abort(), options);
  setTimeout(() => stopper.abort(), 100);
}
