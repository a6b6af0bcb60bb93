// Steps through the review of a game, on the screen's own board.

import { withChanges } from "../../../picture/board.js";
import { byId, find, make, onClick, setText } from "../lib/dom.js";

/** @typedef {import("../lib/api.js").Cell} Cell */
/**
 * @typedef {object} Judgement
 * @property {{action: string, cell: Cell}} move
 * @property {string} kind
 * @property {string} reason
 * @property {boolean} notable
 * @property {import("../../../picture/board.js").Change[]} changes To the picture, before the move.
 */
/**
 * @typedef {object} Result
 * @property {Judgement[]} moves
 * @property {number | null} first_mistake
 * @property {string[]} summary
 * @property {import("../lib/api.js").Picture} picture
 */

export class Review {
  /** @type {Result | null} */
  #result = null;
  #slider = find("review-at", HTMLInputElement);

  /** @param {import("../../../picture/board.js").Board} board @param {() => void} toggled */
  constructor(board, toggled) {
    this.board = board;
    this.toggled = toggled;
    const at = () => this.#slider.valueAsNumber;
    this.#slider.addEventListener("input", () => this.#go(at()));
    onClick("review-back", () => this.#go(at() - 1));
    onClick("review-next", () => this.#go(at() + 1));
    onClick("review-risk", () => {
      const risks =
        this.#result?.moves.flatMap((move, index) => (move.notable ? [index] : [])) ?? [];
      this.#go(risks.find((index) => index > at()) ?? risks[0]);
    });
    onClick("review-close", () => {
      this.close();
      board.view.focus();
    });
  }

  get isOpen() {
    return this.#result !== null;
  }

  /** @param {Result} result */
  open(result) {
    this.#result = result;
    this.#slider.max = `${result.moves.length - 1}`;
    byId("review").hidden = false;
    byId("review-risk").hidden = !result.moves.some((move) => move.notable);
    setText("review-summary", result.summary.join(" "));
    this.toggled();
    this.#go(result.first_mistake ?? result.moves.length - 1);
    this.#slider.focus({ preventScroll: true });
  }

  close() {
    if (!this.#result) return;
    this.#result = null;
    byId("review").hidden = true;
    this.toggled();
  }

  /** Shows the board as it was before this move. @param {number} index */
  #go(index) {
    const result = this.#result;
    if (!result?.moves[index]) return;
    const { move, kind, reason, notable } = result.moves[index];
    this.#slider.value = `${index}`;
    byId("review-move").replaceChildren(
      `Move ${index + 1} of ${result.moves.length}, ${move.action} ${move.cell}: `,
      make("strong", { className: notable ? "notable" : "" }, kind),
      `\n${reason}`,
    );
    const changes = result.moves.slice(0, index + 1).flatMap((each) => each.changes);
    this.board.show({ ...withChanges(result.picture, changes), rings: [move.cell] });
    this.board.scrollTo(move.cell);
  }
}
