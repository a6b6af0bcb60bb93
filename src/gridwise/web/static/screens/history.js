// The History screen. Its address says what it shows: #game/ID, #drill, #drill/PATTERN, or else
// the overview.

import { Board } from "../../../picture/board.js";
import { whenRunning } from "../lib/api.js";
import { byId, counted, isTyping, make, onClick, setText, showMode } from "../lib/dom.js";
import { offerFiles } from "../lib/files.js";
import { Job } from "../lib/job.js";
import { Drill } from "./drill.js";
import { percent, showLevels } from "./progress.js";
import { Review } from "./review.js";
import { linkTo, showShare } from "./share.js";

/**
 * @typedef {object} Finished
 * @property {string} id
 * @property {string} ended
 * @property {string} level
 * @property {"won" | "lost"} state
 * @property {string} outcome
 * @property {number | null} seconds
 * @property {number | null} three_bv_per_second
 * @property {number | null} efficiency
 * @property {string} board
 */

const GAMES_AT_FIRST = 12;
const MORE_GAMES = 100;

const job = new Job(byId("status"));
const adding = new Job(make("div", { className: "status" }));
const board = new Board(byId("board"), {
  label: "Minefield",
  press: (cell) => drill.mark(cell),
  alternate: (cell) => drill.mark(cell, { asMine: true }),
  key: (key, cell) => key === "F" && drill.mark(cell, { asMine: true }),
});
/** @type {Drill} */
const drill = new Drill(board, job);
const review = new Review(board, () => {
  if (!review.isOpen && location.hash === shownAt) location.assign("#");
});
let gamesWanted = GAMES_AT_FIRST;
/** The address of what is on show. @type {string | null} */
let shownAt = null;
/** The link that led away from the overview, to which the focus goes back. */
let cameBy = "";

async function followAddress() {
  const address = location.hash;
  if (shownAt !== null && (address === shownAt || address === "#main")) return;
  const [, view, name] = /^#(game|drill)\/?(.*)/.exec(address) ?? [];
  const part = new URLSearchParams(`name=${name}`).get("name") ?? "";
  shownAt = null;
  review.close();
  drill.stop();
  const show = { game: showGame, drill: showDrill }[view] ?? showOverview;
  if (await show(part)) shownAt = address;
  else if (view && location.hash === address && job.error?.status !== 0) await backToOverview();
  if (view) cameBy = address;
}

/** An address that leads nowhere, or a wait that is cancelled, still leaves a way on. */
async function backToOverview() {
  const { error } = job;
  history.replaceState(null, "", location.pathname);
  await followAddress();
  if (error) job.showError(error);
}

/** Games may have ended or been added since. */
async function refreshOverview() {
  if (shownAt !== null && !byId("progress").closest("[hidden]")) await showOverview();
}

async function showOverview() {
  const found = await job.run("Reading your games", "history", { count: gamesWanted });
  if (!found) return false;
  const { statistics, games, patterns } = found;
  showMode("overview");
  showLevels(statistics.levels);
  showAdvice(statistics.advice, statistics.games > 0);
  byId("patterns").replaceChildren(
    ...Object.entries(patterns).map(([name, meaning]) => patternRow(name, meaning)),
  );
  byId("games").replaceChildren(...games.map(gameRow));
  byId("list").hidden = !games.length;
  byId("more").hidden = games.length === statistics.games;
  setText("count", counted(statistics.games, "game"));
  if (cameBy) [...document.querySelectorAll("a")].find(({ hash }) => hash === cameBy)?.focus();
  cameBy = "";
  return true;
}

/** @param {string} id */
async function showGame(id) {
  const path = `history/games/${encodeURIComponent(id)}/review`;
  const found = await job.run("Judging the moves", path);
  if (!found) return false;
  /** @type {Finished} */
  const game = found.game;
  showMode("game");
  setText("stage-title", game.level);
  setText("stage-note", dateOf(game));
  showShare(game.board);
  byId("play-again").onclick = () => location.assign(linkTo(game.board));
  scrollTo(0, 0);
  review.open(found.review, `history/${id}`);
  return true;
}

/** @param {string} pattern */
async function showDrill(pattern) {
  if (!(await drill.start(pattern || null))) return false;
  showMode("drill");
  scrollTo(0, 0);
  drill.show();
  board.view.focus({ preventScroll: true });
  return true;
}

/** @param {{pattern: string, text: string}[]} advice @param {boolean} hasGames */
function showAdvice(advice, hasGames) {
  byId("advice").replaceChildren(...advice.map(({ pattern, text }) => patternRow(pattern, text)));
  const none = hasGames
    ? "Your latest games show no pattern that you miss or hesitate on."
    : "The patterns that you miss or hesitate on will show here.";
  setText("no-advice", advice.length ? "" : none);
}

/** @param {string} name @param {string} text */
function patternRow(name, text) {
  const parts = [
    make("strong", {}, name),
    make("span", { className: "action" }, "Drill"),
    make("span", { className: "note" }, text),
  ];
  return make("li", {}, make("a", { href: `#drill/${encodeURIComponent(name)}` }, ...parts));
}

/** @param {Finished} game */
function gameRow(game) {
  const { seconds, three_bv_per_second: speed, efficiency } = game;
  const link = make(
    "a",
    { href: `#game/${encodeURIComponent(game.id)}` },
    make("strong", { className: game.state }, game.outcome),
    make("span", {}, game.level),
    make("span", { className: "number" }, seconds ? `${seconds.toFixed(2)} s` : ""),
    make("span", { className: "number extra" }, speed === null ? "" : `${speed.toFixed(2)} 3BV/s`),
    make("span", { className: "number extra" }, efficiency ? `${percent(efficiency)} eff.` : ""),
    make("time", { className: "number", dateTime: game.ended }, dateOf(game)),
  );
  return make("li", {}, link);
}

/** @param {Finished} game */
function dateOf({ ended }) {
  return new Date(ended).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** One that cannot be read does not stop the others. @param {File[]} files */
async function addReplays(files) {
  const said = [];
  const games = new Set(); // two files may hold one game
  for (const [index, file] of files.entries()) {
    const query = new URLSearchParams({ name: file.name.slice(-200) });
    const text = `Adding ${index + 1} of ${files.length}`;
    const game = await adding.run(text, `history/games?${query}`, file);
    if (!game && !adding.error?.status) break; // cancelled, or the server has stopped
    const [className, texts] = game ? ["notice", game.notices] : ["error", [adding.error?.message]];
    const named = file.name ? `${file.name}: ` : "";
    for (const each of texts) said.push(make("p", { className }, named + each));
    if (game) games.add(game.id);
  }
  const added = games.size;
  adding.clear();
  if (added) said.unshift(make("p", {}, `Now in your history: ${counted(added, "replay")}.`));
  adding.status.append(...said);
  if (added) await refreshOverview();
}

offerFiles(addReplays, { multiple: true });
byId("opener").append(adding.status);
adding.status.setAttribute("role", "status");
onClick("drill-mine", () => location.assign("#drill"));
onClick("more", async () => {
  const shown = byId("games").children.length;
  gamesWanted = shown + MORE_GAMES;
  if (await showOverview()) byId("games").querySelectorAll("a")[shown]?.focus();
});
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
  if (event.key.toLowerCase() === "c" && !event.repeat) drill.goOn();
  if (event.key === "Escape" && location.hash.startsWith("#drill")) location.assign("#");
});
document.addEventListener("visibilitychange", () => document.hidden || refreshOverview());
addEventListener("hashchange", followAddress);
whenRunning(followAddress);
