// Paints a board's cells quickly: each look is painted once and then copied, and only where the
// canvas shows something else.

import { paintRing, paintSymbol, paintTile } from "./paint.js";

/** @typedef {{face: import("./paint.js").Face, x: number, y: number, pointer?: string}} Tile */

const MOST_LOOKS = 1000;

export class Tiles {
  /** @type {Map<string, OffscreenCanvas>} */
  #looks = new Map();
  /** The look of each tile on the canvas. @type {string[]} */
  #shown = [];
  #layout = "";

  /** For when the colours or the font change, or something else has painted the canvas. */
  forget() {
    this.#looks.clear();
    this.#layout = "";
  }

  /** @param {CanvasRenderingContext2D} pen @param {Tile[]} tiles @param {number} side */
  paint(pen, tiles, side) {
    const { width, height } = pen.canvas;
    // Whole pixels of the screen, so that a copy stays sharp.
    const size = Math.floor(side * devicePixelRatio);
    const layout = `${[width, height, size, tiles.length, tiles[0]?.x, tiles[0]?.y]}`;
    const isFresh = layout !== this.#layout;
    this.#layout = layout;
    pen.save();
    pen.resetTransform();
    if (isFresh) pen.clearRect(0, 0, width, height);
    for (const [index, tile] of tiles.entries()) {
      const { fill, edge, heat, ring, ink, text, small, icon } = tile.face;
      const key = `${size} ${fill} ${edge} ${heat?.toFixed(2)} ${ring} ${ink} ${small} ${icon} ${tile.pointer} ${text}`;
      if (!isFresh && this.#shown[index] === key) continue;
      this.#shown[index] = key;
      const [x, y] = [Math.round(tile.x * devicePixelRatio), Math.round(tile.y * devicePixelRatio)];
      if (!isFresh) pen.clearRect(x, y, size, size);
      pen.drawImage(this.#looks.get(key) ?? this.#add(key, tile, side, size), x, y);
    }
    pen.restore();
  }

  /** @param {string} key @param {Tile} tile @param {number} side @param {number} size */
  #add(key, { face, pointer }, side, size) {
    const look = new OffscreenCanvas(size, size);
    const pen = look.getContext("2d");
    if (pen) {
      pen.scale(size / side, size / side);
      paintTile(pen, face, 0, 0, side);
      paintSymbol(pen, face, 0, 0, side);
      if (pointer) paintRing(pen, pointer, 0, 0, side, 0.25);
    }
    if (this.#looks.size >= MOST_LOOKS) this.#looks.clear();
    this.#looks.set(key, look);
    return look;
  }
}
