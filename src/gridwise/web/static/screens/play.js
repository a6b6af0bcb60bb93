// The Play screen. The server holds the game and all its rules.

import { Board } from "../../../picture/board.js";
import { whenRunning } from "../lib/api.js";
import { byId, find, isTyping, onClick, setText } from "../lib/dom.js";
import { Job } from "../lib/job.js";
import { GameClient } from "./game-client.js";
import { offerLevels, showLevel } from "./levels.js";
import { Review } from "./review.js";
import { showSavedGames } from "./saved-games.js";
import { showShare } from "./share.js";

/** @typedef {import("../lib/api.js").Cell} Cell */
/** @typedef {import("./game-client.js").Game} Game */

/** @type {Record<string, string>} */
const BUTTON_KEYS = { h: "hint", o: "odds", u: "undo", n: "new", v: "show-review", m: "flagging" };

const job = new Job(byId("status"), { count: "mines" });
const client = new GameClient(show, (error) => job.showError(error));
const board = new Board(byId("board"), {
  label: "Minefield",
  press: (cell) => play(isFlagging ? flagOrChord(cell) : "open", cell),
  alternate: (cell) => play(flagOrChord(cell), cell),
  middle: (cell) => isNumber(cell) && play("open", cell),
  key: (key, cell) => key === "F" && play("flag", cell),
});
const review = new Review(board, () => {
  byId("playing").hidden = review.isOpen;
  if (shown && !review.isOpen) board.show(shown.picture);
});
let isFlagging = false;
/** @type {Game | undefined} */
let shown;
let shownAt = 0;

/** @param {Cell} cell */
function isNumber([row, col]) {
  return /\d/.test(shown?.cells[row][col] ?? "");
}

/** @param {Cell} cell */
function flagOrChord(cell) {
  return isNumber(cell) ? "open" : "flag";
}

/** @param {boolean} isOn */
function setFlagging(isOn) {
  isFlagging = isOn;
  byId("flagging").ariaPressed = `${isOn}`;
}

/** @param {string} action @param {Cell} [cell] */
function play(action, cell) {
  if (review.isOpen) return false;
  // The error goes, so the form must stop showing the level that was refused.
  if (job.error && shown) showSetup(shown);
  job.clear();
  client.move(action, cell);
  return true;
}

/** @param {Game} game */
function show(game) {
  const before = shown;
  [shown, shownAt] = [game, performance.now()];
  const isAnother = game.id !== before?.id || game.state !== before.state;
  if (isAnother) {
    review.close();
    job.clear();
  }
  if (game.id !== before?.id) setFlagging(false);
  if (isAnother || JSON.stringify(game.setup) !== JSON.stringify(before.setup)) showSetup(game);
  if (isAnother || game.under_way !== before.under_way) {
    showSavedGames(
      game,
      () => shown?.id === game.id && shown.under_way === game.under_way,
      (id) => client.open(id),
    );
  }
  if (game.board && game.board !== before?.board) showShare(game.board);
  byId("share").hidden = !game.board;
  if (game.notice) job.tell([game.notice]);
  if (!review.isOpen) board.show(game.picture);
  const isOver = game.state !== "playing";
  if (game.focus && !isOver && game.message !== before?.message) board.scrollTo(game.focus);

  setText("left", `${game.mines_left}`);
  setText("message", game.message);
  setText("warning", game.warning);
  byId("warning").hidden = !game.warning;
  setText("accept", `Deal a ${game.offer} board`);
  byId("accept").hidden = !game.offer;
  setText("hint", game.more_hint ? "Tell me more" : "Hint");
  byId("message").classList.toggle("won", game.state === "won");
  byId("odds").ariaPressed = `${game.odds_on}`;
  byId("board").dataset.moves = `${game.moves}`;
  find("undo", HTMLButtonElement).disabled = game.moves < 2;
  for (const id of ["hint", "odds", "flagging"]) byId(id).hidden = isOver;
  for (const id of ["show-review", "again"]) byId(id).hidden = !isOver;
  showClock();
  if (!before && isOver && review.wasOpen(game.id)) showReview();
}

async function showReview() {
  const id = shown?.id;
  const result = await job.run("Judging the moves", `games/${id}/review`);
  if (result) review.open(result, id);
}

/** @param {Game} game */
function showSetup(game) {
  showLevel(game.setup, () => shown?.id === game.id);
}

/** A link to a board ends in its game ID. That then leaves the address, so that a reload stays
 * with whichever game is on show. */
async function followLink() {
  if (!/^#\d/.test(location.hash)) return;
  await client.beginOn(location.hash.slice(1));
  if (job.error?.status !== 0) history.replaceState(null, "", location.pathname);
  if (job.error?.status) byId("paste").scrollIntoView({ block: "center" });
}

function showClock() {
  if (!shown) return;
  const isTicking = shown.running && byId("stopped").hidden;
  const seconds = Math.floor(
    shown.seconds + (isTicking ? (performance.now() - shownAt) / 1000 : 0),
  );
  setText("clock", `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`);
}

for (const action of ["hint", "odds", "undo"]) onClick(action, () => play(action));
// The second half of a double click must not answer the question that the first may bring.
byId("accept").addEventListener("click", ({ detail }) => detail > 1 || play("accept"));
onClick("again", () => client.again());
onClick("flagging", () => setFlagging(!isFlagging));
byId("new").addEventListener("click", ({ detail }) => {
  const isSecondClick = detail > 1;
  if (shown && !isSecondClick) client.begin(shown.setup, { abandon: true });
});
onClick("show-review", showReview);
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
  const id = BUTTON_KEYS[event.key.toLowerCase()];
  if (id && !byId(id).closest("[hidden]")) byId(id).click();
});
offerLevels((setup) => {
  job.clear();
  client.begin(setup);
});
byId("paste").addEventListener("submit", async () => {
  const field = find("board-id", HTMLInputElement);
  job.clear();
  await client.beginOn(field.value);
  if (job.error) return;
  field.value = "";
  board.view.focus();
});
addEventListener("hashchange", followLink);
setInterval(showClock, 200);
whenRunning(() => {
  client.resume();
  followLink();
});
