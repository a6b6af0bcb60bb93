// The list of words that were found. It is one tab stop, and the arrow keys move within it.

import { byId, make, onClick } from "../lib/dom.js";

/** @typedef {{word: string, path: import("../lib/api.js").Cell[], points?: number}} Match */

const AT_A_TIME = 300;
/** @type {Record<string, number>} */
const STEPS = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
  Home: -Infinity,
  End: Infinity,
};

export class FoundWords {
  /** @type {Match[]} */
  #matches = [];
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #list = byId("found");

  /** @param {(match: Match | null) => void} pointed */
  constructor(pointed) {
    this.pointed = pointed;
    onClick("more", () => this.#buttons[this.#extend()].focus());
    this.#list.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType === "mouse") pointed(this.#matches[this.#focused()] ?? null);
    });
    this.#list.addEventListener("keydown", (event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      this.#buttons
        .at(Math.min(Math.max(this.#focused() + STEPS[event.key], 0), this.#buttons.length - 1))
        ?.focus();
    });
  }

  /** @param {Match[]} matches */
  show(matches) {
    [this.#matches, this.#buttons] = [matches, []];
    this.#list.replaceChildren();
    this.#list.hidden = !matches.length;
    this.#extend();
  }

  #focused() {
    return this.#buttons.findIndex((button) => button.matches(":focus"));
  }

  /** Returns the index of the first word that it adds. */
  #extend() {
    const first = this.#buttons.length;
    for (const match of this.#matches.slice(first, first + AT_A_TIME)) {
      const button = make(
        "button",
        { type: "button", tabIndex: this.#buttons.length ? -1 : 0 },
        match.word,
      );
      if (match.points) button.append(" ", make("small", {}, `${match.points}`));
      button.setAttribute("aria-description", match.path.join("; "));
      button.addEventListener("pointerenter", () => this.pointed(match));
      button.addEventListener("click", () => button.focus());
      button.addEventListener("focus", () => {
        for (const other of this.#buttons) other.tabIndex = other === button ? 0 : -1;
        this.pointed(match);
      });
      this.#buttons.push(button);
      this.#list.append(button);
    }
    byId("more").hidden = this.#buttons.length === this.#matches.length;
    return first;
  }
}
