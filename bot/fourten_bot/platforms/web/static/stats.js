// A player's rating with its chart, the calendar of dailies, and the techniques.

import { h, label, svg } from "./dom.js";

const DAY_MILLISECONDS = 86_400_000;
const PLOT = { left: 44, right: 292, top: 10, bottom: 100 };
const SCALE_STEP = 50;

/**
 * @param {StatsView} stats
 * @param {LessonsView} lessons
 * @param {State} state
 */
export function statsScreen(stats, lessons, { rush }) {
  /** @type {[number, string][]} */
  const figures = [
    [stats.solved, "solved"],
    [stats.streak, "dayStreak"],
    [stats.bestStreak, "bestStreak"],
    [Math.max(0, ...Object.values(rush.bests)), "bestRush"],
  ];
  const cells = figures.map(([count, name]) =>
    h("p", "", h("b", "", number(count)), " ", label(name)),
  );
  return h(
    "div",
    "stats",
    h(
      "div",
      "column",
      ...stats.ratings.map(ratingCard),
      h("div", "panel figures", ...cells),
      calendar(stats),
    ),
    techniques(lessons),
  );
}

/** @param {number} count */
function number(count) {
  return count.toLocaleString(document.documentElement.lang);
}

/**
 * @param {StatsView["ratings"][0]} game
 * @param {number} at
 */
function ratingCard({ title, rating, level, history }, at) {
  return h(
    "section",
    `card rating ${at ? "lesser" : ""}`,
    h("h2", "", label("rating", { game: title })),
    h("p", "", h("b", "", number(rating)), " ", level),
    !at && (history.length > 1 ? chart(history) : h("p", "tip", label("noRating"))),
  );
}

/** @param {number[]} ratings */
function chart(ratings) {
  const low = Math.floor(Math.min(...ratings) / SCALE_STEP) * SCALE_STEP;
  const high = Math.floor(Math.max(...ratings) / SCALE_STEP + 1) * SCALE_STEP;
  const { left, right, top, bottom } = PLOT;
  const y = (/** @type {number} */ rating) =>
    bottom - ((bottom - top) * (rating - low)) / (high - low);
  const x = (/** @type {number} */ at) => left + ((right - left) * at) / (ratings.length - 1);
  const scale = [low, (low + high) / 2, high].flatMap((rating) => {
    const text = svg("text", { x: `${left - 6}`, y: `${y(rating) + 4}` });
    text.textContent = number(rating);
    return [svg("path", { d: `M${left} ${y(rating)}H${right}` }), text];
  });
  const [first = 0, last = 0] = [ratings[0], ratings.at(-1)];
  return svg(
    "svg",
    {
      class: "plot",
      viewBox: "0 0 300 110",
      role: "img",
      "aria-label": label("ratingChart", { first, last }),
    },
    ...scale,
    svg("polyline", { points: ratings.map((rating, at) => `${x(at)},${y(rating)}`).join(" ") }),
    svg("circle", { cx: `${right}`, cy: `${y(last)}`, r: "4" }),
  );
}

/** @param {StatsView} stats */
function calendar({ firstDay, days }) {
  const dateAt = (/** @type {number} */ at) =>
    new Date(Date.parse(firstDay) + at * DAY_MILLISECONDS);
  const format = (/** @type {Intl.DateTimeFormatOptions} */ options) =>
    new Intl.DateTimeFormat(document.documentElement.lang, { timeZone: "UTC", ...options });
  const [weekday, date] = [
    format({ weekday: "narrow" }),
    format({ day: "numeric", month: "short" }),
  ];
  const heads = Array.from({ length: 7 }, (_, at) =>
    h("small", { "aria-hidden": true }, weekday.format(dateAt(at))),
  );
  const cells = days.map((hints, at) => {
    const kind = hints === null ? "unsolved" : hints ? "helped" : "unaided";
    const name = `${date.format(dateAt(at))}: ${label(kind)}`;
    return h("i", { class: kind, role: "img", "aria-label": name }, `${dateAt(at).getUTCDate()}`);
  });
  const keys = ["unaided", "helped", "unsolved"].map((kind) =>
    h("span", "", h("i", kind), label(kind)),
  );
  return h(
    "section",
    "panel dailies",
    h(
      "h2",
      "",
      label("dailies"),
      " ",
      h("small", "", date.formatRange(dateAt(0), dateAt(days.length - 1))),
    ),
    h("div", "calendar", ...heads, ...cells),
    h("p", "legend", ...keys),
  );
}

/** @param {LessonsView} lessons */
function techniques({ game, paths }) {
  const played = paths.filter(
    (path) => path.game === game || path.steps.some((step) => step.tried),
  );
  const lists = played.flatMap(({ title, steps }) => [
    played.length > 1 && h("h3", "", title),
    h("ol", "", ...steps.map(techniqueRow)),
  ]);
  const about = h("p", "aside", label("techniquesAbout"));
  return h("section", "panel techniques", h("h2", "", label("techniques")), about, ...lists);
}

/** @param {LessonStep} step */
function techniqueRow({ name, state, unaided, tried }) {
  const bar = h("span", "bar-fill");
  bar.style.width = `${(100 * unaided) / (tried || 1)}%`;
  return h(
    "li",
    "",
    h("span", "name", name, state === "mastered" && h("small", "badge", label("mastered"))),
    h("span", "", tried ? `${unaided}/${tried}` : "–"),
    h("span", "track", bar),
  );
}
