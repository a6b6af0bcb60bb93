// A grid on a canvas. Only the cells in view are painted, so that size costs nothing.

import { make } from "../lib/dom.js";
import { listen } from "./input.js";
import { darkness, paintPath, paintRing, paintSymbol, paintText, paintTile } from "./paint.js";
import { Tiles } from "./tiles.js";

/** @typedef {import("../lib/api.js").Cell} Cell */
/**
 * @typedef {object} Options
 * @property {string} label
 * @property {(row: number, col: number) => import("./paint.js").Face} face
 * @property {(cell: Cell) => void} press A click, a tap, Space or Enter.
 * @property {(cell: Cell) => void} [alternate] A right-click or a long touch.
 * @property {(cell: Cell) => void} [drag] With it, `press` comes as the pointer goes down.
 * @property {(key: string, cell: Cell) => boolean} [key] True if it took the key.
 * @property {number} [largest] The side of a cell, in pixels.
 * @property {number} [reserve] Pixels of the window's height to leave for the rest of the page.
 * @property {boolean} [rulers]
 */

const SMALLEST = matchMedia("(pointer: coarse)").matches ? 26 : 22;
const RULER = 20;

export class Board {
  rows = 0;
  cols = 0;
  side = SMALLEST;
  /** @type {Cell} */
  cursor = [0, 0];
  /** @type {Cell | null} */
  hover = null;
  /** The cursor is drawn only for someone who uses the keys. */
  keyed = false;
  /** @type {Cell[][]} */
  paths = [];
  #canvas = make("canvas");
  #extent = make("div", {}, this.#canvas);
  #voice = make("p", { className: "unseen", ariaLive: "polite" });
  #frame = 0;
  #tiles = new Tiles();

  /** @param {HTMLElement} root @param {Options} options */
  constructor(root, options) {
    this.root = root;
    this.options = options;
    this.margin = options.rulers === false ? 0 : RULER;
    const ariaLabel = `${options.label}. Arrow keys move, and Space acts on a cell.`;
    this.view = make(
      "div",
      { className: "board-view", tabIndex: 0, role: "application", ariaLabel },
      this.#extent,
    );
    root.append(this.view, this.#voice);
    listen(this);
    this.view.addEventListener("scroll", () => this.draw());
    const repaint = () => {
      this.#tiles.forget();
      this.draw();
    };
    darkness.addEventListener("change", repaint);
    document.fonts.addEventListener("loadingdone", repaint);
    this.#canvas.addEventListener("contextrestored", repaint);
    addEventListener("resize", () => this.#fit());
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(root);
  }

  /** Draws a grid of this size. @param {number} rows @param {number} cols */
  show(rows, cols) {
    if (rows !== this.rows || cols !== this.cols) {
      [this.rows, this.cols, this.cursor, this.hover] = [rows, cols, [0, 0], null];
      this.#fit();
    }
    this.draw();
  }

  draw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#paint();
    });
  }

  /** @param {Cell} cell */
  scrollTo([row, col]) {
    const { view, side, margin } = this;
    /** @param {number} now @param {number} index @param {number} room */
    const nearest = (now, index, room) =>
      Math.min(Math.max(now, (index + 2) * side + margin - room), (index - 1) * side);
    view.scrollTo(
      nearest(view.scrollLeft, col, view.clientWidth),
      nearest(view.scrollTop, row, view.clientHeight),
    );
  }

  /** @param {MouseEvent} event @returns {Cell | null} */
  cellAt({ clientX, clientY }) {
    const box = this.#canvas.getBoundingClientRect();
    const [x, y] = [clientX - box.left - this.margin, clientY - box.top - this.margin];
    if (x < 0 || y < 0 || clientX >= box.right || clientY >= box.bottom) return null;
    const row = Math.floor((y + this.view.scrollTop) / this.side);
    const col = Math.floor((x + this.view.scrollLeft) / this.side);
    return row < this.rows && col < this.cols ? [row, col] : null;
  }

  #fit() {
    const { rows, cols, margin, view, options } = this;
    const width = this.root.clientWidth;
    const height = Math.max(innerHeight - (options.reserve ?? 345), 320);
    if (!rows || !width) return;
    const fitting = Math.floor(Math.min((width - margin) / cols, (height - margin) / rows));
    this.side = Math.min(Math.max(fitting, SMALLEST), options.largest ?? 52);
    const [wide, high] = [cols * this.side + margin, rows * this.side + margin];
    Object.assign(this.#extent.style, { width: `${wide}px`, height: `${high}px` });
    Object.assign(view.style, { width: "fit-content", maxWidth: "100%", maxHeight: `${height}px` });
    // A finger paints only where it is not needed for scrolling.
    view.classList.toggle("paintable", Boolean(options.drag) && wide <= width && high <= height);
    Object.assign(view.dataset, { rows, cols, side: this.side, margin });
    this.draw();
  }

  #paint() {
    const { view, side, margin } = this;
    const pen = this.#pen();
    if (!pen || !this.rows) return;
    const [left, top] = [margin - view.scrollLeft, margin - view.scrollTop];
    const rows = inView(view.scrollTop, view.clientHeight, side, this.rows);
    const cols = inView(view.scrollLeft, view.clientWidth, side, this.cols);
    const [atRow, atCol] = (this.keyed ? this.cursor : this.hover) ?? [];
    const ring = this.keyed ? "ink" : "edge";
    const tiles = rows.flatMap((row) =>
      cols.map((col) => ({
        face: this.options.face(row, col),
        x: left + col * side,
        y: top + row * side,
        pointer: row === atRow && col === atCol ? ring : undefined,
      })),
    );
    if (this.paths.length) this.#paintWithPaths(pen, tiles, left, top);
    else this.#tiles.paint(pen, tiles, side);
    if (margin) {
      pen.clearRect(0, 0, view.clientWidth + 1, margin);
      pen.clearRect(0, 0, margin, view.clientHeight + 1);
      /** @param {number} index @param {boolean} isPointed @param {number} x @param {number} y */
      const label = (index, isPointed, x, y) =>
        paintText(
          pen,
          `${index}`,
          isPointed ? "700 11px" : "10px",
          isPointed ? "ink" : "faint",
          x,
          y,
          margin - 2,
        );
      for (const row of rows)
        label(row, row === atRow, margin / 2 - 1, top + (row + 0.5) * side + 4);
      for (const col of cols) label(col, col === atCol, left + (col + 0.5) * side, margin - 6);
      pen.clearRect(0, 0, margin, margin);
    }
    const [row, col] = this.cursor;
    const said = `Row ${row}, column ${col}: ${this.options.face(row, col).says}`;
    const isNews = this.#voice.textContent !== said && document.activeElement === view;
    if (isNews) this.#voice.textContent = said;
  }

  /**
   * A path lies between the tiles and their letters, so no tile can be copied whole.
   * @param {CanvasRenderingContext2D} pen @param {import("./tiles.js").Tile[]} tiles
   * @param {number} left @param {number} top
   */
  #paintWithPaths(pen, tiles, left, top) {
    const { side, view } = this;
    this.#tiles.forget();
    pen.clearRect(0, 0, view.clientWidth + 1, view.clientHeight + 1);
    for (const { face, x, y } of tiles) paintTile(pen, face, x, y, side);
    for (const [number, path] of this.paths.entries()) {
      const points = path.map(([row, col]) => [
        left + (col + 0.5) * side,
        top + (row + 0.5) * side,
      ]);
      paintPath(pen, points, number, side);
    }
    for (const { face, x, y, pointer } of tiles) {
      paintSymbol(pen, face, x, y, side);
      if (pointer) paintRing(pen, pointer, x, y, side, 0.25);
    }
  }

  #pen() {
    const [canvas, { clientWidth, clientHeight }] = [this.#canvas, this.view];
    const [width, height] = [clientWidth, clientHeight].map((size) =>
      Math.round(size * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      Object.assign(canvas.style, { width: `${clientWidth}px`, height: `${clientHeight}px` });
      this.#tiles.forget();
    }
    const pen = canvas.getContext("2d");
    pen?.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    return pen;
  }
}

/** @param {number} scrolled @param {number} room @param {number} side @param {number} count */
function inView(scrolled, room, side, count) {
  const first = Math.max(Math.floor(scrolled / side), 0);
  const end = Math.min(Math.ceil((scrolled + room) / side), count);
  return Array.from({ length: end - first }, (_, index) => first + index);
}
