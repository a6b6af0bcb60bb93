// The grid of a problem's input: a board to paint, its size, and the same grid as text.

import { Board } from "../../../picture/board.js";
import { make } from "../lib/dom.js";

/**
 * @typedef {import("../lib/api.js").Cell} Cell
 * @typedef {import("../lib/api.js").Picture} Picture
 * @typedef {string[][]} Rows
 * @typedef {import("./input-editor.js").Description} Description
 *
 * @typedef {object} Owner
 * @property {() => void} changed
 * @property {(point: number, cell: Cell) => void} place Moves one of the input's own cells.
 */

const MOST_SIDE = 200;
const DOT = ".";
const PLAIN = /^[\p{L}\p{N}#*@+-]$/u;
const MOUSE = "Click or drag to paint, or move with the arrow keys and type.";
const TOUCH = "Tap to paint. To paint many cells, rest a finger and then drag.";

export class GridField {
  text = make("textarea", { name: "grid", className: "letters", rows: 4, wrap: "off" });
  /** What is painted. It is empty while the text has not been read. @type {Rows} */
  #rows = [];
  /** @type {Picture | undefined} */
  #brushes;
  /** @type {Cell[]} */
  #rings = [];
  /** What a press does: paints a symbol, or places the point of this number.
   * @type {string | number | undefined} */
  #tool;
  #ink = "";
  #tools = make("fieldset", { className: "choices brushes" });
  #canvas = make("div", { id: "board" });
  #sides;
  #board;
  #palette = "";

  /** @param {string} label @param {Description} description @param {Owner} owner */
  constructor(label, description, owner) {
    this.description = description;
    this.owner = owner;
    this.#board = new Board(this.#canvas, {
      label: `Your ${label}`,
      smallest: 20,
      largest: 40,
      press: (cell) => this.#press(cell),
      drag: (cell) => this.#drag(cell),
      key: (key, cell) => this.#type(key, cell),
    });
    const names = description.is_square ? ["Rows and columns"] : ["Rows", "Columns"];
    this.#sides = names.map(() => make("input", { type: "number", min: "1", max: `${MOST_SIDE}` }));
    const sides = names.map((name, at) =>
      make("label", { className: "field" }, name, this.#sides[at]),
    );
    for (const side of this.#sides) side.addEventListener("change", () => this.#resize());
    this.text.addEventListener("input", () => this.#forget());
    this.painter = [
      this.#tools,
      this.#canvas,
      make("p", { className: "note" }, matchMedia("(pointer: coarse)").matches ? TOUCH : MOUSE),
    ];
    this.fields = [
      make("div", { className: "row" }, ...sides),
      make("label", { className: "field" }, `${label}, to type or paste`, this.text),
    ];
  }

  /** @param {string | (string | string[])[]} grid As text, or as rows. */
  write(grid) {
    const text = typeof grid === "string" ? grid : this.#asText(grid.map((row) => [...row]));
    if (text === this.text.value) return;
    this.text.value = text;
    this.#forget();
  }

  /** What the server has made of the text.
   * @param {Rows} rows @param {Picture} brushes @param {[string, string][]} palette */
  show(rows, brushes, palette) {
    this.#rows = rows;
    this.#brushes = { ...brushes, looks: { ...this.#brushes?.looks, ...brushes.looks } };
    this.#offer(palette);
    this.#draw();
  }

  /** @param {Cell[]} cells */
  ring(cells) {
    this.#rings = cells;
    this.#draw();
  }

  /** A line a row: bare where each cell is one plain character, and otherwise as JSON.
   * @param {Rows} rows */
  #asText(rows) {
    // A dot is a hole, unless the problem has symbols of its own.
    const dotted = this.description.has_symbols ? DOT : "";
    const isPlain = (/** @type {string} */ cell) => cell === dotted || PLAIN.test(cell);
    if (!rows.flat().every(isPlain))
      return `[${rows.map((row) => JSON.stringify(row)).join(",\n ")}]`;
    return rows.map((row) => row.map((cell) => cell || DOT).join("")).join("\n");
  }

  /** A stroke on the grid of before would overwrite what has been typed since. */
  #forget() {
    this.#rows = [];
    this.#canvas.classList.add("stale");
  }

  #draw() {
    const [rows, brushes] = [this.#rows, this.#brushes];
    if (!brushes || !rows.length) return;
    const sizes = [rows.length, rows[0].length];
    for (const [at, side] of this.#sides.entries()) {
      if (side.dataset.size !== `${sizes[at]}`) side.value = side.dataset.size = `${sizes[at]}`;
    }
    this.text.rows = Math.min(Math.max(rows.length, 3), 8);
    this.#canvas.classList.remove("stale");
    const rings = this.#rings.filter(([row, col]) => rows[row]?.[col] !== undefined);
    this.#board.show({ ...brushes, cells: rows, rings });
  }

  /** @param {[symbol: string, meaning: string][]} palette */
  #offer(palette) {
    const { points, blank } = this.description;
    // The brush in hand stays, though its last cell has been painted over.
    const tool = this.#tool;
    const isGone = typeof tool === "string" && !palette.some(([symbol]) => symbol === tool);
    /** @type {[string | number, string][]} */
    const tools = palette.map(([symbol, meaning]) => [symbol, `${symbol} ${meaning}`.trim()]);
    if (isGone) tools.push([tool, tool]);
    for (const [number, { label }] of points.entries()) tools.push([number, `◎ ${label}`]);
    if (JSON.stringify(tools) === this.#palette) return;
    this.#palette = JSON.stringify(tools);
    this.#tool ??= tools.find(([each]) => each !== blank)?.[0];
    const choices = tools.map(([each, label]) => {
      const radio = make("input", { type: "radio", name: "brush", checked: each === this.#tool });
      radio.addEventListener("change", () => {
        this.#tool = each;
      });
      return make("label", {}, radio, label);
    });
    this.#tools.replaceChildren(make("legend", { className: "unseen" }, "Paint with"), ...choices);
  }

  /** Begins a stroke. One that begins on its own symbol erases. @param {Cell} cell */
  #press(cell) {
    const { blank, has_symbols } = this.description;
    const erases = has_symbols && this.#rows[cell[0]]?.[cell[1]] === this.#tool;
    this.#ink = erases ? blank : `${this.#tool}`;
    this.#drag(cell);
  }

  /** @param {Cell} cell */
  #drag(cell) {
    if (!this.#rows.length) return;
    if (typeof this.#tool === "string") return this.#paint(cell, this.#ink);
    this.owner.place(this.#tool ?? 0, cell);
    this.owner.changed();
  }

  /** A key writes its symbol, and the cursor moves on. @param {string} key @param {Cell} cell */
  #type(key, [row, col]) {
    if (!this.#brushes || !this.#rows.length || !/^[^\s]$/u.test(key)) return false;
    const { looks } = this.#brushes;
    const { has_symbols, fields } = this.description;
    const letters = this.#rows.join();
    const spellings = letters === letters.toUpperCase() ? [key] : [key.toLowerCase(), key];
    const takes = fields.some(({ type }) => type === "int_grid") ? /\d/ : /[\p{L}\d]/u;
    const isFree = !has_symbols && takes.test(key);
    const symbol = isFree ? spellings[0] : spellings.find((each) => Object.hasOwn(looks, each));
    if (symbol === undefined) return false;
    // It borrows a look until the server has told its own.
    looks[symbol] ??= { ...looks[this.#rows[row][col]], text: symbol, description: symbol };
    this.#paint([row, col], symbol);
    this.#board.cursor = [row, Math.min(col + 1, this.#rows[0].length - 1)];
    return true;
  }

  /** @param {Cell} cell @param {string} symbol */
  #paint([row, col], symbol) {
    if (this.#rows[row][col] === symbol) return;
    this.#rows[row][col] = symbol;
    this.#painted();
  }

  #resize() {
    if (!this.#rows.length || !this.#sides.every((side) => side.reportValidity())) return;
    const [rows, cols = rows] = this.#sides.map((side) => side.valueAsNumber);
    if (!rows || !cols) return;
    const { blank } = this.description;
    const [old, looks] = [this.#rows, this.#brushes?.looks ?? {}];
    looks[blank] ??= { ...looks[old[0][0]], text: blank };
    this.#rows = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, col) => old[row]?.[col] ?? blank),
    );
    for (const [point, [row, col]] of this.#rings.entries()) {
      this.owner.place(point, [Math.min(row, rows - 1), Math.min(col, cols - 1)]);
    }
    this.#painted();
  }

  #painted() {
    this.text.value = this.#asText(this.#rows);
    this.#draw();
    this.owner.changed();
  }
}
