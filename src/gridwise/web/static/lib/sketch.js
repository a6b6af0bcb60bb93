// A grid of symbols that the user paints.

import { byId } from "./dom.js";
import { fill, values } from "./form.js";

/** @typedef {import("./api.js").Cell} Cell */
/** @typedef {import("./api.js").Picture} Picture */

/** For each kind of grid, a picture with no cells and a look for each symbol.
 * @type {Record<"position" | "letterBoard" | "map", Picture>} */
export const BRUSHES = JSON.parse(byId("brush-looks").textContent);

export class Sketch {
  /** A string a row. @type {string[]} */
  rows = [];
  #ink = "";
  /** The server's picture, and the rows of which it was made.
   * @type {{picture: Picture, rows: string[]} | undefined} */
  result;

  /**
   * @param {HTMLFormElement} form Its fields `rows` and `cols` show and change the size.
   * @param {Picture} brushes
   * @param {string} blank
   * @param {() => void} changed
   */
  constructor(form, brushes, blank, changed) {
    this.brushes = brushes;
    this.form = form;
    this.blank = blank;
    this.changed = changed;
    form.addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLInputElement) || !["rows", "cols"].includes(target.name)) return;
      if (this.rows.length && target.reportValidity()) this.#resize();
    });
  }

  /** @returns {[number, number]} */
  get size() {
    return [this.rows.length, this.rows[0]?.length ?? 0];
  }

  /** The result, and on top of it what has been painted since. @returns {Picture} */
  picture() {
    const { brushes, result, rows } = this;
    if (result?.rows.length !== rows.length) return { ...brushes, cells: rows };
    if (result.rows === rows) return result.picture;
    const looks = { ...result.picture.looks };
    const cells = rows.map((line, row) => {
      const [before, drawn] = [result.rows[row], result.picture.cells[row]];
      if (line === before) return drawn;
      return [...line].map((symbol, col) => {
        if (symbol === before[col]) return drawn[col];
        looks[`painted ${symbol}`] = brushes.looks[symbol];
        return `painted ${symbol}`;
      });
    });
    return { ...result.picture, cells, looks, rings: [] };
  }

  /** @param {string[]} rows */
  replace(rows) {
    this.result = undefined;
    this.rows = rows;
    fill(this.form, { rows: this.size[0], cols: this.size[1] });
    this.changed();
  }

  clear() {
    this.replace(this.rows.map((row) => this.blank.repeat(row.length)));
  }

  /** Begins a stroke. With `toggle`, one that begins on its own symbol erases.
   * @param {Cell} cell @param {string} symbol */
  press(cell, symbol, { toggle = false } = {}) {
    this.#ink = toggle && this.rows[cell[0]][cell[1]] === symbol ? this.blank : symbol;
    this.drag(cell);
  }

  /** @param {Cell} cell */
  drag([row, col]) {
    const line = this.rows[row];
    if (line[col] === this.#ink) return;
    this.rows = [...this.rows];
    this.rows[row] = line.slice(0, col) + this.#ink + line.slice(col + 1);
    this.changed();
  }

  #resize() {
    const { rows, cols } = values(this.form);
    const isValid = (/** @type {number} */ side) =>
      Number.isInteger(side) && side > 0 && side <= 200;
    if (!isValid(rows) || !isValid(cols)) return;
    const resized = (/** @type {number} */ row) =>
      (this.rows[row] ?? "").padEnd(cols, this.blank).slice(0, cols);
    this.replace(Array.from({ length: rows }, (_, row) => resized(row)));
  }
}
