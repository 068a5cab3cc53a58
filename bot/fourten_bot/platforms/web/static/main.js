// Signing in, and choosing the screen for each thing that the server says.

import * as api from "./api.js";
import { button, byId, fill, h, label, notify, speak } from "./dom.js";
import { banner, onBack, showScreen } from "./frame.js";
import { homeScreen, lessonsScreen, ownScreen } from "./menus.js";
import { playScreen } from "./play.js";
import { raceScreen, roundNews } from "./race.js";
import { replyPanel } from "./replies.js";
import { thisTab } from "./storage.js";
import { connect, launchData } from "./telegram.js";

/** The screens that are just a command's reply, each with the label for its title. */
const TITLES = new Map([
  ["stats", "stats"],
  ["rushrules", "rush"],
  ["rushresult", "rush"],
]);

/** @type {App} */
let app;
/** @type {Place} */
let place = { screen: "home" };
/** @type {ReturnType<typeof playScreen> | null} */
let playing = null;
/** @type {RaceNews | null} */
let news = null;
/** Counts changes of screen, so that an answer that comes late changes none. */
let moves = 0;
let waiting = false;
/** @type {Command | null} one that was given while another command was on its way */
let nextAnswer = null;
let openedAfresh = false;

/**
 * @param {Place} next
 * @param {Parameters<typeof showScreen>} screen
 */
function show(next, ...screen) {
  place = next;
  playing = null;
  moves++;
  thisTab.set("place", place);
  showScreen(...screen);
  showBanner();
}

/** @param {Place} next */
async function go(next) {
  const asked = ++moves;
  if (next.screen === "command") {
    const { screen: _, ...command } = next;
    return run(command, true);
  }
  if (next.screen === "race") return showRace();
  if (next.screen === "own") return show(next, label("own"), ownScreen(app));
  const view = await api.request(next.screen);
  if (asked !== moves) return;
  if (next.screen === "lessons") return show(next, label("lessons"), lessonsScreen(view, app));
  const corner = h("bdi", "player", app.session.name);
  show(next, label("name"), homeScreen(view, app), { isHome: true, corner });
}

/**
 * @param {Command} command
 * @param {boolean} always even while another is on its way; a double tap must count once
 * @returns {Promise<void>}
 */
async function run(command, always = false) {
  if (waiting && !always && command.command !== "rushresult") {
    if (command.command === "check" && command.text !== api.unanswered()?.text)
      nextAnswer = command;
    return;
  }
  const asked = moves;
  waiting = true;
  byId("screen").setAttribute("aria-busy", "true");
  try {
    const outcome = await api.send(command);
    if (asked === moves) await present(command, outcome);
  } finally {
    waiting = false;
    byId("screen").removeAttribute("aria-busy");
  }
  const answer = nextAnswer;
  nextAnswer = null;
  if (answer) await run(answer);
}

/**
 * @param {Command} command
 * @param {Outcome} outcome
 */
async function present({ command }, { refused, puzzle, replies }) {
  const panels = () => replies.map((each) => replyPanel(each, app));
  if (puzzle) {
    if (puzzle.mode?.name === "lesson" && !refused && puzzle.id !== playing?.puzzle().id) {
      const introduction = replies.some((each) => each.lines.length > 2);
      if (introduction && command !== "resume") return showLesson(puzzle, panels());
    }
    return showPuzzle(puzzle, replies);
  }
  if (refused) {
    const here = byId("screen").querySelector(".replies");
    const reasons = replies.map((each) => replyPanel({ ...each, verdict: "wrong" }, app));
    if (here) return fill(here, ...reasons);
    notify(reasons.map((each) => each?.textContent).join(" "));
    return byId("screen").firstChild ? undefined : go({ screen: "home" });
  }
  if (command === "enter") return go({ screen: "race" });
  if (!replies.length) return go({ screen: "home" });
  // Otherwise only the end of a rush leaves no puzzle.
  const kept = TITLES.has(command) ? command : "rushresult";
  const title = label(TITLES.get(kept) ?? "");
  show({ screen: "command", command: kept }, title, h("div", `said ${kept}`, ...panels()));
}

/**
 * @param {PuzzleView} puzzle
 * @param {ReplyView[]} replies
 */
function showPuzzle(puzzle, replies) {
  if (playing?.puzzle().id === puzzle.id) playing.update({ puzzle, replies });
  else {
    const screen = playScreen(puzzle, app);
    screen.update({ puzzle, replies });
    show(placeOf(puzzle), screen.title, screen.body, { corner: screen.clock });
    playing = screen;
    speak(puzzle.goal);
  }
  showRoundNews();
  showBanner();
}

/**
 * A race or a rush may have moved on by the time of a reload.
 * @param {PuzzleView} puzzle
 * @returns {Place}
 */
function placeOf({ id, mode }) {
  if (mode?.name === "race") return { screen: "race" };
  if (mode?.name === "rush") return { screen: "command", command: "rushresult" };
  return { screen: "command", command: "resume", puzzle: id };
}

/**
 * @param {PuzzleView} puzzle
 * @param {(HTMLElement | null)[]} panels
 */
function showLesson(puzzle, panels) {
  const start = button("button main", () => showPuzzle(puzzle, []), label("start"));
  const body = h("div", "said lesson", ...panels, start);
  show({ screen: "command", command: "learn" }, label("lessons"), body);
}

function showBanner() {
  const isOn = news?.race && news.race.stage !== "over" && place.screen !== "race";
  if (isOn && banner.firstChild) return;
  fill(banner, isOn && button("button main", () => app.go({ screen: "race" }), label("raceOn")));
}

function showRoundNews() {
  const race = news?.race;
  if (!playing || !news || !race?.puzzle || race.puzzle.id !== playing.puzzle().id) return;
  fill(playing.race, ...roundNews(race, news.you));
  playing.showClock(race.puzzle.mode?.endsAt ?? null);
}

/** @returns {Promise<void>} */
async function showRace() {
  place = { screen: "race" };
  if (!news) return; // the first news brings it
  if (!news.race) return go({ screen: "home" });
  if (news.race.puzzle) return run({ command: "resume", puzzle: news.race.puzzle.id }, true);
  const body = raceScreen(news.race, news.you, app);
  const stage = news.race.stage;
  const shown = byId("screen").querySelector(`.race.${stage}`);
  if (!shown) return show(place, label("race"), body);
  const hadFocus = shown.contains(document.activeElement);
  shown.replaceWith(body);
  if (hadFocus) (body.querySelector("button") ?? byId("screen").querySelector("h1"))?.focus();
}

/** @param {RaceNews} next */
function onRaceNews(next) {
  const before = news;
  const { race } = next;
  news = next;
  // Someone who opens the board for nothing else while a race is on has come for the race.
  const cameForIt =
    !before && openedAfresh && place.screen === "home" && race && race.stage !== "over";
  if (place.screen !== "race" && !cameForIt) return showBanner();
  if (race?.puzzle && race.puzzle.id === playing?.puzzle().id) return showRoundNews();
  // A new round comes whole, so that no board need ask for it.
  if (race?.puzzle && before) return showPuzzle(race.puzzle, []);
  const isBetween = race?.stage === "waiting" && race.startsAt === null;
  if (!isBetween || !before) showRace().catch(onFailure);
}

/** @param {unknown} error */
function onFailure(error) {
  const status = error instanceof api.Refused ? error.status : 0;
  if (status !== 401) {
    const cause = label({ 409: "damaged", 413: "tooLong" }[status] ?? "failed");
    if (byId("screen").firstChild) notify(cause);
    else show(place, label("name"), h("div", "said", h("p", "panel", cause)), { isHome: true });
    if (!status) throw error;
    return;
  }
  api.forgetSession();
  news = null;
  const body = h("div", "said", h("p", "panel", label("signInAgain")));
  show(place, label("signedOut"), body, { isHome: true });
}

/** @returns {Record<string, string> | null} */
function proofOfIdentity() {
  const start = new URLSearchParams(location.search).get("start") ?? "";
  if (launchData) return { launch: launchData, start };
  // Not decoded: the secret holds the player's id as the server wrote it.
  const link = location.hash.match(/^#link=(.+)/)?.[1];
  return link ? { link } : null;
}

async function start() {
  const goHome = () => app?.go({ screen: "home" });
  if (launchData) connect(goHome);
  onBack(goHome);
  addEventListener("hashchange", () => location.hash && location.reload());
  addEventListener("keydown", (event) => playing?.onKey(event));
  const session = await api.signIn(proofOfIdentity());
  if (!launchData && location.hash) history.replaceState(null, "", location.pathname);
  app = {
    session,
    go: (next) => go(next).catch(onFailure),
    run: (command) => run(command).catch(onFailure),
  };
  const [unanswered, kept] = [api.unanswered(), thisTab.get("place")];
  openedAfresh = !kept && !session.puzzle;
  if (!kept && session.notice) notify(session.notice);
  const opening = session.puzzle && {
    screen: "command",
    command: "resume",
    puzzle: session.puzzle,
  };
  await (unanswered ? run(unanswered) : go(kept ?? (opening || { screen: "home" })));
  await api.followRace(onRaceNews);
}

start().catch(onFailure);
