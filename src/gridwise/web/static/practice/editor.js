// The code editor: a plain text field, whose letters are invisible, over a coloured listing.

import { call } from "../lib/api.js";
import { debounced, make } from "../lib/dom.js";
import { backspace, beforeCaret, closingBrace, indent, newLine, outdent } from "./indenting.js";
import { Listing, PLAIN, sameEnds } from "./listing.js";

/** @typedef {import("./indenting.js").State} State */
/** @typedef {{now: State, past: State[], future: State[]}} History */

const MOST_STEPS = 200;
/** Of long code, only as many steps of Undo are kept as fit in so many characters. */
const MOST_CHARACTERS = 2_000_000;
/** As web/limits.py has it. */
const MOST_COLOURED = 100_000;
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

export class Editor {
  #field = make("textarea", { id: "code", wrap: "off", spellcheck: false, disabled: true });
  #listing = new Listing();
  #caret = make("div", { className: "caret" });
  #language = "";
  #colours = "";
  #colourSoon = debounced(() => this.#colour(), 120);
  #isColouring = false;
  /** @type {History} */
  history = { now: { text: "", start: 0, end: 0 }, past: [], future: [] };
  /** The kind of the last edit, if more of that kind belong to the same step of Undo. */
  #run = "";
  /** Not before the user has begun to work here, so that Tab can pass through; nor after Escape. */
  #takesTab = false;
  #changed;

  /** @param {HTMLElement} parent @param {() => void} changed Called after each edit. */
  constructor(parent, changed) {
    this.#changed = changed;
    const field = this.#field;
    for (const name of ["autocapitalize", "autocomplete", "autocorrect"]) {
      field.setAttribute(name, "off");
    }
    field.setAttribute("aria-label", "Your code");
    field.setAttribute("aria-describedby", "editor-keys");
    this.#listing.element.setAttribute("aria-hidden", "true");
    parent.append(make("div", { className: "sheet" }, this.#listing.element, this.#caret, field));
    field.addEventListener("keydown", (event) => this.#pressed(event));
    field.addEventListener("beforeinput", (event) => this.#aboutToEdit(event));
    field.addEventListener("input", (event) => this.#typed(/** @type {InputEvent} */ (event)));
    field.addEventListener("pointerdown", () => {
      this.#takesTab = true;
    });
    field.addEventListener("blur", () => {
      this.#takesTab = false;
    });
    // It scrolls for a moment before the listing has grown under it.
    field.addEventListener("scroll", () => field.scrollTo(0, 0));
  }

  get text() {
    return this.history.now.text;
  }

  /** Takes no typing until it is opened again. */
  close() {
    this.#field.disabled = true;
  }

  /** @param {string} language @param {string} text @param {History | null} earlier */
  open(language, text, earlier) {
    const now = { text, start: text.length, end: text.length };
    this.history = earlier ?? { now, past: [], future: [] };
    if (this.text !== text) this.#remember(now, "");
    this.#language = language;
    this.#colours = "";
    this.#field.disabled = false;
    this.#show(text);
  }

  /** As one step of Undo, with the caret kept in its place. @param {string} text */
  replace(text) {
    const [old, start] = [this.text, this.#field.selectionStart];
    if (text === old) return;
    const [same] = sameEnds(old, text);
    const caret = start <= same ? start : Math.max(start + text.length - old.length, same);
    this.#edit({ text, start: caret, end: caret });
  }

  undo() {
    this.#step(this.history.past, this.history.future);
  }

  redo() {
    this.#step(this.history.future, this.history.past);
  }

  /** The mark goes at the next edit. @param {number | null} line */
  markError(line) {
    this.#listing.mark(line);
    if (!line) return;
    const row = this.#listing.element.children[line - 1];
    const view = this.#field.parentElement?.parentElement;
    // Not scrollIntoView, which would move the page away from the verdict too.
    if (row instanceof HTMLElement) view?.scrollTo(0, row.offsetTop - view.clientHeight / 2);
  }

  /** @param {number} line From 1. */
  goTo(line) {
    const lines = this.text.split("\n").slice(0, line);
    const place = lines.join("\n").length - lines[lines.length - 1].trimStart().length;
    this.#field.setSelectionRange(place, place);
    this.#field.focus({ preventScroll: true });
    this.#showCaret();
  }

  #state() {
    const { value: text, selectionStart: start, selectionEnd: end } = this.#field;
    return { text, start, end };
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const key = event.key.toLowerCase();
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (key === "tab") {
      if (!this.#takesTab || isCommand || event.altKey) return;
      event.preventDefault();
      this.#edit((event.shiftKey ? outdent : indent)(this.#state()));
    } else if (isCommand && (key === "z" || key === "y")) {
      event.preventDefault();
      if (key === "y" || event.shiftKey) this.redo();
      else this.undo();
    } else if (!MODIFIERS.includes(event.key)) this.#takesTab = key !== "escape";
  }

  /** Not on a key, which a phone's keyboard may not send. @param {InputEvent} event */
  #aboutToEdit(event) {
    const [state, kind] = [this.#state(), event.inputType];
    const { now } = this.history;
    if (state.start !== now.start || state.end !== now.end) this.#run = "";
    if (state.text === now.text) this.history.now = state;
    if (!event.cancelable || event.isComposing) return;
    let next = null;
    if (kind === "insertLineBreak" || kind === "insertParagraph") next = newLine(state);
    else if (kind === "deleteContentBackward") next = backspace(state);
    else if (kind === "insertText" && event.data === "}") next = closingBrace(state);
    if (next || kind.startsWith("history")) event.preventDefault();
    if (next) this.#edit(next);
    else if (kind === "historyUndo") this.undo();
    else if (kind === "historyRedo") this.redo();
  }

  /** @param {InputEvent} event */
  #typed({ inputType, data }) {
    const isRun = /^(insert(Composition)?Text|deleteContent)/.test(inputType);
    this.#edit(this.#state(), isRun && !data?.includes("\n") ? inputType : "");
  }

  /** @param {State} state @param {string} run */
  #edit(state, run = "") {
    const old = this.text;
    if (state.text === old) return;
    this.#remember(state, run);
    this.#show(old);
    this.#changed();
  }

  /** @param {State} state @param {string} run */
  #remember(state, run) {
    const { now, past } = this.history;
    if (!run || run !== this.#run) past.push(now);
    const most = Math.min(MOST_STEPS, Math.ceil(MOST_CHARACTERS / (now.text.length + 1)));
    this.history = { now: state, past: past.slice(-most), future: [] };
    this.#run = run;
  }

  /** @param {State[]} from @param {State[]} to */
  #step(from, to) {
    const [old, next] = [this.history.now, from.pop()];
    if (!next) return;
    to.push(old);
    this.history.now = next;
    this.#run = "";
    this.#show(old.text);
    this.#changed();
  }

  /** Until new colours come, what is unchanged keeps its own. @param {string} old */
  #show(old) {
    const { text, start, end } = this.history.now;
    const [before, after] = sameEnds(old, text);
    const colours = this.#colours.padEnd(old.length, PLAIN);
    const between = (colours[before - 1] ?? PLAIN).repeat(text.length - before - after);
    this.#colours = colours.slice(0, before) + between + colours.slice(old.length - after);
    this.#listing.mark(null);
    this.#listing.show(text, this.#colours);
    if (this.#field.value !== text) {
      this.#field.value = text;
      this.#field.setSelectionRange(start, end);
    }
    if (document.hasFocus() && document.activeElement === this.#field) this.#showCaret();
    this.#colourSoon();
  }

  #showCaret() {
    const state = this.#state();
    const row = state.text.slice(0, state.start).split("\n").length - 1;
    this.#caret.style.setProperty("--row", `${row}`);
    this.#caret.style.setProperty("--col", `${beforeCaret(state).replace(/\t/g, "    ").length}`);
    this.#caret.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** One request at a time. If it fails, the code only lacks its colours. */
  async #colour() {
    const [text, language] = [this.text, this.#language];
    if (this.#isColouring || text.length > MOST_COLOURED) return;
    this.#isColouring = true;
    const answer = await call("POST", "problems/colours", { text, language }).catch(() => null);
    this.#isColouring = false;
    if (text !== this.text || language !== this.#language) return this.#colourSoon();
    if (!answer) return;
    this.#colours = answer.colours;
    this.#listing.show(text, this.#colours);
  }
}
