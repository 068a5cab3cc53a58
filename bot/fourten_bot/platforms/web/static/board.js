// The card that a puzzle is played on: an editor, the running value, undo, and typing.

import { button, fill, glyph, h, icon, label, motionIsWelcome, speak } from "./dom.js";
import { numberEditor } from "./numbers.js";
import { thisDevice } from "./storage.js";
import { tileEditor } from "./tiles.js";
import { runningValue, tokens } from "./value.js";

const DRAFTS_KEPT = 20;
const LONGEST_LARGE_VALUE = 7;
const UNDO_KEPT = 50;
const DEMONSTRATION_MILLISECONDS = 550;

/**
 * @param {PuzzleView} puzzle
 * @param {string} player
 * @param {{onSubmit(): void, onEdit(): void}} listener
 */
export function createBoard(puzzle, player, listener) {
  return puzzle.fixedSigns.length
    ? boardWith(numberEditor, puzzle, player, listener)
    : boardWith(tileEditor, puzzle, player, listener);
}

/**
 * @template State
 * @param {(puzzle: PuzzleView, host: EditorHost<State>) => Editor<State>} makeEditor
 * @param {PuzzleView} puzzle
 * @param {string} player
 * @param {{onSubmit(): void, onEdit(): void}} listener
 */
function boardWith(makeEditor, puzzle, player, listener) {
  /** @typedef {{state: State, typed: string | null}} Draft `typed` is set while they type */
  const editor = makeEditor(puzzle, {
    state: () => draft.state,
    change: (state, tip) => edit(state === draft.state ? draft : { state, typed: null }, tip),
  });
  const drafts = draftsOf(player);
  /** @type {Draft[]} */
  const history = drafts.get(puzzle.id) ?? [];
  /** @type {Draft} */
  let draft = history.pop() ?? { state: editor.empty, typed: null };
  /** @type {Focus | null} */
  let focus = null;

  const { line } = editor;
  line.classList.add("line");
  line.tabIndex = -1;
  line.setAttribute("role", "group");
  line.setAttribute("aria-label", label("expression"));
  const value = h("span", "value");
  const tipLine = h("p", "tip");
  const field = h("input", {
    "aria-label": label("typeHere"),
    placeholder: label("typeHere"),
    maxlength: 500,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    enterkeyhint: "go",
  });
  const typeKey = tool("type", () => showField(!element.classList.contains("typing")));
  const element = h(
    "section",
    { class: "card board", "aria-label": puzzle.goal },
    line,
    values(value, puzzle),
    tipLine,
    editor.keys,
    h(
      "div",
      "tools",
      tool("undo", undo),
      tool("erase", erase),
      tool("clear", () => replace(editor.empty)),
      typeKey,
    ),
    field,
  );

  const text = () => draft.typed ?? editor.text(draft.state);
  const isOnTiles = () => !draft.typed?.trim() || editor.read(draft.typed) !== null;
  const fault = () => (isOnTiles() ? editor.fault(draft.state) : "");

  /**
   * @param {Draft} next
   * @param {string} [tip]
   */
  function edit(next, tip) {
    const before = text();
    if (JSON.stringify(next) !== JSON.stringify(draft)) history.push(draft);
    draft = next;
    show(tip);
    if (text() !== before) onEdit();
    if (document.activeElement === field) return;
    const made = value.textContent?.replace("= ", "") ?? "";
    const said = made
      ? label("makes", { expression: spoken(text()), value: made })
      : spoken(text());
    speak(`${said}. ${tipLine.textContent}`);
  }

  /** @param {State} state */
  function replace(state) {
    editor.deselect();
    edit({ state, typed: null });
  }

  /** A right answer needs no Check. */
  function onEdit() {
    listener.onEdit();
    if (element.classList.contains("at-target")) listener.onSubmit();
  }

  function erase() {
    if (isOnTiles()) replace(editor.erase(draft.state));
    else type([...text()].slice(0, -1).join(""));
  }

  /** @param {string} typed */
  function type(typed) {
    const read = typed.trim() ? editor.read(typed) : editor.empty;
    editor.deselect();
    edit({ state: read ?? draft.state, typed });
  }

  function undo() {
    const before = text();
    editor.deselect();
    draft = history.pop() ?? draft;
    edit(draft);
    if (text() !== before) onEdit();
  }

  /** @param {string} [tip] */
  function show(tip) {
    drafts.set(puzzle.id, [...history.slice(-UNDO_KEPT), draft]);
    const sofar = tokens(text()).length > 1 ? runningValue(text(), puzzle) : null;
    // A divisor that is still open may well be 0 on the way, as in 8 ÷ (1 − 1 ÷ 5).
    const laid = editor.text(draft.state);
    const made = sofar === "1/0" && isOnTiles() && completed(laid) !== laid ? null : sofar;
    const onTarget = made === puzzle.target && isOnTiles();
    if (isOnTiles()) editor.draw(draft.state, onTarget || Boolean(tip));
    else fill(line, h("span", "typed", draft.typed));
    field.value = draft.typed ?? (draft.state === editor.empty ? "" : text());
    const none = text().includes("^") ? "noValue" : "byZero";
    value.textContent = made === "1/0" ? label(none) : made && `= ${made.replace("-", "−")}`;
    value.classList.toggle("words", made === "1/0" || (made ?? "").length > LONGEST_LARGE_VALUE);
    element.classList.toggle("at-target", onTarget && !fault());
    const usual = onTarget ? fault() : isOnTiles() && editor.breach(draft.state);
    const editing = editor.tip(draft.state);
    const isBusy = line.querySelector("[aria-pressed=true][data-drop]") || editing.includes("Wrap");
    tipLine.textContent = label(tip ?? ((!isBusy && usual) || (isOnTiles() ? editing : "")));
    tipLine.classList.toggle("pointed", Boolean(tip || (!isBusy && usual)));
    light(focus);
  }

  /** @param {Focus | null} next */
  function light(next) {
    focus = next;
    for (const each of element.querySelectorAll("[data-tile], [data-sign]")) {
      const { tile, sign = "" } = /** @type {HTMLElement} */ (each).dataset;
      const isMeant = tile ? focus?.tiles.includes(Number(tile)) : focus?.signs.includes(sign);
      each.classList.toggle("lit", Boolean(isMeant && !focus?.ruledOut));
      each.classList.toggle("ruled-out", Boolean(isMeant && focus?.ruledOut));
    }
  }

  /** @param {boolean} shown */
  function showField(shown) {
    element.classList.toggle("typing", shown);
    typeKey.setAttribute("aria-pressed", String(shown));
    if (shown) field.focus();
  }

  /**
   * Typing anywhere on the page goes to the board.
   * @param {KeyboardEvent} event
   */
  function onKey(event) {
    const { key, target } = event;
    const withModifier = event.ctrlKey || event.metaKey;
    if (withModifier && key === "z") undo();
    else if (key === "Enter" && !(target instanceof HTMLButtonElement)) listener.onSubmit();
    else if (target === field || withModifier) return;
    else if (key === "Backspace") erase();
    else if (key === "Escape") replace(draft.state);
    else if (editor.key(key)) line.focus();
    else {
      if (/^[\d()[\]*x/:^+-]$/.test(key)) showField(true); // the key then lands in the field
      return;
    }
    event.preventDefault();
  }

  field.addEventListener("input", () => type(field.value));
  // A click gives no tile the focus, so that Enter then checks and does not press the tile again.
  element.addEventListener("mousedown", (event) => {
    if (event.target === field) return;
    event.preventDefault();
    if (document.activeElement !== line) line.focus({ preventScroll: true });
  });
  typeKey.setAttribute("aria-pressed", "false");
  show();

  return {
    element,
    light,
    onKey,
    clear: () => replace(editor.empty),
    /** @param {string} solution */
    finish(solution) {
      editor.deselect();
      if (editor.text(draft.state) !== solution) {
        draft = { state: editor.read(solution) ?? editor.empty, typed: solution };
      }
      show();
      drafts.set(puzzle.id, undefined);
    },
    /** What to have checked, or nothing if the board has said what is missing. */
    answer() {
      if (fault()) edit(draft, fault());
      return fault() ? "" : isOnTiles() ? editor.text(draft.state) : text();
    },
    /** As much as has been entered without a gap. */
    attempt: () => (isOnTiles() ? completed(editor.text(draft.state).split(" ")[0] ?? "") : text()),
  };
}

/**
 * Without a dangling sign, and with its parentheses closed: what the running value is of.
 * @param {string} text
 */
function completed(text) {
  const trimmed = text.replace(/[-+*/^( ]+$/, "");
  return trimmed + ")".repeat(trimmed.split("(").length - trimmed.split(")").length);
}

/** @param {string} text */
function spoken(text) {
  return tokens(text)
    .map((token) => label(token) || glyph(token))
    .join(" ");
}

/**
 * @param {"undo" | "erase" | "clear" | "type"} name
 * @param {() => void} press
 */
function tool(name, press) {
  return button(`tool ${name}`, press, icon(name), h("span", "", label(name)));
}

/**
 * A card that lays out a solution by itself, a piece at a time.
 * @param {PuzzleView} puzzle
 * @param {string} solution
 */
export function demonstration(puzzle, solution) {
  const editor = tileEditor(puzzle, { state: () => editor.empty, change() {} });
  const value = h("span", "value");
  const pieces = tokens(solution);
  editor.line.classList.add("line");
  const shown = h("div", "", editor.line, values(value, puzzle), editor.keys);
  const name = label("makes", { expression: spoken(solution), value: puzzle.target });
  const element = h("div", { class: "card board demo", role: "img", "aria-label": name }, shown);
  shown.inert = true;
  let timer = 0;

  /** @param {number} count */
  function step(count) {
    const text = pieces.slice(0, count).join("");
    const isDone = count === pieces.length;
    editor.draw(editor.read(text) ?? editor.empty, false);
    value.textContent = count > 2 ? `= ${runningValue(text, puzzle)?.replace("-", "−")}` : "";
    element.classList.toggle("at-target", isDone);
    element.classList.toggle("solved", isDone);
    clearTimeout(timer);
    if (!isDone) timer = setTimeout(step, DEMONSTRATION_MILLISECONDS, count + 1);
  }

  const play = () => step(motionIsWelcome() ? 0 : pieces.length);
  play();
  return { element, play };
}

/**
 * @param {HTMLElement} value
 * @param {PuzzleView} puzzle
 */
function values(value, { target }) {
  return h("p", "values", value, h("span", "target", h("small", "", label("target")), target));
}

/**
 * The last few boards as the player left them, each with its undo history.
 * @param {string} player
 */
function draftsOf(player) {
  const key = `drafts:${player}`;
  return {
    /** @param {string} puzzle */
    get: (puzzle) => thisDevice.get(key)?.[puzzle],
    /**
     * @param {string} puzzle
     * @param {unknown} drafts
     */
    set(puzzle, drafts) {
      const others = Object.entries(thisDevice.get(key) ?? {}).filter(([id]) => id !== puzzle);
      thisDevice.set(key, Object.fromEntries([...others.slice(-DRAFTS_KEPT), [puzzle, drafts]]));
    },
  };
}

/** @param {string} player */
export function forgetDrafts(player) {
  thisDevice.remove(`drafts:${player}`);
}
