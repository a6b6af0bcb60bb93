// The Bombs screen: a painted map, its kill map, and plans.

import { Board } from "../board/board.js";
import { MAP_FACES, markFinder } from "../board/faces.js";
import { Sketch } from "../board/sketch.js";
import { whenRunning } from "../lib/api.js";
import { byId, debounced, find, onClick, setText, showMode } from "../lib/dom.js";
import { Draft } from "../lib/draft.js";
import { offerOpening } from "../lib/files.js";
import { fill, pick, values } from "../lib/form.js";
import { Job } from "../lib/job.js";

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
const sketch = new Sketch(form, "0", edited);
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
  face,
  press: (cell) => sketch.press(cell, values(byId("brushes")).brush, { toggle: true }),
  drag: (cell) => sketch.drag(cell),
  alternate: (cell) => sketch.press(cell, "0"),
  key(key, cell) {
    const symbol = ["DELETE", "BACKSPACE"].includes(key) ? "0" : key;
    if (symbol in MAP_FACES) sketch.press(cell, symbol);
    return symbol in MAP_FACES;
  },
});
/** @type {number[][]} */
let kills = [];
let mostKills = 0;
let markAt = markFinder({});

/** @param {number} row @param {number} col @returns {import("../board/paint.js").Face} */
function face(row, col) {
  const [symbol, mark, count] = [sketch.rows[row][col], markAt(row, col), kills[row]?.[col]];
  const plain = MAP_FACES[symbol];
  if (symbol === "E" && mark) return { ...plain, fill: "flag", ink: "card", says: "enemy, killed" };
  if (symbol !== "0") return plain;
  if (mark === "bomb") return { fill: "ink", icon: "bomb", ink: "card", says: "bomb" };
  if (!count) return mark ? { ...plain, heat: 0.4, says: "in a blast" } : plain;
  const heat = 0.75 * (count / mostKills) ** 3;
  return { ...plain, heat, text: `${count}`, small: true, says: `a bomb here kills ${count}` };
}

function edited() {
  showMode(values(form).goal);
  draft.save();
  // A plan may take long, and the last one is wrong for this map.
  job.clear();
  if (values(form).goal !== "best") showResult(null, false);
  board.show(...sketch.size);
  solveSoon();
}

async function solve() {
  const { goal, count, radius, timeout } = values(form);
  const map = { grid: sketch.rows.map((row) => [...row]), radius };
  const plan = { ...map, timeout, count: goal === "all" ? null : (count ?? 0) };
  const isOne = goal === "best";
  const found = await job.run("Planning", isOne ? "bombs/best" : "bombs/plan", isOne ? map : plan);
  if (found !== undefined) showResult(found, isOne);
}

/** @param {import("../lib/form.js").Values | null} found @param {boolean} isOne */
function showResult(found, isOne) {
  [kills, mostKills] = [found?.kill_map ?? [], found?.kills ?? 0];
  markAt = markFinder({
    blast: found?.blast ?? [],
    bomb: found?.cells ?? (found?.cell ? [found.cell] : []),
  });
  setText("summary", found?.summary ?? "");
  const key = isOne
    ? "Each number is how many enemies a bomb there would kill."
    : `Bombs at ${found?.cells.slice(0, 40).join("; ")}${found?.cells.length > 40 ? "…" : "."}`;
  setText("key", found?.kills ? key : "");
  board.draw();
}

offerOpening("bombs/read", ([read]) => sketch.replace(read.grid));
form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && !["rows", "cols", ""].includes(target.name)) edited();
});
onClick("clear", () => sketch.clear());
onClick("example", () => sketch.replace(EXAMPLE));
draft.open({ grid: EXAMPLE, options: {} });
whenRunning(solveSoon);
