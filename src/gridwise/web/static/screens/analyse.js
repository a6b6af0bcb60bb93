// The Analyse screen: a position that is painted or read from a file, and its odds.

import { Board, withChanges } from "../../../picture/board.js";
import { isSame } from "../../../picture/input.js";
import { whenRunning } from "../lib/api.js";
import { byId, debounced, find, make, onClick, setText } from "../lib/dom.js";
import { Draft } from "../lib/draft.js";
import { offerOpening } from "../lib/files.js";
import { fill, values } from "../lib/form.js";
import { Job } from "../lib/job.js";
import { inDatabase, tidyFiles } from "../lib/kept-files.js";
import { randomName } from "../lib/shelf.js";
import { BRUSHES, Sketch } from "../lib/sketch.js";
import { Doubts, IN_DOUBT, withDoubts, withoutDoubts } from "./doubts.js";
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
const doubts = new Doubts((cell, symbol) => {
  sketch.press(cell, symbol);
  board.view.focus({ preventScroll: true });
});
const draft = new Draft("analyse", {
  read: () => ({ ...current(), recording }),
  write: ({ position, mines, recording }) => load({ position, mines }, recording),
  describe: ({ position }) => `${position.length} × ${position[0].length} cells`,
});
const brush = () => values(byId("brushes")).brush;
const board = new Board(byId("board"), {
  label: "Position",
  reserve: 410,
  press(cell) {
    if (review.isOpen) return;
    if (brush() !== "explain") return sketch.press(cell, brush());
    if (sketch.rows[cell[0]][cell[1]] === IN_DOUBT) {
      doubts.asked = cell;
      return draw();
    }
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
/** The key of the replay or saved game that the position came from. @type {string | undefined} */
let recording;
/** By key, in case the browser has no room for them. @type {Map<string, File>} */
const recordings = new Map();

/** @param {Cell[]} clashes */
function draw(clashes = []) {
  if (review.isOpen) return;
  /** @type {import("../../../picture/board.js").Change[]} */
  const changes = clashes.map(([row, col]) => [row, col, `${sketch.rows[row][col]} clashes`]);
  doubts.show(sketch.rows);
  board.show(doubts.markedOn(withChanges(sketch.picture(), changes)));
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
  const { position, mines } = current();
  const request = { position: withoutDoubts(position), mines, cell: chosen };
  const found = await job.run("Counting layouts", "mines/analyze", request);
  if (found !== undefined) showResult(found, position);
}

/** @param {any} found @param {string[]} rows The position that was analysed. */
function showResult(found, rows) {
  sketch.result = found ? { picture: found.picture, rows } : undefined;
  byId("board").classList.remove("stale");
  total.show(found?.count === null, found?.usual_count ?? null);
  setText("summary", found?.summary ?? "");
  setText("key", found?.key ?? "");
  /** @type {string[]} */
  const advice = found?.advice ?? [];
  byId("advice").replaceChildren(...advice.map((line) => make("p", {}, line)));
  draw(rows === sketch.rows ? job.error?.cells : []);
}

/** Shows a position that may be of another game. @param {Position} given
 * @param {string} [itsRecording] */
function replace(given, itsRecording) {
  const before = current();
  const isExample = JSON.stringify(before) === JSON.stringify(EXAMPLE);
  const next = total.carryOver(isExample ? { ...before, mines: null } : before, given);
  load(next, itsRecording);
  total.notice = next.notice;
}

/** @param {Position} given @param {string} [itsRecording] */
function load({ position, mines }, itsRecording) {
  recording = itsRecording;
  reviewing.clear();
  byId("show-review").hidden = !recording;
  fill(form, { mines });
  sketch.replace(position);
}

/** Returns its key. @param {File} file */
function keepRecording(file) {
  const key = `analyse-recording#${randomName()}`;
  recordings.set(key, file);
  // As bytes, since Safari stores no File in a private window.
  file
    .arrayBuffer()
    .then((bytes) => inDatabase((files) => files.put({ name: file.name, bytes }, key)))
    .catch(() => {});
  return key;
}

/** @param {string} key */
async function keptRecording(key) {
  const kept = await inDatabase((files) => files.get(key)).catch(() => null);
  return kept && new File([kept.bytes], kept.name);
}

async function showReview() {
  const key = recording ?? "";
  const file = recordings.get(key) ?? (await keptRecording(key));
  if (key !== recording) return;
  if (!file) return reviewing.tell(["The browser has not kept this file: open it again."]);
  const query = new URLSearchParams({ name: file.name.slice(-200) });
  const result = await reviewing.run("Judging the moves", `mines/review?${query}`, file);
  if (result) review.open(result, key);
}

offerOpening("mines/read", ([read], [file]) => {
  const position = withDoubts(read.position, read.doubtful);
  replace({ position, mines: read.mines }, read.has_moves ? keepRecording(file) : undefined);
  if (read.has_moves) showReview();
});
job.onSlow = () => {
  for (const id of ["summary", "advice", "key"]) setText(id, "");
  byId("board").classList.toggle("stale", Boolean(sketch.result));
};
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
if (recording && review.wasOpen(recording)) showReview();
tidyFiles("analyse", draft.shelf);
whenRunning(analyseSoon);
