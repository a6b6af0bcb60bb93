// The files that a form holds as values: a font, a picture of a shape, and saved puzzles.

import { make } from "../lib/dom.js";
import { inBase64 } from "../lib/files.js";
import { inDatabase, tidyFiles } from "../lib/kept-files.js";
import { randomName } from "../lib/shelf.js";

/** @typedef {{name: string, data: string}} Attached Its bytes are in base64. */

export class Attachments {
  /** By the field's name. @type {Record<string, string | null>} */
  keys = {};
  /** By key. @type {Map<string, Promise<Attached | undefined>>} */
  #files = new Map();
  /** @type {{input: HTMLInputElement, remove: HTMLElement, warning: HTMLElement}[]} */
  #fields = [];
  #changed;

  /** @param {HTMLFormElement} form @param {() => void} changed */
  constructor(form, changed) {
    this.#changed = changed;
    for (const input of form.querySelectorAll("input")) {
      if (input.type !== "file" || !input.name) continue;
      const remove = make("button", { type: "button", className: "quiet", hidden: true });
      const warning = make("p", { className: "notice", hidden: true });
      input.closest(".field")?.after(remove, warning);
      this.#fields.push({ input, remove, warning });
      input.addEventListener("change", async () => {
        const file = input.files?.[0];
        if (!file) return; // the dialog was cancelled
        await this.attach(input.name, { name: file.name, data: await inBase64(file) });
      });
      remove.addEventListener("click", () => {
        input.focus();
        this.detach(input.name);
        changed();
      });
    }
  }

  /** @param {string} field @param {Attached} attached */
  async attach(field, attached) {
    const key = `worksheets-${field}#${randomName()}`;
    this.#files.set(key, Promise.resolve(attached));
    this.show({ ...this.keys, [field]: key });
    this.#changed();
    await inDatabase((files) => files.put(attached, key)).catch(() => {
      const warning = this.#fields.find(({ input }) => input.name === field)?.warning;
      if (!warning) return;
      warning.textContent = "The browser has no room for it: after a reload, choose it again.";
      warning.hidden = false;
    });
  }

  /** @param {string} field */
  detach(field) {
    if (this.keys[field]) this.show({ ...this.keys, [field]: null });
  }

  /** A draft that names no key for a field has its file, if any, in localStorage.
   * @param {import("../lib/form.js").Values} keys */
  show(keys) {
    for (const { input, remove, warning } of this.#fields) {
      const key = input.name in keys ? keys[input.name] : `worksheets-${input.name}`;
      if (key === this.keys[input.name]) continue; // its field may hold a file still to be read
      this.keys[input.name] = key;
      input.value = "";
      this.#file(key).then((file) => {
        if (this.keys[input.name] !== key) return;
        remove.textContent = `Remove ${file?.name.slice(-24)}`;
        remove.hidden = !file;
        warning.textContent = "The browser has not kept this file: choose it again.";
        warning.hidden = Boolean(file) || !key?.includes("#");
      });
    }
  }

  /** Each field's bytes, in base64. */
  async contents() {
    /** @type {Record<string, string | null>} */
    const found = {};
    for (const [name, key] of Object.entries(this.keys)) {
      found[name] = (await this.#file(key))?.data ?? null;
    }
    return found;
  }

  /** Deletes the files that no draft needs. @param {import("../lib/shelf.js").Shelf} shelf */
  tidy(shelf) {
    return tidyFiles("worksheets", shelf);
  }

  /** @param {string | null} key */
  async #file(key) {
    if (!key) return undefined;
    if (!this.#files.has(key))
      this.#files.set(
        key,
        load(key).catch(() => undefined),
      );
    return this.#files.get(key);
  }
}

/** @param {string} key @returns {Promise<Attached | undefined>} */
async function load(key) {
  if (key.includes("#")) return inDatabase((files) => files.get(key));
  return JSON.parse(localStorage.getItem(`gridwise-${key}`) ?? "{}").draft;
}
