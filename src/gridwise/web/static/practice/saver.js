// Keeps the editor and its store in step, both ways. If both have changed, the user chooses.

import { RequestError } from "../lib/api.js";
import { byId, debounced, make, onClick, setText } from "../lib/dom.js";
import { randomName } from "../lib/shelf.js";
import { findKey, keep, recall } from "./stores.js";

/** @typedef {import("./stores.js").Store} Store */
/** @typedef {import("./stores.js").Version} Version */
/** @typedef {{problem: string, language: string, template: string, store: Store}} Solution */

const MILLISECONDS_BETWEEN_LOOKS = 1000;
const TAB = randomName();

export class Saver {
  #editor;
  #followed;
  /** @type {Solution | null} */
  #open = null;
  /** The stored version from which the editor's text comes. Its text may be unknown.
   * @type {{text: string | null, revision: string}} */
  #base = { text: null, revision: "" };
  /** The version last read. @type {Version | null} */
  #stored = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;
  #isBackedUp = true;
  #syncSoon = debounced(() => this.sync(), 300);

  /**
   * @param {import("./editor.js").Editor} editor
   * @param {() => void} followed Called when the editor has taken a change from elsewhere.
   */
  constructor(editor, followed) {
    this.#editor = editor;
    this.#followed = followed;
    setInterval(() => document.hidden || this.#waiting || this.sync(), MILLISECONDS_BETWEEN_LOOKS);
    document.addEventListener("visibilitychange", () => document.hidden && this.#leave());
    addEventListener("pagehide", () => this.#leave());
    addEventListener("beforeunload", (event) => {
      if (this.#isUnsaved && !this.#isBackedUp) event.preventDefault();
    });
    onClick("keep-mine", () => this.#inTurn(() => this.#settle(true)));
    onClick("take-other", () => this.#inTurn(() => this.#settle(false)));
  }

  /** Leaves the solution that is open, and shows this one. @param {Solution} solution */
  open(solution) {
    this.#editor.close();
    this.sync();
    return this.#inTurn(async () => {
      // If it cannot be read, the exchange says why.
      this.#switchTo(solution, await solution.store.read().catch(() => null));
      await this.#exchange();
    });
  }

  /** All at once, so that no text is ever taken for another solution's.
   * @param {Solution} solution @param {Version | null} stored */
  #switchTo(solution, stored) {
    this.#keepHistory();
    this.#open = solution;
    this.#stored = stored;
    this.#base = stored ?? { text: solution.template, revision: "" };
    const text = this.#takeUnsaved() ?? stored?.text ?? solution.template;
    const undo = this.#key("undo");
    const earlier = recall("sessionStorage", undo) ?? recall("localStorage", undo);
    this.#editor.open(solution.language, text, earlier);
    tell("file-news", "");
    this.#show();
  }

  /** Call it after each edit. */
  edited() {
    tell("file-news", "");
    this.#backUp();
    this.#show();
    this.#syncSoon();
  }

  sync() {
    return this.#inTurn(() => this.#exchange());
  }

  /** Back to the template. A tab's Undo ends with the tab, so the code is kept first. */
  startAgain() {
    return this.#inTurn(async () => {
      if (!this.#open || this.#editor.text === this.#open.template) return;
      const { now } = this.#editor.history;
      const { path } = await this.#open.store.setAside(now.text);
      if (!path) keep("localStorage", this.#key("undo"), { now, past: [], future: [] });
      this.#editor.replace(this.#open.template);
      tell("file-news", `Your earlier code ${whereKept(path)}.`);
    });
  }

  get #isUnsaved() {
    return Boolean(this.#open) && this.#editor.text !== this.#base.text;
  }

  get #isInConflict() {
    return (
      this.#isUnsaved && Boolean(this.#stored) && this.#stored?.revision !== this.#base.revision
    );
  }

  /** One exchange with the store at a time. @param {() => Promise<unknown>} action */
  #inTurn(action) {
    this.#waiting++;
    this.#queue = this.#queue.then(async () => {
      try {
        await action();
        tell("file-error", "");
      } catch (error) {
        if (!(error instanceof RequestError)) reportError(error);
        // A banner tells of a server that is gone, and the next look finds a conflict.
        else tell("file-error", [0, 409].includes(error.status) ? "" : error.message);
      }
      this.#waiting--;
      this.#backUp();
      this.#show();
    });
    return this.#queue;
  }

  async #exchange() {
    if (!this.#open) return;
    const stored = await this.#open.store.read();
    this.#stored = stored;
    if (stored.text === this.#editor.text || stored.text === this.#base.text) this.#base = stored;
    else if (!this.#isUnsaved) this.#follow(stored);
    await this.#save();
  }

  async #save() {
    if (!this.#open || !this.#isUnsaved || this.#isInConflict) return;
    const text = this.#editor.text;
    const { revision } = await this.#open.store.save(text, this.#base.revision);
    this.#base = this.#stored = { ...this.#stored, text, revision };
  }

  /** @param {Version} stored */
  #follow(stored) {
    this.#base = stored;
    this.#editor.replace(stored.text);
    const news = stored.revision ? "This was changed elsewhere." : "The file is gone.";
    tell("file-news", `${news} Undo brings back what was here.`);
    if (stored.revision) this.#followed();
  }

  /** @param {boolean} keepsMine */
  async #settle(keepsMine) {
    if (!this.#open || !this.#stored || !this.#isInConflict) return;
    const [store, other, mine] = [this.#open.store, this.#stored, this.#editor.text];
    const { path } = await store.setAside(keepsMine ? other.text : mine);
    const latest = this.#editor.text;
    this.#base = other;
    // Either way, one Undo brings the version that was not chosen.
    this.#editor.replace(other.text);
    if (keepsMine) this.#editor.replace(latest);
    tell("file-news", `The version that you did not choose ${whereKept(path)}.`);
    await this.#exchange();
  }

  /** The page may be closing, so there is no time to read first. */
  #leave() {
    this.#keepHistory();
    this.#inTurn(() => this.#save());
  }

  /** @param {string} kind */
  #key(kind) {
    return `gridwise-${kind}/${this.#open?.problem}/${this.#open?.language}/`;
  }

  #keepHistory() {
    if (!this.#open) return;
    const { now, past, future } = this.#editor.history;
    keep("sessionStorage", this.#key("undo"), {
      now,
      past: past.slice(-20),
      future: future.slice(-20),
    });
  }

  /** Until the store has the text, the browser does, each tab its own. */
  #backUp() {
    const unsaved = { text: this.#editor.text, revision: this.#base.revision };
    const key = this.#key("unsaved") + TAB;
    this.#isBackedUp = keep("localStorage", key, this.#isUnsaved ? unsaved : null);
  }

  /** The text that a tab left unsaved, which is this tab's from now on. @returns {string | null} */
  #takeUnsaved() {
    const key = findKey(this.#key("unsaved"));
    const left = key && recall("localStorage", key);
    if (!key || !left) return null;
    if (keep("localStorage", this.#key("unsaved") + TAB, left) && !key.endsWith(TAB)) {
      keep("localStorage", key, null);
    }
    if (left.revision !== this.#base.revision) this.#base = { text: null, revision: left.revision };
    return left.text;
  }

  #show() {
    const stored = this.#stored;
    byId("conflict").hidden = !this.#isInConflict;
    setText("other-version", this.#isInConflict ? (stored?.text ?? "") : "");
    tell("missing", stored?.missing ?? "");
    const state = this.#isUnsaved ? "Not yet saved" : stored?.revision ? "Saved" : "To be saved";
    const place = stored?.path ?? (stored ? "this browser" : "a file");
    if (byId("saved").textContent === `${state} in ${place}`) return; // it may be selected
    byId("saved").replaceChildren(`${state} in `, stored?.path ? make("code", {}, place) : place);
  }
}

/** @param {string | undefined} path */
const whereKept = (path) => (path ? `is kept as ${path}` : "is one Undo away");

/** @param {string} id @param {string} text With none, the element is hidden. */
function tell(id, text) {
  setText(id, text);
  byId(id).hidden = !text;
}
