// Entering a puzzle of one's own: four taps on the home screen, or a form for anything more.

import { button, fill, glyph, h, icon, label } from "./dom.js";
import { thisTab } from "./storage.js";

const BANS = ["+", "-", "*", "/", "()"];
const FEWEST = 3;
const DIGITS = 4;
const COUNTDOWN_TILES = 6;

/**
 * The fourth digit starts the puzzle.
 * @param {App} app
 */
export function stuckCard(app) {
  let entered = "";
  const slots = h("div", { class: "slots", role: "status" });

  /** @param {string} digits */
  function show(digits) {
    entered = digits.slice(0, DIGITS);
    const tiles = Array.from({ length: DIGITS }, (_, at) =>
      h("b", entered[at] ? "tile" : "", entered[at]),
    );
    fill(slots, ...tiles);
    if (digits.length === DIGITS) app.run({ command: "puzzle", text: `${entered} = 10` });
  }

  const erase = () => show(entered.slice(0, -1));
  const keys = [..."1234567890"].map((digit) => button("key", () => show(entered + digit), digit));
  show("");
  const element = h(
    "section",
    "card stuck",
    h("h2", "", label("stuck")),
    h("p", "tip", label("stuckAbout")),
    h(
      "div",
      "entered",
      slots,
      button({ class: "tool", "aria-label": label("erase") }, erase, icon("erase")),
    ),
    h("div", { class: "pad", role: "group", "aria-label": label("digits") }, ...keys),
    button("tool link", () => app.enter({ numbers: [...entered] }), label("ownMore")),
  );

  /** @param {KeyboardEvent} event */
  function onKey({ key, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey) return;
    if (/^\d$/.test(key)) show(entered + key);
    else if (key === "Backspace") erase();
  }

  return { element, onKey };
}

/**
 * What the form starts with. Nothing is left of the last puzzle that was entered.
 * @param {Partial<PuzzleView>} puzzle
 */
export function prepareForm({ numbers = [], target = "10", signs, pairs }) {
  const bans = signs ? BANS.filter((each) => (each === "()" ? !pairs : !signs.includes(each))) : [];
  const separator = numbers.some((each) => each.length > 1) ? " " : "";
  thisTab.set("own", { numbers: numbers.join(separator), target, bans });
}

/** @param {App} app */
export function ownScreen(app) {
  /** @type {{numbers: string, target: string, bans: string[]}} */
  const entered = thisTab.get("own") ?? { numbers: "", target: "10", bans: [] };

  /** @param {"numbers" | "target"} name */
  function field(name) {
    const input = h("input", { name, value: entered[name], autocomplete: "off", maxlength: 100 });
    input.addEventListener("input", () => {
      entered[name] = input.value;
      input.removeAttribute("aria-invalid");
      fill(replies);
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

  /**
   * @param {string} name of the label that says what is wrong
   * @param {HTMLElement} [input]
   */
  function refuse(name, input) {
    input?.setAttribute("aria-invalid", "true");
    input?.focus();
    fill(replies, h("p", "panel reply wrong", label(name)));
  }

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const [hand, aim] = [numbersIn(entered.numbers), entered.target.normalize("NFKC").trim()];
    if (hand.length < FEWEST || hand.length > COUNTDOWN_TILES) return refuse("ownCount", numbers);
    if (!/^[-−]?\d+$/.test(aim)) return refuse("ownTarget", target);
    if (hand.length === COUNTDOWN_TILES && entered.bans.length) return refuse("ownNoBans");
    const bans = entered.bans.length ? ` no ${entered.bans.join(" ")}` : "";
    app.run({ command: "puzzle", text: `${hand.join(" ")} = ${aim}${bans}` });
  }

  const [numbers, target] = [field("numbers"), field("target")];
  target.inputMode = "numeric";
  const replies = h("div", { class: "replies", role: "alert" });
  const fields = [
    h("label", "", label("ownNumbers"), numbers),
    h("label", "", label("target"), target),
  ];
  const form = h(
    "form",
    "own",
    h(
      "div",
      "card",
      h("div", "fields", ...fields),
      h("p", "tip", label("ownHelp")),
      h("fieldset", "", h("legend", "", label("ownBans")), h("div", "signs", ...toggles)),
    ),
    replies,
    h("button", "button main", label("play")),
  );
  form.addEventListener("submit", submit);
  return form;
}

/**
 * Numbers or cards. None if the text holds anything else, such as a target of its own.
 * @param {string} text
 */
function numbersIn(text) {
  const words = text
    .normalize("NFKC")
    .split(/[\s,;、]+/)
    .filter(Boolean);
  const found = words.length === 1 && words[0]?.length === DIGITS ? [...words[0]] : words;
  return found.every((each) => /^(\d+|[AJQK])$/i.test(each)) ? found : [];
}
