// The rush: choosing its game, the count-in, the score, and its result.

import { button, choice, fill, h, label, speak } from "./dom.js";
import { shareButton } from "./replies.js";

const COUNT_FROM = 3;
const BEAT_MILLISECONDS = 700;

/** @param {State["rush"]} rush */
export function rushScore({ marks }) {
  const tally = [...marks].map((mark) => h("i", mark === "+" ? "on" : ""));
  return h(
    "div",
    "score",
    h("p", "", h("b", "", `${solvedIn(marks)}`), " ", label("solved")),
    h("span", { class: "pips", "aria-hidden": true }, ...tally),
  );
}

/** @param {string} marks */
function solvedIn(marks) {
  return marks.split("+").length - 1;
}

/**
 * @param {State} state
 * @param {App} app
 * @param {boolean} hasJustEnded
 */
export function rushScreen({ rush, games }, app, hasJustEnded) {
  let game = rush.game || (games[0]?.name ?? "");
  const body = h("div", "rush");
  const best = h("b");

  /** @param {string} chosen */
  function choose(chosen) {
    game = chosen;
    best.textContent = `${rush.bests[game] ?? 0}`;
  }

  /** @param {number} count */
  function countIn(count) {
    if (!body.isConnected) return;
    if (!count) return void app.run({ command: "rush", text: game });
    fill(body, h("p", "card count-in", h("b", "", `${count}`)));
    speak(`${count}`);
    setTimeout(countIn, BEAT_MILLISECONDS, count - 1);
  }

  const retries = rush.missed.map(({ id, text }) =>
    button("button", () => app.run({ command: "retry", puzzle: id }), text),
  );
  const missed = retries.length > 0 && [h("h2", "", label("missed")), h("div", "list", ...retries)];
  const start = (/** @type {string} */ name) =>
    button("button main", () => countIn(COUNT_FROM), label(name));
  choose(game);
  if (hasJustEnded && rush.result) {
    const isBest = solvedIn(rush.marks) > rush.bestBefore;
    const record = isBest ? label("newBest") : label("best", { best: rush.bestBefore });
    const card = h("div", "card", rushScore(rush), h("p", "", record));
    fill(body, card, start("rushAgain"), shareButton(rush.result, app, ""), ...(missed || []));
    return body;
  }
  const rules = label("rushRules", { minutes: rush.seconds / 60, seconds: rush.skipSeconds });
  fill(
    body,
    h(
      "div",
      "card",
      h("div", "score", h("p", "", best, " ", label("bestRush"))),
      h("p", "", rules),
    ),
    choice(
      label("game"),
      games.map(({ name, title }) => [name, title]),
      game,
      choose,
    ),
    start("start"),
    ...(missed || []),
  );
  return body;
}
