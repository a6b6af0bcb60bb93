// Choosing the two ends of a word: by dragging, by two taps, or by keyboard.

import { same } from "./board.js";

/** @typedef {import("./board.js").Cell} Cell */
/**
 * @typedef {object} Judge
 * @property {(start: Cell, end: Cell) => boolean} accept Marks the word there, if there is one.
 * @property {(cells: Cell[]) => void} reject Responds to a wrong try.
 */

/** @type {Record<string, Cell | undefined>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** On a grid that pans, a finger that rests for this many milliseconds drags instead. */
const HOLD = 250;
/** A finger that moves by fewer pixels than this is resting. */
const TREMBLE = 8;

/** @param {Cell} a @param {Cell} b */
const touches = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) === 1;

/** A trail that goes on to a cell, or back to it. @param {Cell[]} trail @param {Cell} cell */
function followed(trail, cell) {
  const index = trail.findIndex((other) => same(other, cell));
  if (index >= 0) return trail.slice(0, index + 1);
  // A quick drag skips cells, and these fill the gap.
  const longer = [...trail];
  for (let [row, col] = trail[trail.length - 1]; !same([row, col], cell); longer.push([row, col])) {
    if (Math.abs(cell[0] - row) > Math.abs(cell[1] - col)) row += Math.sign(cell[0] - row);
    else col += Math.sign(cell[1] - col);
  }
  return longer;
}

export class Selector {
  /** The last tap, which waits for the word's other end. @type {Cell | null} */
  anchor = null;
  /** The tap before that, in case the last one was a slip. @type {Cell | null} */
  earlier = null;
  /** Where the pointer went down, while it is down. @type {Cell | null} */
  pressed = null;
  /** The anchor, after any neighbours that were tapped on the way to it. @type {Cell[]} */
  trail = [];
  /** The cells of the drag that is under way. @type {Cell[]} */
  dragged = [];
  /** Where a finger that may pan the grid last was. @type {PointerEvent | null} */
  swiped = null;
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
    const { anchor, earlier, judge, trail } = this;
    if ([anchor, earlier, ...trail, cell].some((start) => start && judge.accept(start, cell))) {
      this.clear();
      return;
    }
    const isAgain = same(anchor, cell);
    const goesOn = this.board.winds && anchor && touches(anchor, cell);
    if (anchor && !isAgain && !goesOn) judge.reject([anchor, cell]);
    this.earlier = anchor;
    this.anchor = isAgain ? null : cell;
    this.trail = goesOn ? followed(trail, cell) : isAgain ? [] : [cell];
    this.show(this.trail);
  }

  clear() {
    this.anchor = this.earlier = null;
    this.trail = [];
    this.lift();
  }

  /** @param {Cell[]} cells */
  show(cells) {
    this.board.erase("pending");
    if (cells.length) this.board.draw(cells, "pending");
  }

  /** Where the drag has led. @param {Cell} start @param {PointerEvent} event */
  drag(start, event) {
    if (!this.board.winds) return [start, this.board.pointed(start, event)];
    const cell = this.board.under(event);
    return cell ? followed(this.dragged, cell) : this.dragged;
  }

  /** @param {PointerEvent} event */
  press(event) {
    this.lift();
    if (event.button || !event.isPrimary) return;
    const cell = this.board.cellOf(event.target);
    const mayPan = event.pointerType !== "mouse" && this.board.pans && !same(cell, this.anchor);
    if (mayPan) this.swiped = event;
    if (!cell) return;
    this.board.table.setPointerCapture(event.pointerId);
    this.pressed = cell;
    this.dragged = [cell];
    const startDragging = () => {
      this.swiped = null;
      this.mayDrag = true;
      this.show([cell]);
    };
    if (mayPan) this.holding = setTimeout(startDragging, HOLD);
    else startDragging();
  }

  /** Left to the browser, a swipe past the grid's edge would go to the page before.
   * @param {PointerEvent} from @param {PointerEvent} to */
  pan(from, to) {
    const [left, up] = [from.clientX - to.clientX, from.clientY - to.clientY].map(Math.round);
    if (this.pressed && Math.hypot(left, up) < TREMBLE) return;
    this.lift();
    this.swiped = to;
    this.board.pane.scrollBy(left, up);
  }

  /** @param {PointerEvent} event */
  move(event) {
    if (!event.isPrimary) return;
    if (this.swiped) {
      this.pan(this.swiped, event);
    } else if (this.pressed && this.mayDrag) {
      this.dragged = this.drag(this.pressed, event);
      this.show(this.dragged);
    } else if (!this.pressed && this.anchor && !this.board.winds) {
      this.show(this.drag(this.anchor, event));
    }
  }

  /** @param {PointerEvent} event */
  release(event) {
    const start = this.pressed;
    if (!event.isPrimary) return;
    if (!start) return this.lift();
    const cells = this.drag(start, event);
    const end = cells[cells.length - 1];
    this.lift();
    if (same(start, end)) {
      this.tap(start);
    } else {
      if (!this.judge.accept(start, end)) this.judge.reject(cells);
      this.clear();
    }
  }

  lift() {
    clearTimeout(this.holding);
    this.pressed = this.swiped = null;
    this.mayDrag = false;
    this.show(this.trail);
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
      const here = this.board.cellOf(this.focused);
      if (this.anchor && here && !this.board.winds) this.show([this.anchor, here]);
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
