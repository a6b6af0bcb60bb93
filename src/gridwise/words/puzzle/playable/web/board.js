// The grid on the screen: its size, where its cells are, and the marks drawn on them.

/** @typedef {[number, number]} Cell A row and a column. */

/** A cell's side in rem: the least that is legible, one that is easy to tap, and the most. */
const [LEGIBLE, ROOMY, LARGEST] = [1, 1.5, 4];

const rem = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

/**
 * The side of a cell, if so many are to share this length. Where they would not be legible, the
 * last in view is cut in half, to show that more follow.
 * @param {number} length @param {number} count
 */
function sideWithin(length, count) {
  if (length / count >= LEGIBLE * rem()) return Math.min(length / count, LARGEST * rem());
  return length / (Math.max(Math.floor(length / (ROOMY * rem())), 1) - 0.5);
}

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
  /** The side of a cell in pixels, once the player has chosen it. */
  zoomed = 0;

  /** @param {HTMLElement} section */
  constructor(section) {
    this.section = section;
    this.pane = part(section, ".pane");
    this.svg = part(section, "svg");
    this.table = /** @type {HTMLTableElement} */ (part(section, "table"));
    this.winds = section.classList.contains("winding");
    this.rows = this.table.rows.length;
    this.cols = this.table.rows[0].cells.length;
    this.fit();
    new ResizeObserver(() => this.fit()).observe(section);
    this.pane.addEventListener("scroll", () => this.shadeEdges());
    document.fonts.ready.then(() => {
      this.fit();
      this.shrinkWideLetters();
    });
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

  /** Shade about a quarter of the grid, which holds these cells. @param {Cell[]} cells */
  drawArea(cells) {
    const [[y, height], [x, width]] = [this.rows, this.cols].map((count, axis) => {
      const places = cells.map((cell) => cell[axis]);
      const [first, last] = [Math.min(...places), Math.max(...places)];
      const length = Math.max(Math.ceil(count / 2), last - first + 1);
      const isEarly = first + last < count;
      const start = isEarly ? Math.max(last + 1 - length, 0) : Math.min(first, count - length);
      return [start - 0.5, length];
    });
    const area = document.createElementNS(this.svg.namespaceURI, "rect");
    for (const [name, value] of Object.entries({ class: "area", x, y, width, height })) {
      area.setAttribute(name, `${value}`);
    }
    this.svg.prepend(area);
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

  /** Show the whole grid if its letters are then legible, and otherwise let it pan. */
  fit() {
    const { section, pane } = this;
    const across = sideWithin(pane.getBoundingClientRect().width, this.cols);
    // On an upright screen, this gives the pane its height.
    section.style.setProperty("--across", `${across}px`);
    const down = sideWithin(pane.getBoundingClientRect().height, this.rows);
    const side = this.zoomed || Math.min(across, down);
    section.style.setProperty("--cell", `${side}px`);
    const { width, height } = pane.getBoundingClientRect();
    const pans = side * this.cols > width + 1 || side * this.rows > height + 1;
    section.classList.toggle("pans", pans);
    section.classList.toggle("zooms", pans || this.zoomed > 0 || side < 1.2 * rem());
    this.shadeEdges();
  }

  /** Each edge that hides more of the grid has a shadow. */
  shadeEdges() {
    const { pane } = this;
    const hidden = {
      left: pane.scrollLeft,
      top: pane.scrollTop,
      right: pane.scrollWidth - pane.clientWidth - pane.scrollLeft,
      bottom: pane.scrollHeight - pane.clientHeight - pane.scrollTop,
    };
    for (const [edge, pixels] of Object.entries(hidden)) {
      pane.style.setProperty(`--${edge}`, pixels > 1 ? "#1b243099" : "transparent");
    }
  }

  /** Zoom about the middle of the pane, but not out past the whole grid. @param {number} factor */
  zoom(factor) {
    const { pane, table } = this;
    const side = table.getBoundingClientRect().width / this.cols;
    const whole = Math.min(pane.offsetWidth / this.cols, pane.offsetHeight / this.rows);
    const [x, y] = [pane.scrollLeft + pane.clientWidth / 2, pane.scrollTop + pane.clientHeight / 2];
    this.zoomed = Math.max(Math.min(side * factor, 5 * rem()), Math.min(whole, side));
    this.fit();
    const growth = this.zoomed / side;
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
