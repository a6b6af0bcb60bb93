// The Bombs screen: a painted map, its kill map, and plans.

import { Board } from "../../../picture/board.js";
import { RequestError, whenRunning } from "../lib/api.js";
import { byId, debounced, find, onClick, setText, showMode } from "../lib/dom.js";
import { Draft } from "../lib/draft.js";
import { offerOpening } from "../lib/files.js";
import { fill, pick, values } from "../lib/form.js";
import { Job } from "../lib/job.js";
import { BRUSHES, Sketch } from "../lib/sketch.js";

/** @typedef {import("../lib/api.js").Cell} Cell */
/** @typedef {import("../lib/api.js").Picture} Picture */
/** @typedef {{cells?: Cell[], kills: number, summary: string, picture: Picture}} Result */

const EXAMPLE = [
  "0E000W00E00",
  "000E0W00000",
  "E0W000E0W0E",
  "00W0E000000",
  "0E000WW00E0",
  "0000000E000",
  "WW0E000W000",
  "0E000E0W0E0",
];

const form = find("map", HTMLFormElement);
const job = new Job(byId("status"));
const solveSoon = debounced(solve, 60);
const sketch = new Sketch(form, BRUSHES.map, "0", edited);
const draft = new Draft("bombs", {
  read: () => ({ grid: sketch.rows, options: pick(values(form), "goal count radius timeout") }),
  write({ grid, options }) {
    fill(form, options);
    sketch.replace(grid);
  },
  describe: ({ grid }) => `${grid.length} × ${grid[0].length} cells`,
});
const board = new Board(byId("board"), {
  label: "Map",
  press: (cell) => sketch.press(cell, values(byId("brushes")).brush, { toggle: true }),
  drag: (cell) => sketch.drag(cell),
  alternate: (cell) => sketch.press(cell, "0"),
  key(key, cell) {
    const symbol = ["DELETE", "BACKSPACE"].includes(key) ? "0" : key;
    if (!(symbol in sketch.brushes.looks)) return false;
    sketch.press(cell, symbol);
    return true;
  },
});
job.onSlow = () => {
  for (const id of ["summary", "key"]) setText(id, "");
  byId("board").classList.toggle("stale", Boolean(sketch.result));
};

function edited() {
  showMode(values(form).goal);
  draft.save();
  // A plan may take long, and the last one is wrong for this map.
  job.clear();
  if (values(form).goal !== "best" || !sketch.result) showResult(null, []);
  board.show(sketch.picture());
  solveSoon();
}

async function solve() {
  const { goal, count, radius, timeout } = values(form);
  if (goal === "plan" && !(count >= 1)) {
    return job.showError(new RequestError({ message: "Give 1 or more bombs.", field: "count" }));
  }
  const { rows } = sketch;
  const map = { grid: rows.map((row) => [...row]), radius };
  const plan = { ...map, timeout, count: goal === "all" ? null : count };
  const isOne = goal === "best";
  const found = await job.run("Planning", isOne ? "bombs/best" : "bombs/plan", isOne ? map : plan);
  if (found === null && job.soFar && !job.error) showCancelled(job.soFar, map, rows);
  else if (found !== undefined) showResult(found, rows);
}

/** @param {Omit<Result, "picture">} plan @param {object} map @param {string[]} rows */
async function showCancelled(plan, map, rows) {
  const drawn = await job.run("Drawing", "bombs/draw", { ...map, cells: plan.cells });
  if (!drawn) return;
  showResult({ ...plan, picture: drawn.picture }, rows);
  job.tell(["Cancelled. This is the best plan that was found."]);
}

/** @param {Result | null} found @param {string[]} rows The map that was solved. */
function showResult(found, rows) {
  sketch.result = found ? { picture: found.picture, rows } : undefined;
  byId("board").classList.remove("stale");
  setText("summary", found?.summary ?? "");
  const key = found?.cells
    ? `Bombs at ${found.cells.slice(0, 40).join("; ")}${found.cells.length > 40 ? "…" : "."}`
    : "Each number is how many enemies a bomb there would kill.";
  setText("key", found?.kills ? key : "");
  board.show(sketch.picture());
}

offerOpening("bombs/read", ([read]) => sketch.replace(read.grid));
form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && !["rows", "cols", ""].includes(target.name)) edited();
});
onClick("clear", () => sketch.clear());
onClick("example", () => sketch.replace(EXAMPLE));
draft.open({ grid: EXAMPLE, options: {} });
whenRunning(solveSoon);
