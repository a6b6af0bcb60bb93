// Drills: the player marks what is certain, and then steps through the proofs of what was wrong.

import { withChanges } from "../../../picture/board.js";
import { byId, find, make, onClick, setText } from "../lib/dom.js";

/** @typedef {import("../lib/api.js").Cell} Cell */
/** @typedef {import("../lib/api.js").Picture} Picture */
/** @typedef {import("../../../picture/board.js").Change} Change */
/** @typedef {"safe" | "mines"} Mark */
/**
 * @typedef {object} Question
 * @property {string} id
 * @property {string} pattern
 * @property {string} question
 * @property {Cell[]} cells
 * @property {Picture} picture
 * @property {Change[]} safe For each of the cells, the change that marks it so.
 * @property {Change[]} mines
 */
/** @typedef {{text: string, cell: Cell, picture: Picture}} Correction */

export class Drill {
  /** @type {Question | null} */
  #asked = null;
  /** @type {string | null} */
  #pattern = null;
  /** The mark of each cell that is asked. @type {(Mark | null)[]} */
  #marks = [];
  /** Those still to show, once the drill is answered. @type {Correction[] | null} */
  #corrections = null;
  /** @type {boolean[]} */
  #results = [];
  #isWaiting = false;
  #button = find("drill-go", HTMLButtonElement);

  /**
   * @param {import("../../../picture/board.js").Board} board
   * @param {import("../lib/job.js").Job} job
   */
  constructor(board, job) {
    this.board = board;
    this.job = job;
    // The second half of a double click must not skip the answer.
    this.#button.addEventListener("click", ({ detail }) => detail > 1 || this.goOn());
    onClick("drill-skip", () => {
      this.#corrections = [];
      this.#button.focus();
      this.goOn();
    });
    onClick("drill-close", () => location.assign("#"));
  }

  /** False if there is no drill to show. @param {string | null} pattern */
  async start(pattern) {
    [this.#pattern, this.#results, this.#asked] = [pattern, [], null];
    return this.#ask();
  }

  stop() {
    this.#asked = null;
  }

  /** Safe, a mine, unmarked, and round again; or else a mine or unmarked.
   * @param {Cell} cell */
  mark(cell, { asMine = false } = {}) {
    const index = this.#asked?.cells.findIndex((each) => `${each}` === `${cell}`) ?? -1;
    if (index < 0 || this.#corrections || this.#isWaiting) return false;
    const now = this.#marks[index];
    if (now === "mines") this.#marks[index] = null;
    else this.#marks[index] = asMine || now === "safe" ? "mines" : "safe";
    this.#showMarks();
    return true;
  }

  /** Checks the answer, shows the next proof, or asks the next drill. */
  async goOn() {
    if (!this.#asked || this.#isWaiting) return;
    this.#isWaiting = true;
    if (!this.#corrections) await this.#check(this.#asked);
    else if (this.#corrections.length) this.#showCorrection();
    else if (await this.#ask()) this.show();
    this.#isWaiting = false;
  }

  /** Shows the drill that `start` fetched. */
  show() {
    if (!this.#asked) return;
    setText("stage-title", `Drill: ${this.#pattern ?? "what you miss"}`);
    setText("drill-text", this.#asked.question);
    this.#button.textContent = "Check";
    byId("drill-skip").hidden = true;
    this.#showScore();
    this.#showMarks();
    const { cells } = this.#asked;
    this.board.cursor = cells[0];
    for (const cell of [...cells].reverse()) this.board.scrollTo(cell);
    this.board.view.scrollIntoView({ block: "nearest" });
  }

  async #ask() {
    const pattern = this.#pattern;
    const asked = await this.job.run("Finding a position", "history/drills", { pattern });
    if (asked) [this.#asked, this.#marks, this.#corrections] = [asked, [], null];
    return Boolean(asked);
  }

  /** @param {Question} asked */
  async #check({ id, cells, pattern }) {
    const marked = (/** @type {Mark} */ mark) => cells.filter((_, at) => this.#marks[at] === mark);
    const answer = { drill: id, safe: marked("safe"), mines: marked("mines") };
    const result = await this.job.run("Checking", "history/drills/answer", answer);
    if (!result) return;
    this.#corrections = result.corrections;
    this.#results.push(!result.corrections.length);
    this.#showScore();
    if (result.corrections.length) this.#showCorrection();
    else this.#say("right", "Right.", `The pattern: ${pattern}. ${result.meaning}`);
  }

  #showCorrection() {
    const correction = this.#corrections?.shift();
    if (!correction) return;
    this.board.show({ ...correction.picture, rings: [correction.cell] });
    this.board.scrollTo(correction.cell);
    this.#say("wrong", "Not quite.", correction.text);
  }

  /** @param {string} className @param {string} verdict @param {string} text */
  #say(className, verdict, text) {
    const more = this.#corrections?.length;
    byId("drill-text").replaceChildren(make("strong", { className }, verdict), ` ${text}`);
    byId("drill-text").scrollIntoView({ block: "nearest" });
    this.#button.textContent = more ? `Next proof (${more})` : "Next drill";
    byId("drill-skip").hidden = !more;
  }

  #showMarks() {
    const asked = this.#asked;
    if (!asked) return;
    const changes = this.#marks.flatMap((mark, at) => (mark ? [asked[mark][at]] : []));
    this.board.show(withChanges(asked.picture, changes));
  }

  #showScore() {
    const { length } = this.#results;
    setText(
      "stage-note",
      length ? `${this.#results.filter(Boolean).length} of ${length} right` : "",
    );
  }
}
