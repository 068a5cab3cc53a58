// The card that a puzzle is played on: an editor, the running value, undo, and typing.

import { button, fill, glyph, h, icon, label, speak } from "./dom.js";
import { numberEditor } from "./numbers.js";
import { thisDevice } from "./storage.js";
import { tileEditor } from "./tiles.js";
import { runningValue, tokens } from "./value.js";

const DRAFTS_KEPT = 20;
const UNDO_KEPT = 50;
const LEVELS = 4;

/**
 * @param {PuzzleView} puzzle
 * @param {string} player
 * @param {{onSubmit(): void, onChange(atTarget: boolean): void}} listener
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
 * @param {{onSubmit(): void, onChange(atTarget: boolean): void}} listener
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
    heading(puzzle),
    line,
    h("p", "values", value, h("span", "target", h("small", "", label("target")), puzzle.target)),
    tipLine,
    editor.keys,
    h(
      "div",
      "tools",
      tool("undo", undo),
      tool("erase", () => replace(editor.erase(draft.state))),
      tool("clear", () => replace(editor.empty)),
      typeKey,
    ),
    field,
  );

  const text = () => draft.typed ?? editor.text(draft.state);
  const isOnTiles = () => !draft.typed?.trim() || editor.read(draft.typed) !== null;
  const fault = () => (draft.typed?.trim() ? "" : editor.fault(draft.state));

  /**
   * @param {Draft} next
   * @param {string} [tip]
   */
  function edit(next, tip) {
    if (JSON.stringify(next) !== JSON.stringify(draft)) history.push(draft);
    draft = next;
    show(tip);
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

  function undo() {
    editor.deselect();
    draft = history.pop() ?? draft;
    edit(draft);
  }

  /** @param {string} [tip] */
  function show(tip) {
    drafts.set(puzzle.id, [...history.slice(-UNDO_KEPT), draft]);
    if (isOnTiles()) editor.draw(draft.state);
    else fill(line, h("span", "typed", draft.typed));
    field.value = draft.typed ?? (draft.state === editor.empty ? "" : text());
    const made = tokens(text()).length > 1 ? runningValue(text()) : null;
    const onTarget = made === puzzle.target;
    const atTarget = onTarget && isOnTiles() && !editor.fault(draft.state);
    value.textContent = made === "1/0" ? label("byZero") : made && `= ${made.replace("-", "−")}`;
    value.classList.toggle("words", made === "1/0");
    element.classList.toggle("at-target", atTarget);
    const usual = onTarget && isOnTiles() ? editor.fault(draft.state) || "tipReady" : "";
    const editing = editor.tip(draft.state);
    const isBusy = line.querySelector("[aria-pressed=true][data-drop]") || editing.includes("Wrap");
    tipLine.textContent = label(tip ?? ((!isBusy && usual) || (isOnTiles() ? editing : "")));
    tipLine.classList.toggle("pointed", Boolean(tip));
    light(focus);
    listener.onChange(atTarget);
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
    else if (key === "Backspace") replace(editor.erase(draft.state));
    else if (key === "Escape") replace(draft.state);
    else if (editor.key(key)) line.focus();
    else {
      if (/^[\d()[\]*x/:+-]$/.test(key)) showField(true); // the key then lands in the field
      return;
    }
    event.preventDefault();
  }

  field.addEventListener("input", () => {
    const read = field.value.trim() ? editor.read(field.value) : editor.empty;
    editor.deselect();
    edit({ state: read ?? (field.value.trim() ? draft.state : editor.empty), typed: field.value });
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
      return fault() ? "" : (draft.typed ?? completed(text()));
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
  const trimmed = text.replace(/[-+*/( ]+$/, "");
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

/** @param {PuzzleView} puzzle */
function heading({ title, note, level, levelName, fixedSigns }) {
  const pips = Array.from({ length: LEVELS }, (_, at) => h("i", at < level ? "on" : ""));
  return h(
    "header",
    "",
    h("h2", "", title),
    h("span", "note", !fixedSigns.length && note), // there, the running value says the same
    level > 0 && h("span", `level level-${level}`, levelName, ...pips),
  );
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
