// Draws one method of a lesson at any step: its grid, narration, memory and code.

import { Board, withChanges } from "../picture/board.js";

/**
 * @typedef {import("../picture/paint.js").Cell} Cell
 *
 * @typedef {object} Frame
 * @property {import("../picture/board.js").Change[]} changes To the picture of the frame before.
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
 * @property {import("../picture/paint.js").Picture} picture Before any step.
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

/** @param {Method} method */
export function makePanel(method) {
  const grid = element("div", "board");
  const board = new Board(grid, { label: `Grid of ${method.title}`, largest: 32, reserve: 280 });
  const hasColumns = method.frames.some((frame) => frame.columns.length);
  const code = makeCode(method);
  const [counts, note, memory, variables] = ["counts", "note", "memory", "variables"].map((name) =>
    element("div", name),
  );
  const root = element("section", "panel", [
    element("h2", "", [method.title]),
    element("div", "state", [grid, board.legend, counts, note, memory]),
    element("div", "source", [code.box, variables]),
  ]);

  /** @param {number} step */
  function show(step) {
    const frames = method.frames.slice(0, step + 1);
    const frame = frames[frames.length - 1];
    const { rings, paths, columns } = frame;
    const changes = frames.flatMap((each) => each.changes);
    const footer = hasColumns ? columns : undefined;
    board.show({ ...withChanges(method.picture, changes), rings, paths, footer });
    if (rings.length) board.scrollTo(rings[0]);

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
  }

  return { root, show, destroy: () => board.destroy() };
}
