// A still drawing of a problem's input and answers, as tasks/drawings.py describes it.

import { Board } from "../../../picture/board.js";
import { make } from "../lib/dom.js";

/**
 * @typedef {import("../lib/api.js").Cell} Cell
 * @typedef {{title: string, picture: import("../lib/api.js").Picture, focus: Cell | null}} Figure
 *
 * @typedef {object} Drawing
 * @property {[name: string, text: string][]} values The arguments besides the grid.
 * @property {Figure[]} boards
 * @property {[title: string, text: string][]} answers Those that are no board.
 * @property {string} note
 */

const SIDE = 30;
const RULER = 20;

/** @param {Drawing} drawing */
export function drawCase({ values, boards, answers, note }) {
  const given = values.map(([name, text]) => make("code", {}, `${name} = ${text}`));
  const results = answers.map(([title, text]) =>
    make("div", {}, make("dt", {}, title), make("dd", {}, make("code", {}, text))),
  );
  const drawn = boards.map(drawFigure);
  const figures = drawn.map(({ figure }) => figure);
  // Two answers stay side by side, even where the input must go above them.
  const pair = figures.splice(boards[0]?.title === "Input" ? 1 : 0);
  const parts = [
    make("p", { className: "case-values" }, ...given),
    make(
      "div",
      { className: "case-figures" },
      ...figures,
      make("div", { className: "case-pair" }, ...pair),
      make("dl", { className: "case-answers" }, ...results),
    ),
    ...drawn.slice(0, 1).map(({ legend }) => legend),
    make("p", { className: "note" }, note),
  ];
  return make("div", { className: "case-drawing" }, ...parts);
}

/** @param {Figure} figure */
function drawFigure({ title, picture, focus }) {
  const root = make("div");
  const board = new Board(root, { label: title, smallest: 14, largest: SIDE });
  const figure = make("figure", {}, make("figcaption", {}, title), root);
  figure.style.width = `${[...picture.cells[0]].length * SIDE + RULER}px`;
  board.show(picture);
  // A board has no size, and so cannot scroll, until it is on show.
  const shown = new IntersectionObserver(([{ isIntersecting }]) => {
    if (!isIntersecting) return;
    shown.disconnect();
    requestAnimationFrame(() => requestAnimationFrame(() => focus && board.scrollTo(focus)));
  });
  shown.observe(root);
  return { figure, legend: board.legend };
}
