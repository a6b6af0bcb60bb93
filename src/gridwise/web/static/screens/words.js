// The Words screen: every word in a grid, one word's path, and new boards.

import { Board } from "../../../picture/board.js";
import { isSame } from "../../../picture/input.js";
import { whenRunning } from "../lib/api.js";
import { byId, debounced, find, onClick, setText } from "../lib/dom.js";
import { Draft } from "../lib/draft.js";
import { offerOpening } from "../lib/files.js";
import { fill, pick, values } from "../lib/form.js";
import { Job } from "../lib/job.js";
import { Doubts, showNearMisses } from "./corrections.js";
import { FoundWords } from "./found.js";

/** @typedef {import("../lib/api.js").Cell} Cell */
/** @typedef {import("./found.js").Match} Match */

const NO_LIST = { words: "", rules: "", came_with: "" };

const form = find("search", HTMLFormElement);
const solving = new Job(byId("status"));
const tracing = new Job(byId("trace-status"), { grid: "word" });
const rolling = new Job(byId("roll-status"));
const solveSoon = debounced(solve, 200);
const traceSoon = debounced(trace, 100);
const found = new FoundWords(showPath);
const doubts = new Doubts(correct);
const draft = new Draft("words", {
  read: () => values(form),
  write(stored) {
    fill(form, { came_with: "", doubts: "", ...stored });
    showList();
    solveSoon();
  },
  describe: ({ grid }) => grid,
});
const board = new Board(byId("board"), {
  label: "Letters",
  rulers: false,
  largest: 76,
  reserve: 380,
  press: tap,
});
/** @type {string[][]} */
let grid = [];
/** @type {import("../lib/api.js").Picture | undefined} */
let picture;
/** What is drawn while no word is pointed at or traced. @type {Cell[][]} */
let usualPaths = [];
/** @type {Cell[] | null} */
let traced = null;
/** @type {Cell[]} */
let tapped = [];
/** The rules of the last solution, which the server may have chosen. @type {string | null} */
let solvedBy = null;

/** Those whose cells still hold the letter that was read.
 * @returns {import("./corrections.js").Doubt[]} */
function openDoubts() {
  /** @type {import("./corrections.js").Doubt[]} */
  const all = JSON.parse(values(form).doubts || "[]");
  return all.filter(({ cell: [row, col], letter }) => grid[row]?.[col] === letter);
}

/** @param {Cell} cell @param {string} letter */
function correct(cell, letter) {
  const isSmall = grid.flat().some((tile) => /^\p{Ll}/u.test(tile));
  const tile = isSmall ? letter.toLowerCase() : capital(letter);
  grid = grid.map((tiles, row) => tiles.map((old, col) => (isSame(cell, [row, col]) ? tile : old)));
  const left = openDoubts().filter((doubt) => !isSame(doubt.cell, cell));
  const came_with = values(form).came_with && asText(grid);
  fill(form, { grid: asText(grid), came_with, doubts: JSON.stringify(left) });
  draft.save();
  doubts.show(left);
  solve();
}

/** @param {Match | null} match */
function showPath(match) {
  const path = match?.path ?? traced;
  const paths = path ? [path] : usualPaths;
  const rings = openDoubts().map(({ cell }) => cell);
  if (picture) board.show({ ...picture, paths, rings });
  if (path?.length) board.scrollTo(path[0]);
  byId("board").dataset.path = path?.join("; ") ?? "";
  byId("board").dataset.paths = `${paths.length}`;
}

/** Spells a word on the board. A tap on one of its letters takes it back to before that one.
 * @param {Cell} cell */
function tap(cell) {
  if (!tapped.length && doubts.focus(cell)) return;
  const at = tapped.findIndex((other) => isSame(other, cell));
  tapped = at < 0 ? [...tapped, cell] : tapped.slice(0, at);
  fill(form, { word: tapped.map(([row, col]) => grid[row][col]).join("") });
  draft.save();
  traced = tapped;
  showPath(null);
  traceSoon();
}

/** @param {import("../lib/form.js").Values} all */
function search(all) {
  return { ...pick(all, "grid ignore_case ignore_accents"), wildcard: all.wildcard || null };
}

/** A list decides what is found, so it is never folded away unseen. */
function showList() {
  if (values(form).words.trim()) find("options", HTMLDetailsElement).open = true;
}

/** A file's list and rules go when no row of its grid is left. */
function dropStaleList() {
  /** @type {Record<string, string>} */
  const { grid, came_with } = values(form);
  const rows = new Set(grid.split("\n"));
  if (came_with && !came_with.split("\n").some((row) => rows.has(row))) fill(form, NO_LIST);
}

async function solve() {
  const all = values(form);
  const words = all.words.trim() ? all.words : null;
  const request = {
    ...search(all),
    words,
    rules: all.rules || null,
    by_size: true,
    all_present: Boolean(all.came_with),
    min_length: all.min_length,
  };
  byId("own-list").hidden = !words;
  const solved = await solving.run("Searching", "words/solve", request);
  if (solved !== undefined) showSolution(solved);
}

/** @param {any} solved Null while there is no answer for what is typed. */
function showSolution(solved) {
  byId("board").classList.toggle("stale", !solved);
  /** @type {Match[]} */
  const matches = solved?.words ?? [];
  const isPuzzle = Boolean(solved?.missing);
  if (!isPuzzle) matches.sort((one, other) => other.word.length - one.word.length);
  usualPaths = (isPuzzle ? matches : matches.slice(0, 1)).map((match) => match.path);
  solvedBy = solved?.rules ?? null;
  [traced, tapped] = [null, []];
  tracing.clear();
  setText("traced", "");
  found.show(matches);
  setText("summary", (solvedBy === "boggle" ? "Boggle: " : "") + (solved?.summary ?? ""));
  setText(
    "missing",
    solved?.missing?.length ? `Not found: ${solved.missing.slice(0, 200).join(", ")}` : "",
  );
  if (solved) {
    ({ grid, picture } = solved);
    trace();
  }
  doubts.show(openDoubts());
  // Text that holds more than the grid, such as its list, is left to the user.
  const isBare = values(form).grid.trimEnd() === asText(grid).trimEnd();
  showNearMisses(solved?.near_misses ?? [], showPath, isBare ? correct : null);
  showPath(null);
}

async function trace() {
  const all = values(form);
  const word = all.word.trim();
  // Boggle has no word of one or two letters, but those are how each word begins.
  const rules = solvedBy === "boggle" && word.length < 3 ? "diagonal" : solvedBy;
  if (!word) tracing.clear();
  const result = word
    ? await tracing.run("Tracing", "words/find", { ...search(all), rules, word })
    : null;
  if (result === undefined) return;
  traced = tapped.length ? tapped : result && (result.path ?? []);
  setText("traced", result ? `“${word}” is ${result.found ? "" : "not "}in the grid.` : "");
  showPath(null);
}

/** @param {string} tile */
function capital(tile) {
  return tile.slice(0, 1).toUpperCase() + tile.slice(1).toLowerCase();
}

/** @param {string[][]} rows */
function asText(rows) {
  const isPlain = rows.flat().every((tile) => [...tile].length === 1 && /\p{L}/u.test(tile));
  return rows.map((row) => row.join(isPlain ? "" : "\t")).join("\n");
}

/** @param {string[][]} rows @param {import("../lib/form.js").Values} more */
function load(rows, more) {
  const text = asText(rows);
  const earlier = values(form).came_with ? NO_LIST : {};
  fill(form, { ...earlier, grid: text, word: "", doubts: "", ...more });
  if (more.words) fill(form, { came_with: text });
  showList();
  draft.save();
  solve();
}

solving.onSlow = () => showSolution(null);
tracing.onSlow = () => setText("traced", "");
onClick("roll", async () => {
  const { side, min_score, containing } = values(form);
  const constraints = { min_score, containing: containing.split(/[\s,]+/).filter(Boolean) };
  const rolled = await rolling.run("Rolling", "words/board", {
    rows: +side,
    cols: +side,
    ...constraints,
  });
  if (rolled)
    load(
      rolled.grid.map((/** @type {string[]} */ row) => row.map(capital)),
      NO_LIST,
    );
});
offerOpening("words/read", ([read]) => {
  /** @type {{cell: Cell, letter: string, picture: string}[]} */
  const unsure = read.doubts;
  doubts.closeUps = new Map(unsure.map(({ cell, picture }) => [`${cell}`, picture]));
  const list = read.words ? { words: read.words.join("\n"), rules: read.rules ?? "" } : {};
  load(read.grid, { ...list, doubts: JSON.stringify(unsure, ["cell", "letter"]) });
});
onClick("clear-list", () => {
  fill(form, NO_LIST);
  draft.save();
  solve();
});
form.addEventListener("input", ({ target }) => {
  const name = target instanceof Element ? target.getAttribute("name") : null;
  if (name === "grid") dropStaleList();
  if (name === "words") fill(form, { came_with: "" });
  draft.save();
  if (name === "word") {
    tapped = [];
    traceSoon();
  } else if (name && !["side", "containing", "min_score"].includes(name)) solveSoon();
});
draft.open({});
whenRunning(solveSoon);
