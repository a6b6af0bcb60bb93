// Draws one method of a lesson at any step: its grid, narration, memory and code.

/**
 * A cell is `row * cols + col`.
 * @typedef {{fill: string, ink: string, text: string, image: string | null}} Look
 *
 * @typedef {object} Frame
 * @property {string} counts
 * @property {string} note
 * @property {number | null} cell The current cell.
 * @property {[number, number][]} writes Each cell that gets a new look, and that look.
 * @property {[number, number]} keep The slice of the pending cells that stays.
 * @property {number[]} add The pending cells that follow it.
 * @property {number | null} line
 * @property {Record<string, string>} variables
 * @property {string[]} memory
 * @property {[number, number][]} columns Each column that gets a new number under it, and that.
 * @property {number | null} marker The cell on which the method's marker stands.
 * @property {boolean} done
 *
 * @typedef {object} Method
 * @property {string} name
 * @property {string} title
 * @property {number} rows
 * @property {number} cols
 * @property {number[]} cells The first look of each.
 * @property {number | null} marker Its look.
 * @property {boolean} joined The pending cells are a path.
 * @property {Look[]} looks
 * @property {Look[]} pendingLooks
 * @property {{look: Look, text: string}[]} legend
 * @property {{number: number | null, text: string}[]} source
 * @property {Frame[]} frames The first is before any step.
 *
 * @typedef {{version: number, title: string, caveat: string, methods: Method[]}} Lesson
 */

const SVG = "http://www.w3.org/2000/svg";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, children = []) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {HTMLElement} cell
 * @param {Look} look
 */
function paint(cell, look) {
  cell.textContent = look.text;
  cell.style.backgroundColor = look.fill;
  cell.style.backgroundImage = look.image ? `url("${look.image}")` : "";
  cell.style.color = look.image ? "transparent" : look.ink;
  cell.style.fontSize = look.text.length > 2 ? `${2 / look.text.length}em` : "";
  return cell;
}

/**
 * Scrolls the box alone, and only if the item is out of its sight.
 * @param {HTMLElement} box
 * @param {HTMLElement} item
 */
function follow(box, item) {
  const outer = box.getBoundingClientRect();
  const inner = item.getBoundingClientRect();
  if (inner.top < outer.top + inner.height || inner.bottom > outer.bottom) {
    box.scrollTop += inner.top - outer.top - (outer.height - inner.height) * 0.65;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    box.scrollLeft += inner.left - outer.left - outer.width / 2;
  }
}

/** @param {Method} method */
function makeGrid({ rows, cols }) {
  /** @param {string} className @param {(Node | string)[]} texts */
  const strip = (className, texts) =>
    element(
      "div",
      className,
      texts.map((text) => element("span", "", [text])),
    );
  /** @param {number} length */
  const numbers = (length) => Array.from({ length }, (_, number) => String(number));

  const cells = strip("cells", Array(rows * cols).fill(""));
  const columns = strip("columns", Array(cols).fill(""));
  const overlay = document.createElementNS(SVG, "svg");
  overlay.setAttribute("viewBox", `0 0 ${cols} ${rows}`);
  const path = overlay.appendChild(document.createElementNS(SVG, "polyline"));
  const rulers = [strip("top", numbers(cols)), strip("side", numbers(rows))];
  const grid = element("div", "grid", [...rulers, cells, overlay, columns]);
  grid.style.setProperty("--cols", String(cols));
  return {
    box: element("div", "board", [grid]),
    cells: [...cells.querySelectorAll("span")],
    columns,
    path,
  };
}

/** @param {Method} method */
function makeCode({ source }) {
  const lines = source.map(({ number, text }) => {
    const code = element("code", "", [text.trimStart()]);
    code.style.setProperty("--indent", String(text.length - text.trimStart().length));
    return element("div", "line", [element("span", "", [String(number ?? "")]), code]);
  });
  const box = element("div", "code", lines);
  box.tabIndex = 0;
  return { box, lines };
}

/**
 * The look of each cell, the pending cells and the numbers under the columns, after these frames.
 * @param {Method} method
 * @param {Frame[]} frames
 */
function gridAfter(method, frames) {
  const looks = method.cells.slice();
  /** @type {number[]} */
  const pending = [];
  /** @type {number[]} */
  const numbers = [];
  for (const { writes, keep, add, columns } of frames) {
    for (const [col, number] of columns) numbers[col] = number;
    for (const [cell, look] of writes) looks[cell] = look;
    pending.length = keep[1];
    pending.splice(0, keep[0]);
    pending.push(...add);
  }
  return { looks, pending, numbers };
}

/** @param {Method} method */
export function makePanel(method) {
  const grid = makeGrid(method);
  const code = makeCode(method);
  const [counts, note, memory, variables] = ["counts", "note", "memory", "variables"].map((name) =>
    element("div", name),
  );
  const keys = method.legend.map(({ look, text }) =>
    element("li", "", [paint(element("span", "key"), look), text]),
  );
  const root = element("section", "panel", [
    element("h2", "", [method.title]),
    element("div", "state", [grid.box, element("ul", "legend", keys), counts, note, memory]),
    element("div", "source", [code.box, variables]),
  ]);
  /** @type {Look[]} */
  const painted = [];

  /** @param {number} step */
  function show(step) {
    const frames = method.frames.slice(0, step + 1);
    const frame = frames[frames.length - 1];
    const { looks, pending, numbers } = gridAfter(method, frames);
    if (frame.marker !== null && method.marker !== null) looks[frame.marker] = method.marker;
    const tinted = new Set(method.joined ? [] : pending);
    grid.cells.forEach((cell, index) => {
      const look = (tinted.has(index) ? method.pendingLooks : method.looks)[looks[index]];
      if (painted[index] !== look) paint(cell, look);
      painted[index] = look;
      cell.classList.toggle("current", index === frame.cell);
    });
    const joined = method.joined ? [...pending.slice(0, 1), ...pending] : [];
    const points = joined.map(
      (at) => `${(at % method.cols) + 0.5},${Math.floor(at / method.cols) + 0.5}`,
    );
    grid.path.setAttribute("points", points.join(" "));
    grid.columns.childNodes.forEach((column, index) => {
      column.textContent = String(numbers[index] ?? "");
    });

    counts.textContent = frame.counts;
    note.textContent = frame.note;
    memory.textContent = frame.memory.filter(Boolean).join("\n");
    variables.replaceChildren(
      ...Object.entries(frame.variables).map(([name, value]) =>
        element("code", "", [`${name} = ${value}`]),
      ),
    );
    code.lines.forEach((line, index) => {
      const isCurrent = frame.line !== null && method.source[index].number === frame.line;
      line.classList.toggle("current", isCurrent);
      if (isCurrent) follow(code.box, line);
    });
    if (frame.cell !== null) follow(grid.box, grid.cells[frame.cell]);
  }

  return { root, show };
}
