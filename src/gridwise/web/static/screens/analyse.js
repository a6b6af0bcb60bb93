// The Analyse screen: a position that is painted or read from a file, and its odds.

import { Board } from "../board/board.js";
import { markFinder, mineFace } from "../board/faces.js";
import { isSame } from "../board/input.js";
import { Sketch } from "../board/sketch.js";
import { whenRunning } from "../lib/api.js";
import { byId, debounced, find, make, onClick, setText } from "../lib/dom.js";
import { Draft } from "../lib/draft.js";
import { offerOpening } from "../lib/files.js";
import { fill, values } from "../lib/form.js";
import { Job } from "../lib/job.js";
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
const sketch = new Sketch(form, "H", edited);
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
  face,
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
    if (review.isOpen || !/^[0-8HF?]$/.test(symbol)) return false;
    sketch.press(cell, symbol);
    return true;
  },
});
const review = new Review(board, () => {
  for (const id of ["findings", "brushes"]) byId(id).hidden = review.isOpen;
  if (!review.isOpen) board.show(...sketch.size);
});
/** The cell to explain, in place of the best move. @type {Cell | null} */
let chosen = null;
/** Without a total, only the certain cells have one. @type {(number | null)[][]} */
let risks = [];
let markAt = markFinder({});
/** @type {File | undefined} */
let recording;

/** @param {number} row @param {number} col @returns {import("../board/paint.js").Face} */
function face(row, col) {
  if (review.isOpen) return review.face(row, col);
  // The cells far from any number share one figure, and a wall of it would hide the rest.
  const around = sketch.rows.slice(Math.max(row - 1, 0), row + 2);
  const quiet = !around.some((line) => /[\d?]/.test(line.slice(Math.max(col - 1, 0), col + 2)));
  return mineFace(sketch.rows[row][col], {
    risk: risks[row]?.[col],
    quiet,
    mark: markAt(row, col),
  });
}

function edited() {
  chosen = null;
  markAt = markFinder({});
  total.notice = "";
  review.close();
  draft.save();
  board.show(...sketch.size);
  analyseSoon();
}

async function analyse() {
  const asked = { ...current(), cell: chosen };
  const found = await job.run("Counting layouts", "mines/analyze", asked);
  if (found === undefined) return;
  risks = found ? (found.probabilities ?? certainRisks(found)) : [];
  total.show(found?.count === null, found?.usual_count ?? null);
  const about = found?.explanation ?? found?.hint;
  markAt = markFinder({
    clash: job.refusal?.cells ?? [],
    numbers: about?.numbers ?? [],
    [found?.explanation ? "chosen" : about?.risk ? "guess" : "safe"]: about ? [about.cell] : [],
  });
  setText("summary", found?.summary ?? "");
  setText("key", found?.key ?? "");
  /** @type {string[]} */
  const advice = found?.advice ?? [];
  byId("advice").replaceChildren(...advice.map((line) => make("p", {}, line)));
  board.draw();
}

/** @param {{position: string[], safe: Cell[], mines: Cell[]}} found */
function certainRisks({ position, safe, mines }) {
  const certain = position.map((row) => Array(row.length).fill(null));
  for (const [row, col] of safe) certain[row][col] = 0;
  for (const [row, col] of mines) certain[row][col] = 1;
  return certain;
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
  risks = [];
  fill(form, { mines });
  sketch.replace(position);
}

async function showReview() {
  const query = new URLSearchParams({ name: recording?.name.slice(-200) ?? "" });
  const judged = await reviewing.run("Judging the moves", `mines/review?${query}`, recording);
  if (judged) review.open(judged);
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
