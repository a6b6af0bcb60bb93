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
 * @property {Cell | null} better
 * @property {Cell[]} numbers
 * @property {import("../../../picture/board.js").Change[]} changes To the picture, before the move.
 */
/**
 * @typedef {object} Result
 * @property {Judgement[]} moves
 * @property {number | null} first_mistake
 * @property {string[]} summary
 * @property {import("../lib/api.js").Picture} picture
 * @property {import("../../../picture/board.js").Change[]} last_changes Those of the last move.
 */

/** Which review this tab has open, and at what step. */
const PLACE_KEY = `gridwise-review-${location.pathname}`;
const storedPlace = () => JSON.parse(sessionStorage.getItem(PLACE_KEY) ?? "{}");

export class Review {
  /** @type {Result | null} */
  #result = null;
  #name = "";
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
    onClick("review-close", () => this.close());
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
  }

  get isOpen() {
    return this.#result !== null;
  }

  /** Was the review of this game open when the page was last left? @param {string} name */
  wasOpen(name) {
    return storedPlace().name === name;
  }

  /** @param {Result} result @param {string} name Tells its game from others after a reload. */
  open(result, name = "") {
    const usualStep = result.first_mistake ?? result.moves.length - 1;
    const step = name && this.wasOpen(name) ? storedPlace().step : usualStep;
    [this.#result, this.#name] = [result, name];
    this.#slider.max = `${result.moves.length}`;
    byId("review").hidden = false;
    byId("review-risk").hidden = !result.moves.some((move) => move.notable);
    setText("review-summary", result.summary.join(" "));
    this.toggled();
    this.#go(Math.min(step, result.moves.length));
    this.#slider.focus({ preventScroll: true });
    for (const part of [byId("review-move"), this.board.view]) {
      part.scrollIntoView({ block: "nearest" });
    }
  }

  close() {
    if (!this.#result) return;
    const hadFocus = document.activeElement?.matches("body, #review *");
    this.#result = null;
    sessionStorage.removeItem(PLACE_KEY);
    byId("review").hidden = true;
    this.toggled();
    if (hadFocus) this.board.view.focus({ preventScroll: true });
  }

  /** Shows the board as it was before this move, or after the last. @param {number} step */
  #go(step) {
    const result = this.#result;
    if (!result || step < 0 || step > result.moves.length) return;
    this.#slider.value = `${step}`;
    sessionStorage.setItem(PLACE_KEY, JSON.stringify({ name: this.#name, step }));
    const changes = result.moves.slice(0, step + 1).flatMap((each) => each.changes);
    const picture = withChanges(result.picture, changes);
    if (step === result.moves.length) {
      setText("review-move", "The board after the last move.");
      this.board.show(withChanges(picture, result.last_changes));
      byId("review-other").hidden = true;
      return;
    }
    const { move, kind, reason, notable, better, numbers } = result.moves[step];
    byId("review-move").replaceChildren(
      `Move ${step + 1} of ${result.moves.length}, ${move.action} ${move.cell}: `,
      make("strong", { className: notable ? "notable" : "" }, kind),
      `\n${reason}`,
    );
    this.board.show({ ...picture, rings: [move.cell] });
    for (const cell of [...numbers, move.cell]) this.board.scrollTo(cell);
    this.#showOneOf(better ?? move.cell, move.cell);
  }

  /** Scrolls to one cell. If that hides the other, a button leads there.
   * @param {Cell} cell @param {Cell} other */
  #showOneOf(cell, other) {
    this.board.scrollTo(cell);
    const button = byId("review-other");
    button.hidden = this.board.isInView(other);
    button.textContent = `Show ${other}`;
    button.onclick = () => this.#showOneOf(other, cell);
  }
}
