// Choosing the two ends of a word: by dragging, by two taps, or by keyboard.

import { same } from "./board.js";

/** @typedef {import("./board.js").Cell} Cell */
/**
 * @typedef {object} Judge
 * @property {(start: Cell, end: Cell) => boolean} accept Marks the word there, if there is one.
 * @property {(start: Cell, end: Cell) => void} reject Responds to a wrong try.
 */

/** @type {Record<string, Cell | undefined>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** On a grid that pans, a finger that rests for this many milliseconds drags instead. */
const HOLD = 250;

export class Selector {
  /** The last tap, which waits for the word's other end. @type {Cell | null} */
  anchor = null;
  /** The tap before that, in case the last one was a slip. @type {Cell | null} */
  earlier = null;
  /** Where the pointer went down, while it is down. @type {Cell | null} */
  pressed = null;
  mayDrag = false;
  holding = 0;

  /** @param {import("./board.js").Board} board @param {Judge} judge */
  constructor(board, judge) {
    this.board = board;
    this.judge = judge;
    const { table } = board;
    this.focused = /** @type {HTMLElement} */ (table.querySelector("td[tabindex='0']"));
    table.addEventListener("pointerdown", (event) => this.press(event));
    table.addEventListener("pointermove", (event) => this.move(event));
    table.addEventListener("pointerup", (event) => this.release(event));
    table.addEventListener("pointercancel", () => this.lift());
    table.addEventListener("keydown", (event) => this.key(event));
    table.addEventListener("focusin", ({ target }) => {
      this.focused.tabIndex = -1;
      this.focused = /** @type {HTMLElement} */ (target);
      this.focused.tabIndex = 0;
    });
    /** @param {Event} event */
    const keepDragging = (event) => {
      if (this.pressed && this.mayDrag && event.cancelable) event.preventDefault();
    };
    table.addEventListener("touchmove", keepDragging, { passive: false });
    table.addEventListener("contextmenu", keepDragging);
  }

  /** A tap that ends no word begins the next, so a stray one never puts the rest out of step.
   * @param {Cell} cell */
  tap(cell) {
    const { anchor, earlier, judge } = this;
    if ([anchor, earlier, cell].some((start) => start && judge.accept(start, cell))) {
      this.clear();
      return;
    }
    const isAgain = same(anchor, cell);
    if (anchor && !isAgain) judge.reject(anchor, cell);
    this.earlier = anchor;
    this.anchor = isAgain ? null : cell;
    this.show(this.anchor);
  }

  clear() {
    this.anchor = this.earlier = null;
    this.lift();
  }

  /** @param {Cell | null} start @param {Cell | null} [end] */
  show(start, end) {
    this.board.erase("pending");
    if (start) this.board.draw([start, end ?? start], "pending");
  }

  /** @param {PointerEvent} event */
  press(event) {
    const cell = this.board.cellOf(event.target);
    if (event.button || !event.isPrimary || !cell) {
      this.lift();
      return;
    }
    this.board.table.setPointerCapture(event.pointerId);
    this.pressed = cell;
    const startDragging = () => {
      this.mayDrag = true;
      this.show(cell);
    };
    if (event.pointerType === "mouse" || !this.board.pans || same(cell, this.anchor)) {
      startDragging();
    } else {
      this.holding = setTimeout(startDragging, HOLD);
    }
  }

  /** @param {PointerEvent} event */
  move(event) {
    const start = this.pressed ? this.mayDrag && this.pressed : this.anchor;
    if (start && event.isPrimary) this.show(start, this.board.pointed(start, event));
  }

  /** @param {PointerEvent} event */
  release(event) {
    const start = this.pressed;
    if (!start || !event.isPrimary) return;
    const end = this.board.pointed(start, event);
    this.lift();
    if (same(start, end)) {
      this.tap(start);
    } else {
      if (!this.judge.accept(start, end)) this.judge.reject(start, end);
      this.clear();
    }
  }

  lift() {
    clearTimeout(this.holding);
    this.pressed = null;
    this.mayDrag = false;
    this.show(this.anchor);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const move = MOVES[event.key];
    let cell = this.board.cellOf(this.focused);
    if (!cell || event.altKey || event.ctrlKey || event.metaKey) return;
    if (move) {
      do cell = [cell[0] + move[0], cell[1] + move[1]];
      while (this.board.element(cell)?.matches(".hole"));
      this.board.element(cell)?.focus();
      this.show(this.anchor, this.board.cellOf(this.focused));
    } else if (event.key === "Enter" || event.key === " ") {
      this.tap(cell);
    } else if (event.key === "Escape") {
      this.clear();
    } else {
      return;
    }
    event.preventDefault();
  }
}
