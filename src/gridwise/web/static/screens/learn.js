// The Learn screen: a lesson of `explain`, on a grid that the user edits.

import { mountPlayer } from "../../../explain/player.js";
import { Board } from "../../../picture/board.js";
import { call, whenRunning } from "../lib/api.js";
import { byId, debounced, find, onClick, showMode } from "../lib/dom.js";
import { Draft } from "../lib/draft.js";
import { fill, pick, values } from "../lib/form.js";
import { Job } from "../lib/job.js";
import { BRUSHES, Sketch } from "../lib/sketch.js";

/** @typedef {import("../lib/api.js").Cell} Cell */
/** @typedef {import("../lib/form.js").Values} Values */
/** @typedef {Record<"name" | "about" | "statement", string> & {classic: boolean, example: Values}} Topic */

const form = find("lesson", HTMLFormElement);
const job = new Job(byId("status"));
const recordSoon = debounced(record, 200);
const sketch = new Sketch(form, BRUSHES.letterBoard, "E", edited);
const isPlacingClick = () => mode === "click" && values(form)["mine-brush"] === "click";
const board = new Board(byId("board"), {
  label: "Your grid",
  rulers: false,
  largest: 36,
  press(cell) {
    if (isPlacingClick()) {
      click = cell;
      edited();
    } else sketch.press(cell, mode === "map" ? values(form)["map-brush"] : "M", { toggle: true });
  },
  drag: (cell) => isPlacingClick() || sketch.drag(cell),
});
/** Each topic's example, which also tells what the topic takes. @type {Record<string, Values>} */
let examples = {};
/** Of each topic's problem. @type {Record<string, string>} */
let statements = {};
let firstTopic = "";
/** The topics whose example the user has changed. @type {Record<string, Values>} */
let edits = {};
const draft = new Draft("learn", {
  read: () => edits,
  write(restored) {
    // Undo goes to the lesson that it changes.
    const differs = (/** @type {string} */ name) => !isEqual(edits[name], restored[name]);
    const changed = topic && !differs(topic) && Object.keys(examples).find(differs);
    edits = restored;
    choose(changed || topic || location.hash.slice(1));
  },
  describe: (stored) => Object.keys(stored).join(", ") || "The examples",
});
/** What the lesson showed when it was chosen or last edited. @type {Values | null} */
let shown = null;
let topic = "";
/** What the user edits: "click", "map", "word", "words", "count" or "input". */
let mode = "";
/** @type {Cell} */
let click = [0, 0];
/** @type {{destroy: () => void} | undefined} */
let player;

/** The arguments of the lesson, as the form and the board have them. @returns {Values} */
function given() {
  const all = values(form);
  if (mode === "count") return pick(all, "rows cols count seed");
  if (mode === "input") return pick(all, "input");
  if (mode === "map") return { grid: sketch.rows };
  if (mode === "click") return { grid: sketch.rows, click };
  return pick(all, "diagonal" in examples[topic] ? `grid diagonal ${mode}` : `grid ${mode}`);
}

/** @param {unknown} one @param {unknown} other */
const isEqual = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function edited() {
  const [rows, cols] = sketch.size;
  if (rows) click = [Math.min(click[0], rows - 1), Math.min(click[1], cols - 1)];
  if (shown && !isEqual(shown, given())) edits[topic] = given();
  shown = given();
  draft.save();
  board.show({ ...sketch.picture(), rings: mode === "click" ? [click] : [] });
  recordSoon();
}

async function record() {
  /** @type {Values} */
  const request = { topic, ...given() };
  if (Array.isArray(request.grid)) request.grid = request.grid.map((row) => [...row]);
  const lesson = await job.run("Running the steps", "lessons", request);
  if (!lesson) return;
  player?.destroy();
  player = mountPlayer(byId("player"), lesson);
}

/** @param {string} name */
function choose(name) {
  topic = Object.hasOwn(examples, name) ? name : firstTopic;
  mode =
    ["click", "word", "words", "count", "input"].find((key) => key in examples[topic]) ?? "map";
  history.replaceState(null, "", `#${topic}`);
  showMode(mode);
  byId("statement").textContent = statements[topic];
  if (!("diagonal" in examples[topic])) byId("diagonal").hidden = true;
  const start = edits[topic] ?? examples[topic];
  shown = null;
  /** @param {string | string[] | undefined} value @param {string} separator */
  const text = (value, separator) => (Array.isArray(value) ? value.join(separator) : value);
  fill(form, { ...start, topic, grid: text(start.grid, "\n"), words: text(start.words, ", ") });
  click = start.click ?? [0, 0];
  sketch.blank = mode === "map" ? "0" : "E";
  sketch.brushes = mode === "map" ? BRUSHES.map : BRUSHES.letterBoard;
  sketch.rows = [];
  if (mode === "map" || mode === "click") sketch.replace(start.grid);
  else edited();
}

form.addEventListener("input", ({ target }) => {
  if (!(target instanceof Element) || target.closest("#player, .choices")) return;
  if (target.matches("[name=topic]")) choose(values(form).topic);
  else edited();
});
addEventListener("hashchange", () => location.hash === "#main" || choose(location.hash.slice(1)));
onClick("example", () => {
  delete edits[topic];
  choose(topic);
});
whenRunning(async () => {
  /** @type {Topic[] | undefined} */
  const topics = await call("GET", "lessons").catch((error) => job.showError(error));
  if (!topics) return;
  examples = Object.fromEntries(topics.map(({ name, example }) => [name, example]));
  statements = Object.fromEntries(topics.map(({ name, statement }) => [name, statement]));
  firstTopic = (topics.find(({ classic }) => classic) ?? topics[0]).name;
  form
    .querySelector("[name=topic]")
    ?.replaceChildren(...topics.map(({ name, about }) => new Option(about, name)));
  if (topic) choose(topic);
  else draft.open({});
});
