// What the game says: lines of text, buttons, and the figures in a player's stats.

import { button, h, label, notify, svg } from "./dom.js";
import { shareInTelegram } from "./telegram.js";

/** @param {Line} line */
export function paragraph(line) {
  const pieces = line.map(([kind, text]) => (kind === "text" ? text : h(kind, "", text)));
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
export function replyPanel({ lines, buttons, verdict, chart, link }, app) {
  if (!lines.length && !buttons.length) return null;
  const text = lines.map((line) => line.map(([, piece]) => piece).join("")).join("\n");
  const row = buttons.map((each) =>
    each.style === "share"
      ? button("button", () => share(text, app.session.links[link]), each.label)
      : commandButton(each, app),
  );
  return h(
    "div",
    `panel reply ${verdict ?? ""}`,
    chart && figures(chart),
    ...lines.map(paragraph),
    row.length > 0 && h("div", "buttons", ...row),
  );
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

/** @param {ChartView} chart */
function figures({ description, caption, figures: numbers, days, ratings }) {
  const marks = days.map((hints) => h("i", hints === null ? "" : hints ? "helped" : "unaided"));
  const drawing = days.length
    ? h("div", "calendar", ...marks)
    : ratings.length > 1 && plot(ratings);
  return h(
    "div",
    "card chart",
    h("div", "figures", ...numbers.map(([n, name]) => h("p", "", h("b", "", `${n}`), " ", name))),
    drawing && h("div", { role: "img", "aria-label": description }, drawing),
    ratings.length > 1 && h("p", "tip", `${caption}: ${ratings[0]} → ${ratings.at(-1)}`),
  );
}

/** @param {number[]} ratings */
function plot(ratings) {
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const points = ratings.map((rating, at) => [
    4 + (292 * at) / (ratings.length - 1),
    76 - (72 * (rating - low)) / (high - low || 1),
  ]);
  const line = svg("polyline", { points: points.join(" ") });
  return svg("svg", { class: "plot", viewBox: "0 0 300 80" }, line);
}
