// A grid of symbols that the user paints.

import { fill, values } from "../lib/form.js";

/** @typedef {import("../lib/api.js").Cell} Cell */

export class Sketch {
  /** A string a row. @type {string[]} */
  rows = [];
  #ink = "";

  /**
   * @param {HTMLFormElement} form Its fields `rows` and `cols` show and change the size.
   * @param {string} blank
   * @param {() => void} changed
   */
  constructor(form, blank, changed) {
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

  /** @param {string[]} rows */
  replace(rows) {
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
    this.rows = this.rows.with(row, line.slice(0, col) + this.#ink + line.slice(col + 1));
    this.changed();
  }

  #resize() {
    const { rows, cols } = values(this.form);
    const isFine = (/** @type {number} */ side) =>
      Number.isInteger(side) && side > 0 && side <= 200;
    if (!isFine(rows) || !isFine(cols)) return;
    const resized = (/** @type {number} */ row) =>
      (this.rows[row] ?? "").padEnd(cols, this.blank).slice(0, cols);
    this.replace(Array.from({ length: rows }, (_, row) => resized(row)));
  }
}
