// The letters that may be wrong: those in doubt in a picture, and those that break a listed word.

import { byId, make } from "../lib/dom.js";

/** @typedef {import("../lib/api.js").Cell} Cell */
/** @typedef {{cell: Cell, letter: string}} Doubt */
/** @typedef {{word: string, path: Cell[], cell: Cell, found: string, needed: string}} NearMiss */
/** @typedef {(cell: Cell, letter: string) => void} Correct */

/** @param {Cell} cell */
const place = ([row, col]) => `row ${row + 1}, column ${col + 1}`;

/** A field for each letter in doubt, beside its part of the picture. */
export class Doubts {
  /** By cell. They are too large for a draft, so they do not outlive the page.
   * @type {Map<string, string>} */
  closeUps = new Map();
  /** @type {Map<string, HTMLElement>} */
  #shown = new Map();

  /** @param {Correct} correct */
  constructor(correct) {
    this.correct = correct;
  }

  /** @param {Doubt[]} doubts */
  show(doubts) {
    const list = byId("doubt-list");
    const hadFocus = list.contains(document.activeElement);
    // Those that stay are not made again, since the user may be typing in one.
    const wanted = new Map(doubts.map((doubt) => [this.#key(doubt), doubt]));
    for (const [key, item] of this.#shown) {
      if (wanted.has(key)) continue;
      item.remove();
      this.#shown.delete(key);
    }
    for (const [key, doubt] of wanted) {
      if (!this.#shown.has(key)) this.#shown.set(key, list.appendChild(this.#item(doubt)));
    }
    byId("doubts").hidden = !doubts.length;
    if (hadFocus && !list.contains(document.activeElement)) list.querySelector("input")?.focus();
  }

  /** Returns whether this cell has a field. @param {Cell} cell */
  focus(cell) {
    const field = byId("doubt-list").querySelector(`input[data-cell="${cell}"]`);
    if (field instanceof HTMLElement) field.focus();
    return Boolean(field);
  }

  /** @param {Doubt} doubt */
  #key({ cell, letter }) {
    return `${cell} ${letter} ${this.closeUps.get(`${cell}`)}`;
  }

  /** @param {Doubt} doubt */
  #item({ cell, letter }) {
    const field = make("input", { value: letter, maxLength: 2, spellcheck: false });
    field.dataset.cell = `${cell}`;
    field.setAttribute("aria-label", `The letter in ${place(cell)}`);
    const settle = () => this.correct(cell, field.value.trim());
    field.addEventListener("focus", () => field.select());
    field.addEventListener("keydown", ({ key }) => key === "Enter" && settle());
    const button = make("button", { type: "button", onclick: settle }, "OK");
    button.setAttribute("aria-label", `OK: ${place(cell)}`);
    const src = this.closeUps.get(`${cell}`);
    const seen = src ? make("img", { src, alt: "" }) : make("small", {}, place(cell));
    return make(
      "div",
      { className: "doubt" },
      seen,
      make("span", { className: "field" }, field),
      button,
    );
  }
}

/**
 * @param {NearMiss[]} misses
 * @param {(miss: NearMiss | null) => void} pointed
 * @param {Correct | null} correct Null if the grid's text cannot be changed for the user.
 */
export function showNearMisses(misses, pointed, correct) {
  const lines = misses.map((miss) => {
    const { word, cell, found, needed } = miss;
    const text = `Near miss: “${word}” needs ${needed}, not ${found}, in ${place(cell)}. `;
    const line = make("p", { className: "note" }, text);
    line.addEventListener("pointerenter", () => pointed(miss));
    line.addEventListener("pointerleave", () => pointed(null));
    line.addEventListener("focusin", () => pointed(miss));
    if (correct) {
      const onclick = () => correct(cell, needed);
      line.append(make("button", { type: "button", className: "quiet", onclick }, "Change it"));
    }
    return line;
  });
  byId("near-misses").replaceChildren(...lines);
}
