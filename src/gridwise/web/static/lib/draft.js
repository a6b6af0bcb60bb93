// What the user has typed or painted on a screen. It outlives a reload, and each change can be undone.

import { byId, isTyping, make } from "./dom.js";
import { Shelf } from "./shelf.js";

/** @typedef {import("./form.js").Values} Values */
/**
 * @typedef {object} Screen
 * @property {() => Values} read All that the user has given, as plain data.
 * @property {(values: Values) => void} write Shows it, with its result.
 * @property {(values: Values) => string} describe A few words by which to know a draft.
 */

const MOST_STEPS = 200;
/** Of a large draft, fewer steps are kept: those that fit in so many characters, or the fewest. */
const MOST_CHARACTERS = 400_000;
const FEWEST_STEPS = 10;

const NO_ROOM = "The browser has no room to keep this. Copy it before you leave the page.";

/** Its controls go in the page's `#history`. */
export class Draft {
  #screen;
  #now = "";
  /** @type {string[]} */
  #past = [];
  /** An edit does not empty it, or one key after a mistaken Undo would lose what was undone.
   * @type {string[]} */
  #future = [];
  #isWriting = false;
  /** The gesture that made the last change. */
  #lastGesture = "";
  #undo = make("button", { type: "button", id: "undo" }, "Undo");
  #redo = make("button", { type: "button", id: "redo" }, "Redo");
  #list = make("div", { className: "drafts" });
  #others = make("details", {}, make("summary", {}, "Drafts from other tabs"), this.#list);
  #warning = make("p", { className: "error", role: "alert" }, NO_ROOM);

  /** @param {string} name @param {Screen} screen */
  constructor(name, screen) {
    this.shelf = new Shelf(name);
    this.#screen = screen;
    const buttons = make("div", { className: "actions" }, this.#undo, this.#redo);
    byId("history").append(buttons, this.#others);
    this.#showButtons();
    this.#undo.addEventListener("click", () => this.#step(this.#past, this.#future));
    this.#redo.addEventListener("click", () => this.#step(this.#future, this.#past));
    this.#others.addEventListener("toggle", () => this.#listOthers());
    addEventListener("storage", () => this.#listOthers());
    addEventListener("keydown", (event) => this.#pressed(event));
    addEventListener("beforeunload", (event) => {
      if (this.#warning.isConnected) event.preventDefault();
    });
  }

  /** Shows the stored draft, or else `example`. @param {Values} example */
  open(example) {
    const stored = this.shelf.open();
    this.#past = stored?.past ?? [];
    this.#future = stored?.future ?? [];
    this.#write(stored?.draft ?? example);
    this.#showButtons();
    this.#listOthers();
  }

  /** Call it after each change. A stroke, or a run of typing, is one step of Undo. */
  save() {
    if (this.#isWriting || !this.#now) return;
    const now = JSON.stringify(this.#screen.read());
    if (now === this.#now) return;
    if (!gesture || gesture !== this.#lastGesture) remember(this.#past, this.#now);
    this.#lastGesture = gesture;
    this.#now = now;
    this.#store();
  }

  /** @param {string[]} from @param {string[]} to */
  #step(from, to) {
    const next = from.pop();
    if (!next) return;
    remember(to, this.#now);
    this.#write(JSON.parse(next));
    this.#store();
  }

  /** @param {Values} values */
  #write(values) {
    this.#isWriting = true;
    try {
      this.#screen.write(values);
    } finally {
      this.#isWriting = false;
    }
    this.#now = JSON.stringify(this.#screen.read());
    this.#lastGesture = "";
  }

  #store() {
    if (this.shelf.store(JSON.parse(this.#now), this.#past, this.#future)) this.#warning.remove();
    else if (!this.#warning.isConnected) this.#others.before(this.#warning);
    this.#showButtons();
  }

  #showButtons() {
    this.#undo.disabled = !this.#past.length;
    this.#redo.disabled = !this.#future.length;
  }

  #listOthers() {
    const others = this.shelf.others();
    this.#others.hidden = !others.length;
    if (!this.#others.open) return;
    const buttons = others.map(({ draft, time }) => {
      const text = this.#screen.describe(draft).slice(0, 200).replace(/\s+/g, " ");
      const when = time ? new Date(time).toLocaleString([], WHEN) : "";
      const button = make("button", { type: "button", className: "quiet" });
      button.append(make("span", {}, text), make("time", {}, when));
      button.addEventListener("click", () => this.#step([JSON.stringify(draft)], this.#past));
      return button;
    });
    this.#list.replaceChildren(...buttons);
  }

  /** In a field, these keys are the browser's. @param {KeyboardEvent} event */
  #pressed(event) {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || isTyping(event)) return;
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? this.#redo : this.#undo).click();
  }
}

/** @type {Intl.DateTimeFormatOptions} */
const WHEN = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };

/** @param {string[]} steps @param {string} step */
function remember(steps, step) {
  steps.push(step);
  let size = steps.reduce((sum, each) => sum + each.length, 0);
  while (steps.length > (size > MOST_CHARACTERS ? FEWEST_STEPS : MOST_STEPS)) {
    size -= steps.shift()?.length ?? 0;
  }
}

/** Names the stroke or the run of typing that is making a change. Empty for any other change. */
let gesture = "";

/** Typing that only adds, or only rubs out. A key that replaces a selection is a step of its own.
 * @param {InputEvent} event */
function typingRun({ target, inputType }) {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)) return "";
  if (target.selectionStart !== target.selectionEnd) return "";
  if (/^insert(Text|LineBreak|CompositionText)$/.test(inputType)) return `adding to ${target.name}`;
  return inputType.startsWith("deleteContent") ? `deleting from ${target.name}` : "";
}

/** @param {Event} event */
function followGesture(event) {
  if (event.type === "pointerdown") gesture = `stroke at ${event.timeStamp}`;
  else if (event.type === "beforeinput" && event instanceof InputEvent) gesture = typingRun(event);
  else gesture = "";
}

// A gesture begins before the screen hears of it, and ends after.
for (const type of ["pointerdown", "beforeinput"]) addEventListener(type, followGesture, true);
for (const type of ["pointerup", "pointercancel", "input", "keyup", "keydown"]) {
  addEventListener(type, followGesture);
}
