// The grid on the screen: where its cells are, the marks drawn on them, and zooming.

/** @typedef {[number, number]} Cell A row and a column. */

/** @param {Cell | null} a @param {Cell | null} b */
export const same = (a, b) => a !== null && b !== null && a[0] === b[0] && a[1] === b[1];

/**
 * The first element that matches. The page is generated, so there always is one.
 * @param {Element} parent @param {string} selector
 */
export const part = (parent, selector) =>
  /** @type {HTMLElement} */ (parent.querySelector(selector));

/** The two ends of a path, and the cells between at which it turns. @param {Cell[]} cells */
function bends(cells) {
  const turning = cells.slice(1, -1).filter(([row, col], index) => {
    const [before, after] = [cells[index], cells[index + 2]];
    return !same([row - before[0], col - before[1]], [after[0] - row, after[1] - col]);
  });
  return [cells[0], ...turning, cells[cells.length - 1]];
}

export class Board {
  /** @param {HTMLElement} section */
  constructor(section) {
    this.section = section;
    this.pane = part(section, ".pane");
    this.svg = part(section, "svg");
    this.table = /** @type {HTMLTableElement} */ (part(section, "table"));
    this.winds = section.classList.contains("winding");
    this.rows = this.table.rows.length;
    this.cols = this.table.rows[0].cells.length;
    const sizes = new ResizeObserver(() => this.notePanning());
    sizes.observe(this.pane);
    sizes.observe(this.table);
    document.fonts.ready.then(() => this.shrinkWideLetters());
  }

  /** @param {Cell} cell @returns {HTMLTableCellElement | undefined} */
  element([row, col]) {
    return this.table.rows[row]?.cells[col];
  }

  /** @param {Cell} cell */
  hasLetter(cell) {
    return this.element(cell)?.matches(":not(.hole)") ?? false;
  }

  /** @param {EventTarget | null} target @returns {Cell | null} */
  cellOf(target) {
    if (!(target instanceof HTMLTableCellElement) || target.matches(".hole")) return null;
    return [/** @type {HTMLTableRowElement} */ (target.parentNode).rowIndex, target.cellIndex];
  }

  /**
   * Where a drag ends, straightened to the nearest of the 8 directions, since a finger wanders.
   * @param {Cell} from @param {PointerEvent} event
   */
  pointed(from, event) {
    const box = this.table.getBoundingClientRect();
    const down = ((event.clientY - box.top) / box.height) * this.rows - 0.5 - from[0];
    const right = ((event.clientX - box.left) / box.width) * this.cols - 0.5 - from[1];
    const angle = (Math.round(Math.atan2(down, right) / (Math.PI / 4)) * Math.PI) / 4;
    const step = [Math.round(Math.sin(angle)), Math.round(Math.cos(angle))];
    /** @param {number} steps @returns {Cell} */
    const after = (steps) => [from[0] + steps * step[0], from[1] + steps * step[1]];
    let steps = Math.round((down * step[0] + right * step[1]) / (step[0] ** 2 + step[1] ** 2));
    while (steps > 0 && !this.hasLetter(after(steps))) steps -= 1;
    return after(steps);
  }

  /** The cell whose middle is under the pointer. @param {PointerEvent} event */
  under(event) {
    const element = document.elementFromPoint(event.clientX, event.clientY);
    if (!element || !this.table.contains(element)) return null;
    const { x, y, width, height } = element.getBoundingClientRect();
    const away = Math.hypot(event.clientX - x - width / 2, event.clientY - y - height / 2);
    return away < 0.55 * width ? this.cellOf(element) : null;
  }

  /** Mark a path. @param {Cell[]} cells @param {string} kind @param {string} [colour] */
  draw(cells, kind, colour) {
    /** @param {Element} parent @param {string} name */
    const add = (parent, name) =>
      parent.appendChild(document.createElementNS(this.svg.namespaceURI, name));
    const mark = add(this.svg, "g");
    mark.classList.add(kind);
    if (colour) mark.setAttribute("stroke", colour);
    const corners = bends(cells);
    corners.slice(1).forEach(([y2, x2], index) => {
      const [y1, x1] = corners[index];
      const line = add(mark, "line");
      for (const [name, at] of Object.entries({ x1, y1, x2, y2 })) line.setAttribute(name, `${at}`);
    });
    return mark;
  }

  /** @param {string} kind */
  erase(kind) {
    for (const mark of this.svg.querySelectorAll(`.${kind}`)) mark.remove();
  }

  /** @param {Cell} cell */
  bringIntoView(cell) {
    this.element(cell)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Whether the grid is larger than its pane, so that a swipe moves it. */
  get pans() {
    return this.section.classList.contains("pans");
  }

  notePanning() {
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = this.pane;
    const overflows = scrollWidth > clientWidth + 1 || scrollHeight > clientHeight + 1;
    this.section.classList.toggle("pans", overflows);
    if (overflows) this.section.classList.add("zooms");
  }

  /** Zoom about the middle of the pane, but not out past the whole grid. @param {number} factor */
  zoom(factor) {
    const { pane, table } = this;
    const side = table.getBoundingClientRect().width / this.cols;
    const whole = Math.min(pane.offsetWidth / this.cols, pane.offsetHeight / this.rows);
    const wanted = Math.max(Math.min(side * factor, 80), Math.min(whole, side));
    const [x, y] = [pane.scrollLeft + pane.clientWidth / 2, pane.scrollTop + pane.clientHeight / 2];
    pane.style.setProperty("--zoomed", `${wanted}px`);
    const growth = wanted / side;
    pane.scrollTo(x * growth - pane.clientWidth / 2, y * growth - pane.clientHeight / 2);
  }

  /** A syllable that is wider than its cell is set smaller. */
  shrinkWideLetters() {
    const range = document.createRange();
    const cells = [...this.table.querySelectorAll("td")];
    const shares = cells.map((cell) => {
      range.selectNodeContents(cell);
      return (0.94 * cell.clientWidth) / range.getBoundingClientRect().width;
    });
    cells.forEach((cell, index) => {
      if (shares[index] < 1) cell.style.fontSize = `${shares[index]}em`;
    });
  }
}
