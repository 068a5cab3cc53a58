// What every screen has: a bar with the way back, a title, and a place for a race's call.

import { button, byId, fill, h, icon, label } from "./dom.js";
import { launchData, showBack } from "./telegram.js";

export const banner = h("div", "banner");

/** @type {() => void} */
let goHome = () => {};

/** @param {() => void} handler */
export function onBack(handler) {
  goHome = handler;
  addEventListener("popstate", () => location.hash || goHome());
}

/**
 * @param {Node | string} title
 * @param {HTMLElement} body
 * @param {{isHome?: boolean, corner?: Node}} options
 */
export function showScreen(title, body, { isHome = false, corner } = {}) {
  const heading = h("h1", { tabindex: -1 }, title);
  const back =
    !isHome && button({ class: "back", "aria-label": label("home") }, goHome, icon("back"));
  fill(byId("screen"), h("header", "bar", back, heading, corner), banner, body);
  byId("screen").dataset.screen = body.classList[0];
  document.title = heading.textContent ?? "";
  // One entry for all other screens, so that the browser's Back leads home and then away.
  if (!launchData && !isHome && !history.state) history.pushState("away", "");
  showBack(!isHome);
  scrollTo(0, 0);
  heading.focus();
}
