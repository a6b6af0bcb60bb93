// Steps through the review of a game, on the screen's own board.

import { markFinder, mineFace } from "../board/faces.js";
import { byId, find, make, onClick, setText } from "../lib/dom.js";

/** @typedef {import("../lib/api.js").Cell} Cell */
/**
 * @typedef {object} Judgement
 * @property {{action: string, cell: Cell}} move
 * @property {string} kind
 * @property {string} reason
 * @property {boolean} notable
 * @property {Cell | null} better
 * @property {number | null} better_risk
 * @property {[number, number, string][]} changes
 */
/** @typedef {{moves: Judgement[], first_mistake: number | null, summary: string[], cells: string[]}} Judged */

export class Review {
  /** @type {Judged | null} */
  #judged = null;
  /** @type {string[][]} */
  #cells = [];
  #markAt = markFinder({});
  #slider = find("review-at", HTMLInputElement);

  /** @param {import("../board/board.js").Board} board @param {() => void} toggled */
  constructor(board, toggled) {
    this.board = board;
    this.toggled = toggled;
    const at = () => this.#slider.valueAsNumber;
    this.#slider.addEventListener("input", () => this.#go(at()));
    onClick("review-back", () => this.#go(at() - 1));
    onClick("review-next", () => this.#go(at() + 1));
    onClick("review-risk", () => {
      const risks =
        this.#judged?.moves.flatMap((move, index) => (move.notable ? [index] : [])) ?? [];
      this.#go(risks.find((index) => index > at()) ?? risks[0]);
    });
    onClick("review-close", () => {
      this.close();
      board.view.focus();
    });
  }

  get isOpen() {
    return this.#judged !== null;
  }

  /** @param {Judged} judged */
  open(judged) {
    this.#judged = judged;
    this.#slider.max = `${judged.moves.length - 1}`;
    byId("review").hidden = false;
    byId("review-risk").hidden = !judged.moves.some((move) => move.notable);
    setText("review-summary", judged.summary.join(" "));
    this.toggled();
    this.#go(judged.first_mistake ?? judged.moves.length - 1);
    this.#slider.focus({ preventScroll: true });
  }

  close() {
    if (!this.#judged) return;
    this.#judged = null;
    byId("review").hidden = true;
    this.toggled();
  }

  /** @param {number} row @param {number} col */
  face(row, col) {
    return mineFace(this.#cells[row][col], { mark: this.#markAt(row, col) });
  }

  /** Shows the board as it was before this move. @param {number} index */
  #go(index) {
    const judged = this.#judged;
    if (!judged?.moves[index]) return;
    this.#cells = judged.cells.map((row) => Array(row.length).fill("H"));
    for (const { changes } of judged.moves.slice(0, index)) {
      for (const [row, col, symbol] of changes) this.#cells[row][col] = symbol;
    }
    const { move, kind, reason, notable, better, better_risk } = judged.moves[index];
    const instead = { [better_risk === 0 ? "safe" : "guess"]: better ? [better] : [] };
    this.#markAt = markFinder({ ...instead, chosen: [move.cell] });
    this.#slider.value = `${index}`;
    byId("review-move").replaceChildren(
      `Move ${index + 1} of ${judged.moves.length}, ${move.action} ${move.cell}: `,
      make("strong", { className: notable ? "notable" : "" }, kind),
      `\n${reason}`,
    );
    this.board.show(this.#cells.length, this.#cells[0].length);
    this.board.scrollTo(move.cell);
  }
}
