// Draws one method of a lesson at any step: its grid, narration, memory and code.

/**
 * @typedef {[number, number]} Cell
 * @typedef {{fill: string, ink: string, text: string, image: string | null}} Look
 *
 * @typedef {object} Frame
 * @property {[number, number][]} changes Each cell with a new look, as `row * cols + col`, and that.
 * @property {Cell[]} rings The current cell.
 * @property {Cell[][]} paths
 * @property {string[]} columns A number for under each column.
 * @property {string} counts
 * @property {string} note
 * @property {number | null} line
 * @property {Record<string, string>} variables
 * @property {string[]} memory
 * @property {boolean} wrong It makes the first write that a right answer cannot contain.
 * @property {boolean} done
 *
 * @typedef {object} Method
 * @property {string} name
 * @property {string} title
 * @property {number} rows
 * @property {number} cols
 * @property {Look[]} looks
 * @property {{look: Look, text: string}[]} legend
 * @property {{number: number, text: string}[]} source
 * @property {Frame[]} frames The first is before any step.
 *
 * @typedef {object} Lesson
 * @property {number} version
 * @property {string} title
 * @property {string} caveat
 * @property {string} comparison The sentence that ends a pair of methods.
 * @property {Method[]} methods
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
    return element("div", "line", [element("span", "", [String(number)]), code]);
  });
  const box = element("div", "code", lines);
  box.tabIndex = 0;
  return { box, lines };
}

/**
 * The look of each cell after these frames.
 * @param {Frame[]} frames
 */
function kindsAfter(frames) {
  /** @type {number[]} */
  const kinds = [];
  for (const { changes } of frames) for (const [cell, look] of changes) kinds[cell] = look;
  return kinds;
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
    const kinds = kindsAfter(frames);
    const [current] = frame.rings.map(([row, col]) => row * method.cols + col);
    grid.cells.forEach((cell, index) => {
      const look = method.looks[kinds[index]];
      if (painted[index] !== look) paint(cell, look);
      painted[index] = look;
      cell.classList.toggle("current", index === current);
    });
    const [path = []] = frame.paths;
    const points = [...path.slice(0, 1), ...path].map(([row, col]) => `${col + 0.5},${row + 0.5}`);
    grid.path.setAttribute("points", points.join(" "));
    grid.columns.childNodes.forEach((column, index) => {
      column.textContent = frame.columns[index] ?? "";
    });

    counts.textContent = frame.counts;
    note.textContent = frame.note;
    memory.textContent = frame.memory.join("\n");
    note.classList.toggle("wrong", frame.wrong);
    variables.replaceChildren(
      ...Object.entries(frame.variables).map(([name, value]) =>
        element("code", "", [`${name} = ${value}`]),
      ),
    );
    code.lines.forEach((line, index) => {
      const isCurrent = method.source[index].number === frame.line;
      line.classList.toggle("current", isCurrent);
      if (isCurrent) follow(code.box, line);
    });
    if (current !== undefined) follow(grid.box, grid.cells[current]);
  }

  return { root, show };
}
