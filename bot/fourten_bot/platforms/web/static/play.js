// The screen for playing a puzzle: the coach's panel, and under it the board.

import { createBoard } from "./board.js";
import { countdown } from "./clock.js";
import { coachPanel } from "./coach.js";
import { button, fill, h, label, motionIsWelcome, pips, speak } from "./dom.js";
import { ending } from "./ending.js";
import { commandButton, replyPanel } from "./replies.js";
import { rushScore } from "./rush.js";
import { thisTab } from "./storage.js";
import { vibrate } from "./telegram.js";

const LEVELS = 4;

/**
 * @param {PuzzleView} first
 * @param {App} app
 */
export function playScreen(first, app) {
  let puzzle = first;
  /** @type {State} */
  let state;
  const isOver = () => Boolean(puzzle.finished && thisTab.get("playingOn") !== puzzle.id);

  /**
   * @param {string} command
   * @param {string} [text]
   */
  const run = (command, text) => app.run({ command, puzzle: puzzle.id, text: text ?? "" });

  function submit() {
    const answer = isOver() ? "" : board.answer();
    if (answer) run("check", answer);
  }

  const replies = h("div", { class: "replies", tabindex: -1 });
  const board = createBoard(puzzle, app.session.player, {
    onSubmit: submit,
    onEdit: () => replies.querySelector(".wrong")?.remove(),
  });
  // A mode's own buttons, such as a rush's Skip, take the place of help.
  const instead = (puzzle.mode?.buttons ?? []).map((each) => commandButton(each, app));
  const nextHint = button("button hint", () => run("hint"), label("hint"));
  const help = [
    nextHint,
    puzzle.closeness && button("button", () => run("howclose", board.attempt()), label("close")),
  ];
  const check = button("button check", submit, label("check"));
  const actions = h("div", "actions", ...(instead.length ? instead : help), check);
  const coach = coachPanel(app, run, board.light, !instead.length);
  const [title, corner, score] = [h("span"), h("span", "corner"), h("div", "score-box")];
  const race = h("div", "race-news");
  const end = h("div", { class: "ending", tabindex: -1 });
  const beside = h("div", "beside", h("div", "talk", score, replies, coach.element, race));
  const body = h("div", "play", beside, board.element, actions, end);

  function playOn() {
    thisTab.set("playingOn", puzzle.id);
    board.clear();
    update(state, puzzle, []);
    board.element.querySelector("button")?.focus();
  }

  /** @param {number | null} endsAt */
  function showCorner(endsAt) {
    const { lesson } = state;
    if (endsAt !== null) fill(corner, countdown(endsAt, label("timeLeft")));
    else if (lesson && puzzle.mode?.name === "lesson") {
      const count = label("earned", { number: lesson.earned, needed: lesson.toMaster });
      fill(corner, pips(lesson.earned, lesson.toMaster, count));
    } else {
      const level = puzzle.level > 0 && pips(puzzle.level, LEVELS, puzzle.levelName);
      fill(corner, h("span", `level level-${puzzle.level}`, puzzle.levelName, level));
    }
  }

  /** @param {ReplyView[]} added */
  function showEnding(added) {
    const { finished, mode } = puzzle;
    const name = label(finished === "solved" ? "again" : "tryAgain");
    const again = !mode?.endsAt && button("button quiet", playOn, name);
    // A question, such as whether to show the rest, stays a panel with its own buttons.
    const [questions, said] = [true, false].map((asks) =>
      added.filter((each) => asks === (!each.verdict && each.buttons.length > 0)),
    );
    const panels = questions?.map((each) => replyPanel(each, app)) ?? [];
    fill(end, ...panels, ...ending(puzzle, state, said ?? [], app, again));
    board.finish(puzzle.answer);
  }

  /**
   * @param {State} latest
   * @param {PuzzleView} next
   * @param {ReplyView[]} added what the last command said beyond the state
   */
  function update(latest, next, added) {
    const verdict = added.find((each) => each.verdict)?.verdict;
    const hadFocus = document.activeElement;
    if (verdict === "right" && next.finished) thisTab.remove("playingOn");
    [state, puzzle] = [latest, next];
    const { mode, finished, unsolvable } = puzzle;
    const isRush = mode?.name === "rush";
    // In a rush, the score says all that a solve or a skip would.
    const told = isOver() ? [] : added.filter((each) => !isRush || each.verdict === "wrong");
    fill(replies, ...told.map((each) => replyPanel(each, app)));
    fill(score, isRush && rushScore(state.rush));
    const given = coach.update(puzzle, added, isOver());
    fill(end);
    if (isOver()) showEnding(added);
    body.classList.toggle("over", isOver());
    board.element.inert = isOver();
    board.element.classList.toggle("solved", isOver() && finished === "solved");
    actions.hidden = isOver() || Boolean(unsolvable);
    nextHint.hidden = !puzzle.hasSteps;
    title.textContent = isRush ? label("rush") : (mode?.title ?? puzzle.title);
    showCorner(mode?.endsAt ?? null);
    if (verdict) vibrate(verdict);
    if (verdict === "wrong" && motionIsWelcome()) shake(board.element);
    if (!body.isConnected) return;
    const said = [...body.querySelectorAll(".replies p, .outlook, .headline, .badge")];
    speak([given, ...said.map((each) => each.textContent)].join(" ").trim());
    if (isOver()) end.focus({ preventScroll: true });
    else if (hadFocus instanceof HTMLElement && !hadFocus.offsetParent) replies.focus();
    beside.scrollTo(0, 0);
    if (isOver()) scrollTo(0, 0);
  }

  return {
    title,
    corner,
    body,
    race,
    update,
    showCorner,
    puzzle: () => puzzle,
    /** @param {KeyboardEvent} event */
    onKey: (event) => isOver() || board.onKey(event),
  };
}

/** @param {HTMLElement} element */
function shake(element) {
  element.animate({ translate: ["0", "-5px", "5px", "-3px", "0"] }, 260);
}
