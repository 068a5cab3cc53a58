// Building elements. Every string becomes a text node, so no name can become markup.

/** @type {Record<string, string>} */
let labels = JSON.parse(byId("labels").textContent ?? "");
/** @type {Record<string, string>} */
const GLYPHS = { "-": "−", "*": "×", "/": "÷", "()": "( )" };
const NOTICE_MILLISECONDS = 6000;

/** @typedef {Node | string | null | undefined | false} Child */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} values
 */
export function label(name, values = {}) {
  return (labels[name] ?? "").replace(/{(\w+)}/g, (_, key) => String(values[key]));
}

/**
 * @param {string} language
 * @param {Record<string, string>} translated
 */
export function setLabels(language, translated) {
  document.documentElement.lang = language;
  labels = translated;
}

/** @param {string} sign */
export function glyph(sign) {
  return GLYPHS[sign] ?? sign;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string | number | boolean>} attributes or just the classes
 * @param {Child[]} children
 */
export function h(tag, attributes = "", ...children) {
  const element = document.createElement(tag);
  const all = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(all)) {
    if (value !== "") element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * @param {string | Record<string, string | number | boolean>} attributes
 * @param {() => unknown} onPress
 * @param {Child[]} children
 */
export function button(attributes, onPress, ...children) {
  const element = h("button", attributes, ...children);
  element.type = "button";
  element.addEventListener("click", () => onPress());
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {Element[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const ICONS = {
  back: "M15 5l-7 7 7 7",
  undo: "M9 14L4 9l5-5M4 9h10a6 6 0 010 12h-3",
  erase: "M21 5H9l-6 7 6 7h12zM12 9l6 6m0-6l-6 6",
  clear: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  type: "M3 6h18v12H3zM7 10h.1M12 10h.1M17 10h.1M8 14h8",
  done: "M5 13l5 5 9-11",
  lessons: "M12 6c-3-2-6-2-9-1v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1zv14",
  rush: "M13 2L4 14h7l-1 8 10-12h-7z",
  own: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 5v4M9 15v4",
  stats: "M5 20v-7M12 20V4M19 20V9",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/**
 * @param {number} count
 * @param {number} total
 * @param {string} name
 */
export function pips(count, total, name) {
  const dots = Array.from({ length: total }, (_, at) => h("i", at < count ? "on" : ""));
  return h("span", { class: "pips", role: "img", "aria-label": name }, ...dots);
}

/**
 * Buttons of which one is chosen.
 * @param {string} name
 * @param {[value: string, text: Child][]} options
 * @param {string} chosen
 * @param {(value: string) => void} onChoice
 */
export function choice(name, options, chosen, onChoice) {
  const buttons = options.map(([value, text]) => {
    const element = button({ class: "button", "aria-pressed": value === chosen }, pick, text);

    function pick() {
      for (const each of buttons) each.setAttribute("aria-pressed", String(each === element));
      onChoice(value);
    }

    return element;
  });
  return h("div", { class: "choice", role: "group", "aria-label": name }, ...buttons);
}

/**
 * For screen readers only.
 * @param {string} text
 */
export function speak(text) {
  fill(byId("spoken"), h("p", "", text));
}

/**
 * A passing message at the foot of the page.
 * @param {string} text
 * @param {boolean} stays until the caller removes it
 */
export function notify(text, stays = false) {
  const notice = h("p", "notice", text);
  fill(byId("notices"), notice);
  if (!stays) setTimeout(() => notice.remove(), Math.max(NOTICE_MILLISECONDS, 90 * text.length));
  return notice;
}

export function motionIsWelcome() {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}
