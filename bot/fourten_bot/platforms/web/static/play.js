// The screen for playing a puzzle: the board, and beside it the verdicts and hints.

import { createBoard } from "./board.js";
import { countdown } from "./clock.js";
import { replyForm } from "./coach.js";
import { button, fill, h, label, motionIsWelcome, speak } from "./dom.js";
import { commandButton, replyPanel } from "./replies.js";
import { thisTab } from "./storage.js";
import { vibrate } from "./telegram.js";

/**
 * @param {PuzzleView} first
 * @param {App} app
 */
export function playScreen(first, app) {
  let puzzle = first;
  /** @type {ReplyView | null} */
  let result = null;
  const playingOn = () => thisTab.get("playingOn") === puzzle.id;

  /**
   * @param {string} command
   * @param {string} [text]
   */
  const run = (command, text) => app.run({ command, puzzle: puzzle.id, text: text ?? "" });

  function submit() {
    const answer = isOver() ? "" : board.answer();
    if (answer) run("check", answer);
  }

  const isOver = () => Boolean(puzzle.finished && !playingOn());
  const check = button("button check", submit, label("check"));
  const replies = h("div", { class: "replies", tabindex: -1 });
  const board = createBoard(puzzle, app.session.player, {
    onSubmit: submit,
    onChange(atTarget) {
      check.classList.toggle("ready", atTarget);
      replies.querySelector(".wrong")?.classList.add("stale");
    },
  });
  // A mode's own buttons, such as a rush's Skip, take the place of help.
  const instead = (puzzle.mode?.buttons ?? []).map((each) => commandButton(each, app));
  const offersHelp = !instead.length;
  const nextHint = button("button hint", () => run("hint"), label("hint"));
  const help = [
    nextHint,
    puzzle.closeness && button("button", () => run("howclose", board.attempt()), label("close")),
  ];
  const actions = h("div", "actions", ...(offersHelp ? help : instead), check);
  const title = h("span");
  const clock = h("span");
  const hints = h("section", { class: "hints", "aria-label": label("hints") });
  const status = h("div", "replies footnote");
  const more = h("div", "buttons more");
  const valueForm = replyForm("yourValue", "send", (text) => run("check", text));
  const stepForm = replyForm("stepOrValue", "helps", (text) => run("ask", `helps ${text}`));
  const race = h("div", "race-news");
  const rules = h("p", "aside rules", puzzle.goal);
  const body = h(
    "div",
    "play",
    h("div", "table", board.element, actions),
    h("div", "beside", replies, stepForm, hints, status, race, more, rules),
  );

  /** @param {number} chosen which of the hints lights its tiles */
  function showHints(chosen) {
    const items = puzzle.hints.map((hint, at) => {
      const number = h("small", "", label("hintNumber", { number: at + 1 }));
      const element = button({ class: "panel" }, () => choose(at), number, " ", hint.text);
      return h("li", "", element, at === chosen && valueForm);
    });

    /** @param {number} at */
    function choose(at) {
      for (const [index, item] of items.entries()) {
        item.firstElementChild?.setAttribute("aria-pressed", String(index === at));
      }
      board.light(isOver() ? null : (puzzle.hints[at] ?? null));
    }

    // The chosen one comes first, where a phone shows it right under the board.
    const others = items.filter((_, at) => at !== chosen).reverse();
    const list = items.length > 0 && h("ol", "", items[chosen], ...others);
    const offer = label(puzzle.closeness ? "noHints" : "noHintsYet");
    const note = puzzle.unsolvable || (offersHelp && !puzzle.finished && offer);
    fill(hints, list || (note && h("p", puzzle.unsolvable ? "panel" : "aside", note)));
    choose(chosen);
  }

  function playOn() {
    thisTab.set("playingOn", puzzle.id);
    board.clear();
    update(puzzle, [], result);
    board.element.querySelector("button")?.focus();
  }

  function showControls() {
    const { mode, finished, earlierHints, unsolvable } = puzzle;
    const isTimed = Boolean(mode?.endsAt);
    const isOpen = offersHelp && !finished && !unsolvable;
    body.classList.toggle("over", isOver());
    rules.hidden = isOver();
    board.element.inert = isOver();
    board.element.classList.toggle("solved", isOver() && finished === "solved");
    valueForm.hidden = !(isOpen && puzzle.asks);
    nextHint.hidden = !puzzle.hasSteps;
    actions.hidden = isOver() || Boolean(unsolvable);
    fill(
      more,
      isOpen && earlierHints > 0 && button("button", () => run("hints"), label("earlierHints")),
      isOpen && puzzle.hints.length > 0 && button("button", () => run("explain"), label("explain")),
      isOpen && button("button quiet", () => run("ask"), label("ask")),
      isOpen && button("button quiet", () => run("giveup"), label("giveUp")),
      isOver() &&
        !isTimed &&
        button("button quiet", playOn, label(finished === "solved" ? "again" : "tryAgain")),
      unsolvable && button("button", () => app.go("own"), label("own")),
    );
    title.textContent = mode?.title ?? label("name");
    showClock(mode?.endsAt ?? null);
  }

  /** @param {number | null} endsAt */
  function showClock(endsAt) {
    fill(clock, endsAt !== null && countdown(endsAt, label("timeLeft")));
  }

  /**
   * @param {PuzzleView} next
   * @param {ReplyView[]} added what the last command said beyond the state
   * @param {ReplyView | null} modesResult
   */
  function update(next, added, modesResult) {
    const verdict = added.find((each) => each.verdict)?.verdict;
    const key = added.find((each) => each.hint)?.hint;
    const hadFocus = document.activeElement;
    if (verdict === "right" && next.finished) thisTab.remove("playingOn");
    [puzzle, result] = [next, modesResult];
    const at = puzzle.hints.map((each) => each.key).lastIndexOf(key ?? "");
    const given = puzzle.hints[at]?.text;
    const panel = (/** @type {ReplyView | null} */ view) => view && replyPanel(view, app);
    fill(replies, ...[...added, ...(isOver() ? [result, puzzle.status] : [])].map(panel));
    stepForm.hidden = !added.some((each) => each.buttons.some((it) => it.command === "ask"));
    fill(status, !puzzle.finished && panel(puzzle.status));
    replies.classList.toggle("footnote", at >= 0);
    showHints(at >= 0 ? at : puzzle.hints.length - 1);
    showControls();
    if (verdict) vibrate(verdict);
    if (verdict === "wrong" && motionIsWelcome()) shake(board.element);
    if (isOver()) board.finish(puzzle.answer);
    if (!body.isConnected) return;
    const said = [...body.querySelectorAll(".replies p")].map((each) => each.textContent);
    speak([given, ...said].join(" ").trim());
    if (hadFocus instanceof HTMLElement && !hadFocus.offsetParent) replies.focus();
    if (isOver()) return scrollTo(0, 0);
    replies.scrollIntoView({ block: "nearest" });
    if (given) hints.querySelector("li")?.scrollIntoView({ block: "nearest" });
  }

  return {
    title,
    clock,
    body,
    race,
    update,
    showClock,
    puzzle: () => puzzle,
    /** @param {KeyboardEvent} event */
    onKey: (event) => isOver() || board.onKey(event),
  };
}

/** @param {HTMLElement} element */
function shake(element) {
  element.animate({ translate: ["0", "-5px", "5px", "-3px", "0"] }, 260);
}
