// The path of lessons, and the example that opens each.

import { demonstration } from "./board.js";
import { button, choice, fill, h, icon, label, pips } from "./dom.js";

/**
 * @param {LessonsView} lessons
 * @param {App} app
 */
export function lessonsScreen({ game, toMaster, paths }, app) {
  /**
   * @param {LessonStep} step
   * @param {number} at
   */
  function stepItem({ name, earned, state, text }, at) {
    return h(
      "li",
      state,
      button(
        "",
        () => app.run({ command: "learn", text }),
        h("span", "stop", state === "mastered" ? icon("done") : `${at + 1}`),
        h("span", "name", h("b", "", name), " ", h("small", "", label(state))),
        pips(earned, toMaster, label("earned", { number: earned, needed: toMaster })),
      ),
    );
  }

  /** @param {string} chosen */
  function show(chosen) {
    fill(list, ...(paths.find((path) => path.game === chosen)?.steps.map(stepItem) ?? []));
  }

  const list = h("ol", "path");
  show(game);
  const games = choice(
    label("game"),
    paths.map((path) => [path.game, path.title]),
    game,
    show,
  );
  return h("div", "lessons", games, list);
}

/**
 * @param {LessonView} lesson
 * @param {NonNullable<LessonView["example"]>} example
 * @param {() => void} onStart
 */
export function exampleScreen({ method }, { puzzle, solution, backwards }, onStart) {
  const { element, play } = demonstration(puzzle, solution);
  return h(
    "div",
    "lesson",
    h("p", "panel", method),
    element,
    h("p", "aside", backwards),
    h("p", "aside", label("lessonTask")),
    h(
      "div",
      "buttons",
      button("button quiet", play, label("replay")),
      button("button main", onStart, label("start")),
    ),
  );
}
