// Where a screen's drafts are stored. Each tab writes only its own.

/**
 * @typedef {object} Stored
 * @property {1} version
 * @property {import("./form.js").Values} draft
 * @property {string[]} [past] The drafts that Undo brings back, each as JSON, the nearest last.
 * @property {string[]} [future] The same for Redo.
 * @property {number} [time] Of the last change.
 * @property {string} [key] Its place in localStorage.
 */

const DRAFTS_KEPT = 30;

/** Not `randomUUID`, which a classroom's plain HTTP lacks. */
export const randomName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** A tab reloads its draft from sessionStorage. Its copy in localStorage outlives the tab. */
export class Shelf {
  #name;
  /** @type {Stored | null} */
  #own = null;

  /** @param {string} screen */
  constructor(screen) {
    this.#name = `gridwise-${screen}`;
  }

  /** This tab's draft. A new tab begins with a copy of the latest. */
  open() {
    this.#own = read("sessionStorage", this.#name);
    const [latest] = this.#all();
    if (!this.#own && latest) {
      this.#own = { ...latest, key: undefined };
      write("sessionStorage", this.#name, this.#own);
    }
    return this.#own;
  }

  /** Those of other tabs, open or closed, the latest first. */
  others() {
    return this.#all().filter((other) => !this.#isOwn(other));
  }

  /**
   * False if the browser has no room for the draft and the step before it.
   * @param {Stored["draft"]} draft @param {string[]} past @param {string[]} future
   */
  store(draft, past, future) {
    const key = this.#ownKey() ?? this.#newKey();
    /** @type {Stored} */
    const own = { version: 1, draft, past, future, key, time: Date.now() };
    this.#own = own;
    if (!writeWhatFits("sessionStorage", this.#name, own)) remove("sessionStorage", this.#name);
    if (write("localStorage", key, own)) return true;
    for (const other of this.others()) {
      if (other.past) write("localStorage", other.key, shortened(other, 1));
    }
    return writeWhatFits("localStorage", key, own);
  }

  /** Does any stored draft, or any of its steps, hold this text? @param {string} text */
  mentions(text) {
    return JSON.stringify([this.#own, this.#all()]).includes(text);
  }

  /** A duplicated tab has its original's key, which then belongs to the first that writes.
   * @param {Stored} stored */
  #isOwn({ key, time }) {
    return key === this.#own?.key && time === this.#own?.time;
  }

  #ownKey() {
    const key = this.#own?.key;
    const stored = key ? read("localStorage", key) : null;
    return stored && !this.#isOwn(stored) ? undefined : key;
  }

  #newKey() {
    for (const { key } of this.#all().slice(DRAFTS_KEPT - 1)) remove("localStorage", key);
    return `${this.#name}#${randomName()}`;
  }

  #all() {
    return (attempt(() => Object.keys(localStorage)) ?? [])
      .filter((key) => key.split("#")[0] === this.#name)
      .flatMap((key) => {
        const stored = read("localStorage", key);
        return stored ? [{ ...stored, key }] : [];
      })
      .sort((one, other) => (other.time ?? 0) - (one.time ?? 0));
  }
}

/** @typedef {"localStorage" | "sessionStorage"} Place */

/** Storage may be full or forbidden, and what it holds may be damaged.
 * @template T @param {() => T} action */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/** @param {Place} place @param {string} key @returns {Stored | null} */
function read(place, key) {
  const stored = attempt(() => JSON.parse(window[place].getItem(key) ?? ""));
  return stored?.version === 1 && stored.draft ? stored : null;
}

/** @param {Place} place @param {string} key @param {Stored} stored */
function write(place, key, stored) {
  return attempt(() => window[place].setItem(key, JSON.stringify(stored))) !== null;
}

/** @param {Place} place @param {string} key */
function remove(place, key) {
  attempt(() => window[place].removeItem(key));
}

/** @param {Place} place @param {string} key @param {Stored} stored */
function writeWhatFits(place, key, stored) {
  return [Infinity, 3, 1].some((steps) => write(place, key, shortened(stored, steps)));
}

/** @param {Stored} stored @param {number} steps @returns {Stored} */
function shortened(stored, steps) {
  return { ...stored, past: stored.past?.slice(-steps), future: stored.future?.slice(-steps) };
}
