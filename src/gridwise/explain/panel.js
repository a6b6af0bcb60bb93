// Draws one method of a lesson at any step: its grid, narration, memory and code.

import { Board } from "../picture/board.js";

/**
 * @typedef {import("../picture/paint.js").Cell} Cell
 * @typedef {import("../picture/paint.js").Picture} Picture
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
 * @property {Picture} picture Before any step.
 * @property {{number: number, text: string}[]} source
 * @property {string} colours A letter for each character of the source, and for each line's end.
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

/** @param {number} level @param {string} className @param {string} text */
export const heading = (level, className, text) =>
  element(/** @type {"h1"} */ (`h${level}`), className, [text]);

/** Text in the colours of colours.py. @param {string} text @param {string} colours */
export function coloured(text, colours) {
  return [...colours.matchAll(/(.)\1*/g)].map(({ 0: run, index }) => {
    const part = text.slice(index, index + run.length);
    return run[0] === "-" ? part : element("span", `colour-${run[0]}`, [part]);
  });
}

/** @param {Method} method */
function makeCode({ title, source, colours }) {
  const lines = new Map();
  let start = 0;
  for (const { number, text } of source) {
    const indent = text.length - text.trimStart().length;
    const parts = [
      element("span", "indent", [text.slice(0, indent)]),
      ...coloured(text.slice(indent), colours.slice(start + indent, start + text.length)),
    ];
    start += text.length + 1;
    const numeral = element("span", "line-number", [String(number)]);
    lines.set(number, element("div", "line", [numeral, element("code", "", parts)]));
  }
  const box = element("div", "lesson-code", [element("div", "lines", [...lines.values()])]);
  box.tabIndex = 0;
  box.setAttribute("role", "group");
  box.setAttribute("aria-label", `Code of ${title}`);
  return { box, lines };
}

/** Gives the cells after any number of frames. A step forward costs only its own changes.
 * @param {Method} method */
function cellsByStep({ picture, frames }) {
  /** @type {string[][]} */
  let cells = [];
  let applied = Infinity;
  return (/** @type {number} */ step) => {
    if (step < applied) [cells, applied] = [picture.cells.map((row) => [...row]), -1];
    while (applied < step) {
      for (const [row, col, look] of frames[++applied].changes) cells[row][col] = look;
    }
    return cells;
  };
}

/**
 * Its parts are separate, for the player to place.
 * @param {Method} method
 * @param {{level: number, isPaired: boolean, hasColumns: boolean}} options The level of its
 *   heading, and whether to leave room for numbers under the grid.
 */
export function makePanel(method, { level, isPaired, hasColumns }) {
  const grid = element("div", "board");
  const board = new Board(grid, {
    label: `Grid of ${method.title}`,
    smallest: 11,
    largest: isPaired ? 34 : 48,
  });
  let cellsAt = cellsByStep(method);
  const code = makeCode(method);
  const [counts, note, running, memory, variables] = [
    "counts",
    "narration",
    "running",
    "memory",
    "variables",
  ].map((name) => element("div", name));
  const name = () => element("div", "method-name", [method.title]);
  const title = isPaired ? [heading(level, "method-name", method.title)] : [];
  const state = element("div", "lesson-state", [
    ...title,
    counts,
    note,
    running,
    memory,
    variables,
  ]);

  /** @param {number} wanted */
  function show(wanted) {
    const step = Math.min(wanted, method.frames.length - 1);
    const frame = method.frames[step];
    const { rings, paths, columns } = frame;
    const footer = hasColumns ? columns : undefined;
    board.show({ ...method.picture, cells: cellsAt(step), rings, paths, footer });
    if (rings.length) board.scrollTo(rings[0]);

    counts.textContent = frame.counts;
    note.textContent = frame.note;
    note.classList.toggle("wrong", frame.wrong);
    memory.textContent = frame.memory.join("\n");
    variables.replaceChildren(
      ...Object.entries(frame.variables).map(([name, value]) =>
        element("code", "", [`${name} = ${value}`]),
      ),
    );
    code.box.querySelector(".current")?.classList.remove("current");
    code.lines.get(frame.line)?.classList.add("current");
    const line = method.source.find(({ number }) => number === frame.line);
    running.textContent = line ? `${line.number}  ${line.text.trim()}` : "";
    // It never shrinks, or the code below would jump at each step.
    state.style.minHeight = `${state.offsetHeight}px`;
  }

  /** @param {Method} longer The same, with more of its frames. */
  function extend(longer) {
    [method, cellsAt] = [longer, cellsByStep(longer)];
  }

  return {
    figure: element("div", "lesson-figure", [name(), grid]),
    state,
    source: element("div", "lesson-source", [name(), code.box]),
    note,
    legend: board.legend,
    show,
    extend,
    destroy: () => board.destroy(),
  };
}

/** A pair has one legend, which the first method's picture carries.
 * @param {Method[]} methods @returns {Method[]} */
export function withOneLegend([first, ...others]) {
  /** By the JSON of a look. @type {Map<string, Set<string>>} */
  const meanings = new Map();
  for (const { picture } of [first, ...others]) {
    for (const [key, meaning] of picture.keys) {
      const look = JSON.stringify(picture.looks[key]);
      meanings.set(look, (meanings.get(look) ?? new Set()).add(meaning));
    }
  }
  const picture = { ...first.picture, looks: { ...first.picture.looks } };
  picture.keys = [...meanings].map(([look, names]) => {
    picture.looks[look] = JSON.parse(look);
    return [look, [...names].join(" or ")];
  });
  return [{ ...first, picture }, ...others];
}
