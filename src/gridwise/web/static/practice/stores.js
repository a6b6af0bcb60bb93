// Where code is kept: the owner's in a file, and a pupil's in their browser. Neither store replaces
// a version that the page has not seen.

import { call, RequestError } from "../lib/api.js";

/** @typedef {{text: string, revision: string, path?: string, missing?: string | null}} Version */
/**
 * @typedef {object} Store
 * @property {() => Promise<Version>} read With no code yet, the template at the revision "".
 * @property {(text: string, revision: string) => Promise<{revision: string}>} save
 *   Refuses with the status 409 if the code is no longer at this revision.
 * @property {(text: string) => Promise<{path?: string}>} setAside
 */

/** Browsers finish a request after its page has closed only if it is small. */
const MOST_KEPT_ALIVE = 10_000;

/** @param {string} problem @param {string} language @returns {Store} */
export function fileStore(problem, language) {
  const path = `solutions/${problem}/${language}`;
  return {
    read: () => call("GET", path),
    save: (text, revision) =>
      call("PUT", path, { text, revision }, { keepalive: text.length < MOST_KEPT_ALIVE }),
    setAside: (text) => call("POST", `${path}/replaced`, { text }),
  };
}

/** @param {string} problem @param {string} language @param {string} template @returns {Store} */
export function browserStore(problem, language, template) {
  const key = keyOf(problem, language);
  function now() {
    const text = recall("localStorage", key)?.text;
    return { text: text ?? template, revision: text === undefined ? "" : `of ${text}` };
  }
  return {
    read: async () => now(),
    async save(text, revision) {
      if (now().revision !== revision) throw new RequestError({ message: "It has changed." }, 409);
      if (keep("localStorage", key, { text })) return now();
      throw new RequestError({ message: "The browser cannot keep this. Download it to be safe." });
    },
    setAside: async () => ({}), // Undo has it
  };
}

/** @param {string} problem @param {string} language */
const keyOf = (problem, language) => `gridwise-code/${problem}/${language}`;

/** @param {string} problem @param {string} language */
export const isInBrowser = (problem, language) =>
  Boolean(recall("localStorage", keyOf(problem, language)));

/** @typedef {"localStorage" | "sessionStorage"} Place */

/** Null if there is none, or storage is forbidden. @param {Place} place @param {string} key */
export function recall(place, key) {
  try {
    const stored = JSON.parse(window[place].getItem(key) ?? "");
    return stored.version === 1 ? stored : null;
  } catch {
    return null;
  }
}

/** False if storage is full or forbidden.
 * @param {Place} place @param {string} key @param {object | null} value Null removes it. */
export function keep(place, key, value) {
  try {
    if (value) window[place].setItem(key, JSON.stringify({ version: 1, ...value }));
    else window[place].removeItem(key);
    return true;
  } catch {
    return false;
  }
}

/** The first key in localStorage that begins so. @param {string} start */
export function findKey(start) {
  try {
    return Object.keys(localStorage).find((key) => key.startsWith(start));
  } catch {
    return undefined;
  }
}
