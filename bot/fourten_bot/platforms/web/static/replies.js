// What the game says: lines of text, buttons, and a result to share.

import { button, h, label, notify } from "./dom.js";
import { shareInTelegram } from "./telegram.js";

/** @param {Line} line */
export function paragraph(line) {
  // An equation stays on one line, where it fits.
  const unbroken = (/** @type {string} */ text) =>
    text.replace(/([\d)□]) ([=+−×÷]) /g, "$1\u00a0$2\u00a0");
  const pieces = line.map(([kind, text]) => (kind === "text" ? unbroken(text) : h(kind, "", text)));
  return h("p", line.length === 1 && line[0]?.[0] === "code" ? "step" : "", ...pieces);
}

/**
 * @param {ButtonView} view
 * @param {App} app
 */
export function commandButton({ label: name, style, command, puzzle, argument }, app) {
  return button(`button ${style}`, () => app.run({ command, puzzle, text: argument }), name);
}

/**
 * @param {ReplyView} reply
 * @param {App} app
 */
export function replyPanel({ lines, buttons, verdict }, app) {
  if (!lines.length && !buttons.length) return null;
  const row = buttons.map((each) => commandButton(each, app));
  const offers = row.length > 0 && h("div", "buttons", ...row);
  return h("div", `panel reply ${verdict ?? ""}`, ...lines.map(paragraph), offers);
}

/** @param {Line} line */
export function plainText(line) {
  return line.map(([, piece]) => piece).join("");
}

/**
 * @param {ReplyView} result
 * @param {App} app
 * @param {string} style
 */
export function shareButton({ lines, buttons, link }, app, style) {
  const name = buttons.find((each) => each.style === "share")?.label;
  const text = lines.map(plainText).join("\n");
  return button(`button ${style}`, () => share(text, app.session.links[link]), name);
}

/**
 * @param {string} text
 * @param {string | undefined} url by which others can play, inside Telegram
 */
async function share(text, url) {
  if (url && shareInTelegram(text, url)) return;
  try {
    if (navigator.share) return await navigator.share({ text });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
  }
  try {
    await navigator.clipboard.writeText(text);
    notify(label("copied"));
  } catch {
    notify(label("notCopied"));
  }
}
