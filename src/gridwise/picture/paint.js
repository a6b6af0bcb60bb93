// Paints the cells and paths of a picture on a canvas. browser.py makes the picture.

/** @typedef {[row: number, col: number]} Cell */
/** @typedef {[light: string, dark: string]} Colour */
/** @typedef {{points: [number, number][], width: number, erases: boolean}} Stroke */
/**
 * @typedef {object} Look
 * @property {Colour} fill
 * @property {Colour} ink
 * @property {Colour | null} outline
 * @property {string} text
 * @property {string | null} icon Drawn instead of the text.
 * @property {boolean} raised
 * @property {boolean} small
 * @property {string} description For a screen reader.
 */
/**
 * @typedef {object} Picture
 * @property {(string | string[])[]} cells Rows of keys into `looks`.
 * @property {Record<string, Look>} looks
 * @property {Cell[][]} paths
 * @property {Cell[]} rings
 * @property {[look: string, meaning: string][]} keys The legend.
 * @property {string[]} [footer] A text under each column.
 * @property {Record<"ink" | "faint" | "ring" | "footer", Colour>
 *   & {paths: Colour[], icons: Record<string, Stroke[]>}} theme
 */
/**
 * @typedef {object} Style
 * @property {Picture["theme"]} theme
 * @property {number} side Of a cell.
 * @property {boolean} isDark
 * @property {string} font
 */

export class Painter {
  /** @param {HTMLCanvasElement} canvas @param {Style} style @param {number} scale */
  constructor(canvas, style, scale) {
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.pen.setTransform(scale, 0, 0, scale, 0, 0);
    this.pen.lineCap = this.pen.lineJoin = "round";
    this.style = style;
  }

  /** @param {Look} look @param {number} x @param {number} y */
  tile({ fill, outline, raised }, x, y) {
    const { pen, style } = this;
    this.#use(fill);
    this.#trace(x, y);
    pen.fill();
    if (raised) {
      pen.fillStyle = style.isDark ? "#00000040" : "#0000001c";
      pen.fill();
      this.#use(fill);
      this.#trace(x, y, 0, Math.round(style.side / 16));
      pen.fill();
    }
    if (outline) this.ring(outline, x, y);
  }

  /** @param {Look} look @param {number} x @param {number} y */
  symbol({ fill, ink, icon, text, small }, x, y) {
    const { side, theme } = this.style;
    const [middleX, middleY] = [x + side / 2, y + side / 2];
    if (!icon) {
      const size = Math.max(side * (small || text.length > 2 ? 0.34 : 0.52), 11);
      this.text(text, `${small ? 400 : 700} ${size}px`, ink, middleX, middleY + size * 0.35);
      return;
    }
    for (const { points, width, erases } of theme.icons[icon]) {
      this.#use(erases ? fill : ink);
      const placed = points.map(([right, down]) => [middleX + right * side, middleY + down * side]);
      this.#stroke(placed, width * side);
    }
  }

  /** @param {Colour} colour @param {number} x @param {number} y */
  ring(colour, x, y, inset = 1) {
    this.#use(colour);
    this.#trace(x, y, inset);
    this.pen.lineWidth = this.style.side > 36 ? 2.5 : 2;
    this.pen.stroke();
  }

  /** A larger disc marks its start. @param {number[][]} points @param {number} number */
  path(points, number) {
    const { side, theme } = this.style;
    this.#use(theme.paths[number % theme.paths.length]);
    this.#stroke(points, side * 0.2);
    for (const [at, point] of points.entries()) this.#stroke([point], side * (at ? 0.62 : 0.84));
  }

  /**
   * @param {string} text @param {string} type Weight and size. @param {Colour} colour
   * @param {number} x @param {number} baseline
   */
  text(text, type, colour, x, baseline, widest = this.style.side * 0.84) {
    this.#use(colour);
    this.pen.font = `${type} ${this.style.font}`;
    this.pen.textAlign = "center";
    this.pen.fillText(text, x, baseline, widest);
  }

  /** @param {Colour} colour */
  #use([light, dark]) {
    this.pen.fillStyle = this.pen.strokeStyle = this.style.isDark ? dark : light;
  }

  /** A cell's rounded square. @param {number} x @param {number} y */
  #trace(x, y, inset = 0, lift = 0) {
    const [{ pen }, { side }] = [this, this.style];
    const gap = Math.max(1, Math.round(side / 26)) + inset;
    const [left, top, right, bottom] = [x + gap, y + gap, x + side - gap, y + side - gap - lift];
    const radius = side / 6 - inset;
    // Not `roundRect`, which needs Safari 16.
    pen.beginPath();
    pen.moveTo(x + side / 2, top);
    pen.arcTo(right, top, right, bottom, radius);
    pen.arcTo(right, bottom, left, bottom, radius);
    pen.arcTo(left, bottom, left, top, radius);
    pen.arcTo(left, top, right, top, radius);
    pen.closePath();
  }

  /** One point is a disc, and no width fills. @param {number[][]} points @param {number} width */
  #stroke(points, width) {
    const { pen } = this;
    pen.beginPath();
    for (const [x, y] of points) {
      if (points.length === 1) pen.arc(x, y, width / 2, 0, 2 * Math.PI);
      else pen.lineTo(x, y);
    }
    pen.lineWidth = width;
    if (points.length === 1 || !width) pen.fill();
    else pen.stroke();
  }
}

/** One cell on a canvas of its own, in whole pixels of the screen so that a copy stays sharp.
 * @param {Look} look @param {Style} style */
export function swatch(look, style) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = Math.floor(style.side * devicePixelRatio);
  const painter = new Painter(canvas, style, canvas.width / style.side);
  painter.tile(look, 0, 0);
  painter.symbol(look, 0, 0);
  return canvas;
}
