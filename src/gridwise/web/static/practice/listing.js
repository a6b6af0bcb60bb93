// Code with its colours and line numbers. It is only ever added as text.

import { coloured } from "../../../explain/panel.js";
import { make } from "../lib/dom.js";

/** The colour of plain text. explain/colours.py has the other letters. */
export const PLAIN = "-";

export class Listing {
  element = make("div", { className: "listing" });
  /** What each line shows, so that a key redraws only its own. @type {string[]} */
  #shown = [];
  /** @type {number | null} */
  #marked = null;

  /** @param {string} text @param {string} colours A letter for each of the text's characters. */
  show(text, colours) {
    let start = 0;
    const lines = text.split("\n").map((line) => {
      const own = colours.slice(start, start + line.length).padEnd(line.length, PLAIN);
      start += line.length + 1;
      return line + own;
    });
    const [before, after] = sameEnds(this.#shown, lines);
    const rows = [...this.element.children];
    for (const row of rows.slice(before, rows.length - after)) row.remove();
    const fresh = document.createDocumentFragment();
    for (const line of lines.slice(before, lines.length - after)) fresh.append(drawnLine(line));
    this.element.insertBefore(fresh, rows[rows.length - after] ?? null);
    this.#shown = lines;
    this.mark(this.#marked);
  }

  /** @param {number | null} line From 1, or null for none. */
  mark(line) {
    this.#marked = line;
    this.element.querySelector(".faulty")?.classList.remove("faulty");
    if (line) this.element.children[line - 1]?.classList.add("faulty");
  }
}

/** @param {string} line Its text, and then as many letters for the colours. */
function drawnLine(line) {
  const [text, colours] = [line.slice(0, line.length / 2), line.slice(line.length / 2)];
  return make("div", {}, ...coloured(text, colours));
}

/**
 * How many items two sequences share at their start, and how many more at their end.
 * @param {ArrayLike<string>} one @param {ArrayLike<string>} other
 */
export function sameEnds(one, other) {
  const most = Math.min(one.length, other.length);
  let [start, end] = [0, 0];
  while (start < most && one[start] === other[start]) start++;
  while (start + end < most && one[one.length - 1 - end] === other[other.length - 1 - end]) end++;
  return [start, end];
}
