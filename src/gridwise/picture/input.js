// Turns the mouse, fingers and keys into a board's actions.

/** @typedef {import("./paint.js").Cell} Cell */
/** @typedef {import("./board.js").Board} Board */

const LONG_TOUCH = 350;
/** Values of a pointer event's `buttons`. */
const [LEFT, RIGHT, MIDDLE] = [1, 2, 4];
/** @type {Record<string, Cell>} */
const KEY_STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @param {Cell | null | undefined} one @param {Cell | null | undefined} other */
export const isSame = (one, other) => one?.[0] === other?.[0] && one?.[1] === other?.[1];

/** @param {Board} board */
export function listen(board) {
  if (board.options.press) listenToPointer(board);
  // A board that is only read takes the page's arrow keys only from someone who tabs to it.
  else board.view.addEventListener("mousedown", (event) => event.preventDefault());
  listenToKeys(board);
}

/** @param {Board} board */
function listenToPointer(board) {
  const { view, options } = board;
  /** @type {Cell | null} */
  let held = null;
  /** What letting go of that cell does. @type {((cell: Cell) => void) | undefined} */
  let onRelease;
  let isDragging = false;
  let timer = 0;

  function release() {
    clearTimeout(timer);
    held = null;
  }

  /** A finger begins a stroke only once it has rested, since a swipe is for scrolling.
   * @param {Cell} cell */
  function hold(cell) {
    if (options.drag) {
      [isDragging, onRelease] = [true, undefined];
      options.press?.(cell);
    } else if (options.alternate) {
      release();
      options.alternate(cell);
    }
  }

  view.addEventListener("contextmenu", (event) => event.preventDefault());
  // The middle button chords, and must not start the browser's own scrolling.
  view.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
  view.addEventListener("pointerdown", (event) => {
    const cell = board.cellAt(event);
    const isTouch = event.pointerType !== "mouse";
    release();
    if (!cell || !event.isPrimary) return;
    // A frame that changes nothing would delay the one that shows the move.
    if (board.showsCursor) board.draw();
    [board.cursor, board.showsCursor] = [cell, false];
    if (event.button === 2 || event.ctrlKey) return options.alternate?.(cell);
    if (event.buttons === MIDDLE) return options.middle?.(cell);
    if (event.button !== 0) return;
    held = cell;
    isDragging = Boolean(options.drag) && !isTouch;
    onRelease = isDragging ? undefined : options.press;
    if (isDragging) options.press?.(cell);
    else if (isTouch) timer = setTimeout(() => hold(cell), LONG_TOUCH);
  });
  if (options.drag) {
    const keepStill = (/** @type {Event} */ event) => held && isDragging && event.preventDefault();
    view.addEventListener("touchmove", keepStill, { passive: false });
  }
  view.addEventListener("pointermove", (event) => {
    const cell = board.cellAt(event);
    if (event.pointerType !== "touch" && !isSame(cell, board.hover)) {
      [board.hover, board.showsCursor] = [cell, false];
      board.draw();
    }
    // A second button comes as a move.
    if (event.buttons & LEFT && event.buttons & (RIGHT | MIDDLE)) onRelease = options.middle;
    if (!held || !cell || isSame(cell, held)) return;
    // A hold that strays and comes back must not end as a tap.
    if (!isDragging && event.pointerType !== "mouse") return release();
    if (!isDragging || !event.buttons) return;
    for (const passed of cellsBetween(held, cell)) options.drag?.(passed);
    held = cell;
  });
  view.addEventListener("pointerup", (event) => {
    if (held && isSame(held, board.cellAt(event))) onRelease?.(held);
    release();
  });
  view.addEventListener("pointercancel", release);
  view.addEventListener("pointerleave", () => {
    release();
    board.hover = null;
    board.draw();
  });
}

/** The cells after `from`, up to `to`: a quick pointer skips some.
 * @param {Cell} from @param {Cell} to @returns {Cell[]} */
function cellsBetween([row, col], to) {
  const [down, right] = [to[0] - row, to[1] - col];
  const length = Math.max(Math.abs(down), Math.abs(right));
  return Array.from({ length }, (_, at) => [
    row + Math.round((down * (at + 1)) / length),
    col + Math.round((right * (at + 1)) / length),
  ]);
}

/** @param {Board} board */
function listenToKeys(board) {
  const { view, options } = board;
  for (const type of ["focus", "blur"]) {
    view.addEventListener(type, () => {
      board.showsCursor = view.matches(":focus-visible");
      board.draw();
    });
  }
  view.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !board.rows) return;
    // After a stroke no cursor shows, and Space would undo the last cell unseen.
    if (options.drag && !board.showsCursor && [" ", "Enter"].includes(event.key)) return;
    const step = KEY_STEPS[event.key];
    if (step) {
      const row = Math.min(Math.max(board.cursor[0] + step[0], 0), board.rows - 1);
      const col = Math.min(Math.max(board.cursor[1] + step[1], 0), board.cols - 1);
      board.cursor = [row, col];
      board.scrollTo(board.cursor);
    } else if (options.press && [" ", "Enter"].includes(event.key)) options.press(board.cursor);
    else if (!options.key?.(event.key.toUpperCase(), board.cursor)) return;
    event.preventDefault();
    event.stopPropagation();
    board.showsCursor = true;
    board.draw();
  });
}
