// Shows a picture of any game on a canvas. Only the cells in view are painted, so that size costs
// nothing. It needs board.css.

import { isSame, listen } from "./input.js";
import { Painter, swatch } from "./paint.js";

/** @typedef {import("./paint.js").Cell} Cell */
/** @typedef {import("./paint.js").Colour} Colour */
/** @typedef {import("./paint.js").Picture} Picture */
/** @typedef {import("./paint.js").Style} Style */
/** @typedef {[row: number, col: number, look: string]} Change */
/**
 * @typedef {object} Options
 * @property {string} label
 * @property {(cell: Cell) => void} [press] A click, a tap, Space or Enter.
 * @property {(cell: Cell) => void} [alternate] A right-click, or a finger or stylus that is held.
 * @property {(cell: Cell) => void} [middle] The middle button, or both of the others.
 * @property {(cell: Cell) => void} [drag] With it, `press` comes as the mouse goes down, or once a
 *   finger has rested.
 * @property {(key: string, cell: Cell) => boolean} [key] True if it took the key.
 * @property {number} [smallest] The side of a cell, in pixels. A grid that needs more room scrolls.
 * @property {number} [largest]
 * @property {number} [reserve] Pixels of the window's height to leave for the rest of the page.
 *   A style sheet overrules it with `--board-height`.
 * @property {boolean} [rulers]
 */
/**
 * The part of the grid that is in view.
 * @typedef {object} Viewport
 * @property {number} width
 * @property {number} height
 * @property {number[]} rows
 * @property {number[]} cols
 * @property {(col: number) => number} x Where a column begins on the canvas.
 * @property {(row: number) => number} y
 */

const SMALLEST_SIDE = matchMedia("(pointer: coarse)").matches ? 26 : 22;
const RULER = 20;
/** Beside smaller cells, a ruler has room only for every other number. */
const CROWDED_SIDE = 14;
const LEGEND_SIDE = 20;
const MOST_SWATCHES = 1000;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {Picture} picture @param {Change[]} changes @returns {Picture} */
export function withChanges(picture, changes) {
  if (!changes.length) return picture;
  const cells = picture.cells.map((row) => [...row]);
  for (const [row, col, look] of changes) cells[row][col] = look;
  return { ...picture, cells };
}

export class Board {
  rows = 0;
  cols = 0;
  /** @type {Cell} */
  cursor = [0, 0];
  /** @type {Cell | null} */
  hover = null;
  /** The cursor is drawn only for someone who uses the keys. */
  showsCursor = false;
  view = document.createElement("div");
  /** A list of what the looks mean, for the page to place. */
  legend = document.createElement("ul");
  #extent = this.view.appendChild(document.createElement("div"));
  #canvas = this.#extent.appendChild(document.createElement("canvas"));
  #voice = document.createElement("p");
  /** @type {Picture | undefined} */
  #picture;
  #side = SMALLEST_SIDE;
  #frame = 0;
  #listening = new AbortController();
  /** Each look is painted once and then copied. @type {Map<string, HTMLCanvasElement>} */
  #swatches = new Map();
  /** What the canvas has in each place, so that only changes are painted.
   * @type {Map<number, HTMLCanvasElement>} */
  #painted = new Map();
  #paintedLayout = "";
  #paintedRulers = "";
  /** @type {Picture["keys"] | undefined} */
  #paintedKeys;

  /** @param {HTMLElement} root @param {Options} options */
  constructor(root, options) {
    this.root = root;
    this.options = options;
    this.margin = options.rulers === false ? 0 : RULER;
    const keys = options.press ? "Arrow keys move, and Space acts on a cell." : "Arrow keys move.";
    Object.assign(this.view, { className: "board-view", tabIndex: 0 });
    this.view.setAttribute("role", "application");
    this.view.setAttribute("aria-label", `${options.label}. ${keys}`);
    this.view.classList.toggle("pressable", Boolean(options.press));
    const usualHeight = `max(100svh - ${options.reserve ?? 345}px, 320px)`;
    this.view.style.maxHeight = `var(--board-height, ${usualHeight})`;
    this.legend.className = "board-legend";
    this.#voice.className = "board-voice";
    this.#voice.setAttribute("aria-live", "polite");
    root.append(this.view, this.#voice);
    listen(this);

    const { signal } = this.#listening;
    const repaint = () => {
      this.#swatches.clear();
      [this.#paintedLayout, this.#paintedKeys] = ["", undefined];
      this.draw();
    };
    prefersDark.addEventListener("change", repaint, { signal });
    document.fonts.addEventListener("loadingdone", repaint, { signal });
    this.#canvas.addEventListener("contextrestored", repaint);
    this.view.addEventListener("scroll", () => this.draw());
    addEventListener("resize", () => this.#fit(), { signal });
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(root);
  }

  /** @param {Picture} picture */
  show(picture) {
    const [rows, cols] = [picture.cells.length, picture.cells[0]?.length ?? 0];
    this.#picture = picture;
    if (rows !== this.rows || cols !== this.cols) {
      [this.rows, this.cols, this.cursor, this.hover] = [rows, cols, [0, 0], null];
      this.#fit();
    }
    this.draw();
  }

  draw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      if (this.#picture && this.rows) this.#paint(this.#picture);
    });
  }

  /** Stops listening to the window, so that the board can be dropped. */
  destroy() {
    this.#listening.abort();
  }

  /** @param {Cell} cell */
  scrollTo([row, col]) {
    const [{ view, margin }, side] = [this, this.#side];
    /** @param {number} now @param {number} index @param {number} room */
    const nearest = (now, index, room) =>
      Math.min(Math.max(now, (index + 2) * side + margin - room), (index - 1) * side);
    view.scrollTo(
      nearest(view.scrollLeft, col, view.clientWidth),
      nearest(view.scrollTop, row, view.clientHeight),
    );
  }

  /** @param {Cell} cell */
  isInView([row, col]) {
    const [{ view, margin }, side] = [this, this.#side];
    const [x, y] = [col * side - view.scrollLeft, row * side - view.scrollTop];
    const [room, headroom] = [view.clientWidth - margin, view.clientHeight - margin];
    return x >= 0 && y >= 0 && x + side <= room && y + side <= headroom;
  }

  /** @param {MouseEvent} event @returns {Cell | null} */
  cellAt({ clientX, clientY }) {
    const box = this.#canvas.getBoundingClientRect();
    const [x, y] = [clientX - box.left - this.margin, clientY - box.top - this.margin];
    if (x < 0 || y < 0 || clientX >= box.right || clientY >= box.bottom) return null;
    const row = Math.floor((y + this.view.scrollTop) / this.#side);
    const col = Math.floor((x + this.view.scrollLeft) / this.#side);
    return row < this.rows && col < this.cols ? [row, col] : null;
  }

  #fit() {
    const { rows, cols, margin, view, options } = this;
    const width = this.root.clientWidth;
    if (!rows || !width) return;
    const height = Number.parseFloat(getComputedStyle(view).maxHeight);
    const margins = margin + (this.#picture?.footer ? RULER : 0);
    const fitting = Math.floor(Math.min((width - margin) / cols, (height - margins) / rows));
    const { smallest = SMALLEST_SIDE, largest = 52 } = options;
    const side = Math.min(Math.max(fitting, smallest), largest);
    const [wide, high] = [cols * side + margin, rows * side + margins];
    this.#side = side;
    Object.assign(this.#extent.style, { width: `${wide}px`, height: `${high}px` });
    Object.assign(view.dataset, { rows, cols, side, margin });
    this.draw();
  }

  /** @param {Picture} picture */
  #paint(picture) {
    const [{ view, margin }, side, canvas] = [this, this.#side, this.#canvas];
    const { clientWidth, clientHeight, scrollLeft, scrollTop } = view;
    const { colorScheme, fontFamily: font } = getComputedStyle(view);
    const isDark = prefersDark.matches && colorScheme.includes("dark");
    const style = { theme: picture.theme, side, isDark, font };
    const [width, height] = [clientWidth, clientHeight].map(toPixels);
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      Object.assign(canvas.style, { width: `${clientWidth}px`, height: `${clientHeight}px` });
    }
    const painter = new Painter(canvas, style, devicePixelRatio);
    /** @type {Viewport} */
    const viewport = {
      width: clientWidth,
      height: clientHeight,
      rows: indexesInView(scrollTop, clientHeight, side, this.rows),
      cols: indexesInView(scrollLeft, clientWidth, side, this.cols),
      x: (col) => margin - scrollLeft + col * side,
      y: (row) => margin - scrollTop + row * side,
    };
    const layout = `${[width, height, side, this.rows, this.cols, scrollLeft, scrollTop]}`;
    const isCleared = layout !== this.#paintedLayout || picture.paths.length > 0;
    if (isCleared) {
      painter.pen.clearRect(0, 0, clientWidth + 1, clientHeight + 1);
      this.#painted.clear();
    }
    this.#paintedLayout = picture.paths.length ? "" : layout;
    if (picture.paths.length) paintWithPaths(painter, picture, viewport);
    else this.#copySwatches(painter, picture, viewport);

    /** @param {Colour} colour @param {Cell} cell @param {number} [inset] */
    const ring = (colour, [row, col], inset) => {
      painter.ring(colour, viewport.x(col), viewport.y(row), inset);
      this.#painted.delete(row * this.cols + col);
    };
    for (const cell of picture.rings) ring(picture.theme.ring, cell);
    const pointed = this.showsCursor ? this.cursor : this.hover;
    if (pointed) ring(picture.theme[this.showsCursor ? "ink" : "faint"], pointed, 0.5);
    // Their text costs more than all of a move's cells. Scrolled cells are painted over them.
    const rulers = `${[layout, pointed]}`;
    const isCovered = isCleared || scrollLeft || scrollTop || picture.footer;
    if (margin && (isCovered || rulers !== this.#paintedRulers)) {
      paintRulers(painter, picture, viewport, pointed);
    }
    this.#paintedRulers = rulers;
    if (this.#paintedKeys !== picture.keys) this.#paintLegend(picture, style);
    if (document.activeElement === view) this.#announce(picture);
  }

  /** @param {Painter} painter @param {Picture} picture @param {Viewport} viewport */
  #copySwatches({ pen, style }, { cells, looks }, { rows, cols, x, y }) {
    if (this.#swatches.size > MOST_SWATCHES) this.#swatches.clear();
    /** @param {string} key */
    const find = (key) => {
      const id = JSON.stringify([looks[key], style.side, devicePixelRatio]);
      const image = this.#swatches.get(id) ?? swatch(looks[key], style);
      this.#swatches.set(id, image);
      return image;
    };
    /** @type {Record<string, HTMLCanvasElement>} */
    const images = {};
    pen.save();
    pen.resetTransform();
    for (const row of rows) {
      for (const col of cols) {
        const key = cells[row][col];
        images[key] ??= find(key);
        const [image, place] = [images[key], row * this.cols + col];
        if (this.#painted.get(place) === image) continue;
        const [left, top] = [toPixels(x(col)), toPixels(y(row))];
        pen.clearRect(left, top, toPixels(x(col + 1)) - left, toPixels(y(row + 1)) - top);
        pen.drawImage(image, left, top);
        this.#painted.set(place, image);
      }
    }
    pen.restore();
  }

  /** @param {Picture} picture @param {Style} style */
  #paintLegend({ keys, looks }, style) {
    const items = keys.map(([look, meaning]) => {
      const item = document.createElement("li");
      item.append(swatch(looks[look], { ...style, side: LEGEND_SIDE }), meaning);
      return item;
    });
    this.legend.replaceChildren(...items);
    this.#paintedKeys = keys;
  }

  /** @param {Picture} picture */
  #announce({ cells, looks, rings }) {
    const [row, col] = this.cursor;
    const ringed = rings.some((cell) => isSame(cell, this.cursor)) ? ", highlighted" : "";
    const text = `Row ${row}, column ${col}: ${looks[cells[row][col]].description}${ringed}`;
    if (this.#voice.textContent !== text) this.#voice.textContent = text;
  }
}

/** @param {number} length */
const toPixels = (length) => Math.round(length * devicePixelRatio);

/** @param {number} scrolled @param {number} room @param {number} side @param {number} count */
function indexesInView(scrolled, room, side, count) {
  const first = Math.max(Math.floor(scrolled / side), 0);
  const end = Math.min(Math.ceil((scrolled + room) / side), count);
  return Array.from({ length: end - first }, (_, index) => first + index);
}

/** A path lies between the tiles and their letters, so no cell can be copied whole.
 * @param {Painter} painter @param {Picture} picture @param {Viewport} viewport */
function paintWithPaths(painter, { cells, looks, paths }, { rows, cols, x, y }) {
  for (const row of rows) {
    for (const col of cols) painter.tile(looks[cells[row][col]], x(col), y(row));
  }
  for (const [number, path] of paths.entries()) {
    const middles = path.map(([row, col]) => [x(col + 0.5), y(row + 0.5)]);
    painter.path(middles, number);
  }
  for (const row of rows) {
    for (const col of cols) painter.symbol(looks[cells[row][col]], x(col), y(row));
  }
}

/** They stay in place, over the cells that scroll under them.
 * @param {Painter} painter @param {Picture} picture @param {Viewport} viewport
 * @param {Cell | null} pointed */
function paintRulers(painter, { theme, footer }, { width, height, rows, cols, x, y }, pointed) {
  /** @param {number} index @param {boolean} isPointed @param {number} middle @param {number} baseline */
  const label = (index, isPointed, middle, baseline) => {
    if (index % 2 && !isPointed && painter.style.side < CROWDED_SIDE) return;
    const [type, colour] = isPointed ? ["700 11px", theme.ink] : ["10px", theme.faint];
    painter.text(`${index}`, type, colour, middle, baseline, RULER - 2);
  };
  const { pen } = painter;
  pen.clearRect(0, 0, width + 1, RULER);
  pen.clearRect(0, 0, RULER, height + 1);
  for (const row of rows) label(row, row === pointed?.[0], RULER / 2 - 1, y(row + 0.5) + 4);
  for (const col of cols) label(col, col === pointed?.[1], x(col + 0.5), RULER - 6);
  pen.clearRect(0, 0, RULER, RULER);
  if (!footer) return;
  pen.clearRect(0, height - RULER, width + 1, RULER + 1);
  for (const col of cols) {
    painter.text(footer[col] ?? "", "700 14px", theme.footer, x(col + 0.5), height - 5);
  }
}
