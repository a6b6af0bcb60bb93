// The cells of a screenshot that could not be read, and the question that settles each.

import { withChanges } from "../../../picture/board.js";
import { isSame } from "../../../picture/input.js";
import { byId, make } from "../lib/dom.js";
import { BRUSHES } from "../lib/sketch.js";

/** @typedef {import("../lib/api.js").Cell} Cell */

/** Stands for such a cell among the symbols of a position. */
export const IN_DOUBT = "d";
const ANSWERS = [["H", "Hidden"], ["F", "Flag"], ...[..."012345678"].map((it) => [it, it])];

/** @param {string[]} rows @param {Cell[]} cells */
export function withDoubts(rows, cells) {
  const symbols = rows.map((row) => [...row]);
  for (const [row, col] of cells) symbols[row][col] = IN_DOUBT;
  return symbols.map((row) => row.join(""));
}

/** As hidden cells they say nothing, so no conclusion rests on them. @param {string[]} rows */
export const withoutDoubts = (rows) => rows.map((row) => row.replaceAll(IN_DOUBT, "H"));

export class Doubts {
  #box = byId("doubts");
  #answer;
  /** @type {Cell[]} */
  #cells = [];
  /** The one that is asked about. @type {Cell | undefined} */
  asked;

  /** @param {(cell: Cell, symbol: string) => void} answer */
  constructor(answer) {
    this.#answer = answer;
  }

  /** @param {import("../lib/api.js").Picture} picture */
  markedOn(picture) {
    if (!this.asked) return picture;
    const looks = { ...picture.looks, doubt: BRUSHES.position.looks[IN_DOUBT] };
    /** @type {import("../../../picture/board.js").Change[]} */
    const changes = this.#cells.map(([row, col]) => [row, col, "doubt"]);
    return withChanges({ ...picture, looks, rings: [this.asked] }, changes);
  }

  /** @param {string[]} rows */
  show(rows) {
    this.#cells = rows.flatMap((line, row) =>
      [...line].flatMap((it, col) => (it === IN_DOUBT ? [/** @type {Cell} */ ([row, col])] : [])),
    );
    const asked = this.#cells.find((cell) => isSame(cell, this.asked ?? null)) ?? this.#cells[0];
    this.asked = asked;
    this.#box.hidden = !asked;
    if (!asked) return;
    const count = this.#cells.length;
    const news =
      count === 1
        ? "The cell marked ? could not be read, so it counts as hidden."
        : `The ${count} cells marked ? could not be read, so they count as hidden.`;
    const buttons = ANSWERS.map(([symbol, label]) =>
      make("button", { type: "button", onclick: () => this.#answer(asked, symbol) }, label),
    );
    this.#box.replaceChildren(
      make("p", { className: "notice" }, `${news} What is at ${asked}?`),
      make("div", { className: "actions" }, ...buttons),
    );
  }
}
