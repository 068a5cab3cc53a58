// The screens that lead to a puzzle: home, the path of lessons, and entering one's own.

import { now } from "./api.js";
import { countdown } from "./clock.js";
import { button, fill, glyph, h, icon, label } from "./dom.js";
import { replyPanel } from "./replies.js";
import { thisTab } from "./storage.js";

const BANS = ["+", "-", "*", "/", "()"];

const DAILY_LABELS = { open: "dailyOpen", solved: "dailySolved", givenUp: "dailyGivenUp" };

/**
 * @param {State} state
 * @param {App} app
 */
export function homeScreen({ daily, rush, puzzle, games }, app) {
  /** @param {"lessons" | "rush" | "own" | "stats"} name */
  function entry(name) {
    const words = [h("b", "", label(name)), " ", h("small", "", label(`${name}About`))];
    return button("panel entry", () => app.go(name), icon(name), ...words);
  }

  const deals = games.map(({ name, title }) =>
    button("button", () => app.run({ command: "puzzle", text: name }), title),
  );
  const isUnfinished = puzzle && !puzzle.finished && !puzzle.mode?.endsAt;
  const tiles = puzzle?.numbers.flatMap((each, at) => [each, puzzle.fixedSigns[at] ?? []].flat());
  return h(
    "div",
    "home",
    h("p", "aside", label("tagline")),
    rush.puzzle &&
      button(
        "panel unfinished",
        () => app.go("rush"),
        h("b", "", label("rushOn")),
        " ",
        countdown(rush.endsAt, label("timeLeft")),
      ),
    dailyCard(daily, app),
    zoneOffer(daily, app),
    isUnfinished &&
      button(
        "panel unfinished",
        () => app.run({ command: "resume", puzzle: puzzle.id }),
        h("b", "", label("continue")),
        " ",
        h("code", "", `${tiles?.join(" ")} → ${puzzle.target}`),
      ),
    h("h2", "", label("newPuzzle")),
    h("div", "games", ...deals),
    h("div", "entries", entry("own"), entry("lessons"), entry("rush"), entry("stats")),
  );
}

/**
 * @param {State["daily"]} daily
 * @param {App} app
 */
function dailyCard({ number, status, streak, endsAt }, app) {
  const time = h("small");

  function tick() {
    const left = Math.max(0, Math.ceil((endsAt - now()) / 60));
    time.textContent = ` ${label("dailyLeft", { hours: Math.floor(left / 60), minutes: left % 60 })}`;
    return left;
  }

  const timer = setInterval(() => {
    if (card.isConnected && tick()) return;
    clearInterval(timer);
    if (card.isConnected) app.go("home");
  }, 10_000);
  tick();
  const card = button(
    "card daily",
    () => app.run({ command: "daily" }),
    h("b", "", label("dailyNumber", { number })),
    h("span", "", label(DAILY_LABELS[status]), status === "open" && time),
    streak > 0 && h("span", "streak", label("streak", { days: streak })),
    status === "solved" && h("span", "go done", icon("done")),
    status === "open" && h("span", "go", label("play")),
  );
  return card;
}

/**
 * For a player who has set no zone, if their day turns at some other time than their midnight.
 * @param {State["daily"]} daily
 * @param {App} app
 */
function zoneOffer({ zone, endsAt }, app) {
  const turns = new Date(endsAt * 1000);
  if (zone !== "" || turns.getTimezoneOffset() === 0) return null;
  const text = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const time = turns.toLocaleTimeString(document.documentElement.lang, { timeStyle: "short" });
  const offer = label("zoneOffer", {
    time,
    zone: text.split("/").at(-1)?.replace(/_/g, " ") ?? "",
  });
  return button("button zone", () => app.run({ command: "timezone", text }), offer);
}

/**
 * The last result, or else the rules.
 * @param {State["rush"]} rush
 * @param {ReplyView[]} replies
 * @param {App} app
 */
export function rushScreen({ result, rules }, replies, app) {
  const start = button("button main", () => app.run({ command: "rush" }), label("start"));
  const notes = replies.map((each) => replyPanel({ ...each, buttons: [] }, app));
  const body = result
    ? [...notes, replyPanel(result, app), h("p", "aside", rules)]
    : [h("p", "panel", rules), start];
  return h("div", `said ${result ? "rushresult" : "rushrules"}`, ...body);
}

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
    const pips = Array.from({ length: toMaster }, (_, i) => h("i", i < earned ? "on" : ""));
    const count = label("earned", { number: earned, needed: toMaster });
    const press = () => app.run({ command: "learn", text });
    return h(
      "li",
      state,
      button(
        "",
        press,
        h("span", "stop", state === "mastered" ? icon("done") : `${at + 1}`),
        h("span", "name", h("b", "", name), " ", h("small", "", label(state))),
        h("span", { class: "pips", role: "img", "aria-label": count }, ...pips),
      ),
    );
  }

  /** @param {string} chosen */
  function show(chosen) {
    for (const [at, path] of paths.entries()) {
      tabs[at]?.setAttribute("aria-pressed", String(path.game === chosen));
      if (path.game === chosen) fill(list, ...path.steps.map(stepItem));
    }
  }

  const list = h("ol", "path");
  const tabs = paths.map((path) => button("button", () => show(path.game), path.title));
  show(game);
  const choice = h("div", { class: "games", role: "group", "aria-label": label("game") }, ...tabs);
  return h("div", "lessons", choice, list);
}

/** @param {App} app */
export function ownScreen(app) {
  /** @type {{numbers: string, target: string, bans: string[]}} */
  const entered = thisTab.get("own") ?? { numbers: "", target: "", bans: [] };

  /**
   * @param {"numbers" | "target"} name
   * @param {string} placeholder
   */
  function field(name, placeholder) {
    const value = entered[name];
    const input = h("input", { name, value, placeholder, autocomplete: "off", maxlength: 100 });
    input.addEventListener("input", () => {
      entered[name] = input.value;
      thisTab.set("own", entered);
    });
    return input;
  }

  const toggles = BANS.map((sign) => {
    const toggle = button({ class: "key", "aria-label": label(sign) }, flip, glyph(sign));

    function flip() {
      const others = entered.bans.filter((each) => each !== sign);
      entered.bans = entered.bans.includes(sign) ? others : [...others, sign];
      thisTab.set("own", entered);
      show();
    }

    function show() {
      const isBanned = entered.bans.includes(sign);
      toggle.setAttribute("aria-pressed", String(isBanned));
      toggle.classList.toggle("banned", isBanned);
      toggle.dataset.note = isBanned ? label("no") : "";
    }

    show();
    return toggle;
  });
  const numbers = field("numbers", "1158");
  const target = field("target", "10");
  target.inputMode = "numeric";
  const replies = h("div", { class: "replies", role: "alert" });
  const form = h(
    "form",
    "own",
    h(
      "div",
      "card",
      h(
        "div",
        "fields",
        h("label", "", label("ownNumbers"), numbers),
        h("label", "", label("target"), target),
      ),
      h("p", "tip", label("ownHelp")),
      h("fieldset", "", h("legend", "", label("ownBans")), h("div", "signs", ...toggles)),
    ),
    replies,
    h("button", "button main", label("play")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!/\p{N}/u.test(entered.numbers)) {
      return fill(replies, h("p", "panel reply wrong", label("ownEmpty")));
    }
    const aim = entered.target.trim() && `= ${entered.target}`;
    const bans = entered.bans.length ? `no ${entered.bans.join(" ")}` : "";
    app.run({ command: "puzzle", text: [entered.numbers, aim, bans].join(" ").trim() });
  });
  return form;
}
