// A countdown by the server's clock.

import { now } from "./api.js";
import { h, label } from "./dom.js";

const TICK_MILLISECONDS = 200;
const HURRY_SECONDS = 10;

/**
 * It stops once it has left the page.
 * @param {number} endsAt
 * @param {string} name
 */
export function countdown(endsAt, name) {
  const element = h("span", { class: "clock", role: "timer", "aria-label": name });

  function tick() {
    const left = Math.max(0, Math.ceil(endsAt - now()));
    element.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    element.classList.toggle("hurry", left <= HURRY_SECONDS);
    return left;
  }

  const timer = setInterval(() => {
    if (!(element.isConnected && tick())) clearInterval(timer);
  }, TICK_MILLISECONDS);
  tick();
  return element;
}

/**
 * Hours and minutes until a moment, in a label's words. It stops once it has left the page.
 * @param {string} name of the label
 * @param {number} endsAt
 * @param {() => void} onEnd
 */
export function timeUntil(name, endsAt, onEnd) {
  const element = h("small");

  function tick() {
    const left = Math.max(0, Math.ceil((endsAt - now()) / 60));
    element.textContent = label(name, { hours: Math.floor(left / 60), minutes: left % 60 });
    return left;
  }

  const timer = setInterval(() => {
    if (element.isConnected && tick()) return;
    clearInterval(timer);
    if (element.isConnected) onEnd();
  }, 10_000);
  tick();
  return element;
}
