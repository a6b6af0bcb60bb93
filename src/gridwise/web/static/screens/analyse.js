// The Analyse screen: a position that is painted or read from a file, and its odds.

import { Board, withChanges } from "../../../picture/board.js";
import { isSame } from "../../../picture/input.js";
import { whenRunning } from "../lib/api.js";
import { byId, debounced, find, make, onClick, setText } from "../lib/dom.js";
import { Draft } from "../lib/draft.js";
import { offerOpening } from "../lib/files.js";
import { fill, values } from "../lib/form.js";
import { Job } from "../lib/job.js";
import { BRUSHES, Sketch } from "../lib/sketch.js";
import { Review } from "./review.js";
import { Total } from "./total.js";

/** @typedef {import("../lib/api.js").Cell} Cell */
/** @typedef {import("./total.js").Position} Position */

const EXAMPLE = {
  position: [
    "00001HHHHHH",
    "00001HHHHHH",
    "000012HHHHH",
    "000001HHHHH",
    "011102HHHHH",
    "12H212HHHHH",
    "HHHHHHHHHHH",
    "HHHHHHHHHHH",
  ],
  mines: 17,
};

const form = find("position", HTMLFormElement);
const job = new Job(byId("status"), { count: "mines" });
const analyseSoon = debounced(analyse, 60);
const sketch = new Sketch(form, BRUSHES.position, "H", edited);
const current = () => ({ position: sketch.rows, mines: values(form).mines });
const total = new Total((mines) => {
  fill(form, { mines });
  edited();
  board.view.focus({ preventScroll: true });
});
const draft = new Draft("analyse", {
  read: current,
  write: ({ position, mines }) => load({ position, mines }),
  describe: ({ position }) => `${position.length} × ${position[0].length} cells`,
});
const brush = () => values(byId("brushes")).brush;
const board = new Board(byId("board"), {
  label: "Position",
  reserve: 410,
  press(cell) {
    if (review.isOpen) return;
    if (brush() !== "explain") return sketch.press(cell, brush());
    chosen = isSame(cell, chosen) ? null : cell;
    analyse();
  },
  drag: (cell) => review.isOpen || brush() === "explain" || sketch.drag(cell),
  alternate: (cell) => review.isOpen || sketch.press(cell, "F", { toggle: true }),
  key(key, cell) {
    const symbol = ["DELETE", "BACKSPACE"].includes(key) ? "H" : key;
    if (review.isOpen || !(symbol in sketch.brushes.looks)) return false;
    sketch.press(cell, symbol);
    return true;
  },
});
const review = new Review(board, () => {
  for (const id of ["findings", "brushes"]) byId(id).hidden = review.isOpen;
  draw();
});
/** The cell to explain, in place of the best move. @type {Cell | null} */
let chosen = null;
/** @type {File | undefined} */
let recording;

/** @param {Cell[]} clashes */
function draw(clashes = []) {
  if (review.isOpen) return;
  /** @type {import("../../../picture/board.js").Change[]} */
  const changes = clashes.map(([row, col]) => [row, col, `${sketch.rows[row][col]} clashes`]);
  board.show(withChanges(sketch.picture(), changes));
}

function edited() {
  chosen = null;
  total.notice = "";
  review.close();
  draft.save();
  draw();
  analyseSoon();
}

async function analyse() {
  const request = { ...current(), cell: chosen };
  const found = await job.run("Counting layouts", "mines/analyze", request);
  if (found === undefined) return;
  sketch.result = found ? { picture: found.picture, rows: request.position } : undefined;
  total.show(found?.count === null, found?.usual_count ?? null);
  setText("summary", found?.summary ?? "");
  setText("key", found?.key ?? "");
  /** @type {string[]} */
  const advice = found?.advice ?? [];
  byId("advice").replaceChildren(...advice.map((line) => make("p", {}, line)));
  draw(request.position === sketch.rows ? job.error?.cells : []);
}

/** Shows a position that may be of another game. @param {Position} given */
function replace(given) {
  const before = current();
  const isExample = JSON.stringify(before) === JSON.stringify(EXAMPLE);
  const next = total.carryOver(isExample ? { ...before, mines: null } : before, given);
  load(next);
  total.notice = next.notice;
}

/** @param {Position} given */
function load({ position, mines }) {
  fill(form, { mines });
  sketch.replace(position);
}

async function showReview() {
  const query = new URLSearchParams({ name: recording?.name.slice(-200) ?? "" });
  const result = await reviewing.run("Judging the moves", `mines/review?${query}`, recording);
  if (result) review.open(result);
}

offerOpening("mines/read", ([read], [file]) => {
  replace(read);
  recording = file;
  reviewing.clear();
  byId("show-review").hidden = !read.has_moves;
  if (read.has_moves) showReview();
});
const reviewing = new Job(make("div", { className: "status" }));
byId("show-review").after(reviewing.status);
form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "mines") edited();
});
onClick("show-review", showReview);
onClick("clear", () => {
  replace({ position: sketch.rows.map((row) => "H".repeat(row.length)), mines: null });
});
onClick("example", () => load(EXAMPLE));
draft.open(EXAMPLE);
whenRunning(analyseSoon);
