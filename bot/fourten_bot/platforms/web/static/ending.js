// What takes the place of the keys once a puzzle is solved or given up.

import { timeUntil } from "./clock.js";
import { h, label } from "./dom.js";
import { commandButton, paragraph, plainText, shareButton } from "./replies.js";

/**
 * One line and one main button. What else there is to say or do comes small, or folded away.
 * @param {PuzzleView} puzzle
 * @param {State} state
 * @param {ReplyView[]} added what the last command said
 * @param {App} app
 * @param {HTMLElement | false} again
 */
export function ending(puzzle, state, added, app, again) {
  const { mode, status, finished, hints } = puzzle;
  const verdict = added.find((each) => each.verdict === "right");
  const result = mode?.name === "daily" ? state.daily.result : null;
  const lesson = mode?.name === "lesson" ? state.lesson : null;
  const [first, ...notes] = verdict?.lines.filter((each) => plainText(each)) ?? [];
  // A first solve is as the state says. Any other right answer has its own line.
  const isPlain = finished === "solved" && !verdict?.again;
  const headline = isPlain ? puzzle.headline : first && plainText(first);
  const change = verdict?.ratingChange;
  const isMastered = finished === "solved" && lesson && lesson.earned >= lesson.toMaster;
  const [main, ...others] = (status?.buttons ?? []).map((each) =>
    commandButton({ ...each, style: each.command === "next" && !result ? "main" : "quiet" }, app),
  );
  const working = status?.lines.map(paragraph) ?? [];
  const isTaught = finished === "revealed" || hints.length > 0;
  const said = added.filter((each) => each !== verdict).flatMap((each) => each.lines);
  const remarks = [...(result || change || isMastered ? [] : notes), ...said];
  const offers = (verdict?.buttons ?? []).filter((each) => each.style !== "share");
  const streak = h("p", "", h("b", "", `${state.daily.streak}`), " ", label("dayStreak"));
  return [
    headline && h("h2", "headline", headline),
    isMastered && h("p", "badge", label("lessonMastered")),
    !!change && h("p", "badge", label("ratingChange", { change: signed(change) })),
    result && h("div", "card result score", streak, ...result.lines.slice(0, 1).map(paragraph)),
    remarks.length > 0 && h("div", "aside", ...remarks.map(paragraph)),
    isTaught && working.length > 0 && h("div", "panel", ...working.splice(0, isPlain ? 1 : 99)),
    result ? shareButton(result, app, "main") : main,
    result && timeUntil("nextDaily", state.daily.endsAt, () => app.go("home")),
    h(
      "details",
      "",
      h("summary", "", label("more")),
      working.length > 0 && h("div", "panel", ...working),
      h(
        "div",
        "buttons",
        result && main,
        ...others,
        ...offers.map((each) => commandButton({ ...each, style: "quiet" }, app)),
        again,
      ),
    ),
  ];
}

/** @param {number} number */
function signed(number) {
  return number < 0 ? `−${-number}` : `+${number}`;
}
