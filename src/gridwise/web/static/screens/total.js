// The total of mines on the Analyse screen. Only the user or their file may set it.

import { byId, make } from "../lib/dom.js";

/** @typedef {{position: string[], mines: number | null}} Position */

/** So many numbers in the same places do not come from two games by chance. */
const TELLING_NUMBERS = 10;

export class Total {
  #box = byId("total");
  /** The total of the position before this one, to offer again. @type {number | null} */
  #earlier = null;
  #choose;
  /** What became of that total. */
  notice = "";

  /** @param {(mines: number) => void} choose */
  constructor(choose) {
    this.#choose = choose;
  }

  /** The total for a position that takes the place of another, and what to tell the user of it.
   * @param {Position} before @param {Position} after */
  carryOver(before, after) {
    if (before.mines === null || before.mines === after.mines) return { ...after, notice: "" };
    this.#earlier = before.mines;
    if (after.mines !== null) {
      const notice = `The file gives a total of ${after.mines}, in place of ${before.mines}.`;
      return { ...after, notice };
    }
    if (!isLaterInSameGame(before.position, after.position)) return { ...after, notice: "" };
    const notice = `This looks like the same game, so the total of ${before.mines} is kept.`;
    return { ...after, mines: before.mines, notice };
  }

  /** Asks for the total if it is missing. @param {boolean} isMissing @param {number | null} usual */
  show(isMissing, usual) {
    if (!isMissing) {
      const notice = make("p", { className: "notice" }, this.notice);
      return this.#box.replaceChildren(...(this.notice ? [notice] : []));
    }
    const offers = new Map([
      [usual, "as is usual"],
      [this.#earlier, "as before"],
    ]);
    const buttons = [...offers].flatMap(([mines, why]) => {
      if (mines === null) return [];
      const onclick = () => this.#choose(mines);
      return make("button", { type: "button", onclick }, `Use ${mines}, ${why}`);
    });
    const question = "How many mines does the board have in all? Fill in Mines to see the odds.";
    this.#box.replaceChildren(
      make("p", { className: "notice" }, question),
      make("div", { className: "actions" }, ...buttons),
    );
  }
}

/** Whether many numbers were open before, and every one is still there.
 * @param {string[]} before @param {string[]} after */
function isLaterInSameGame(before, after) {
  if (before.length !== after.length || before[0].length !== after[0].length) return false;
  const [earlier, later] = [before.join(""), after.join("")];
  const isKept = [...earlier].every((cell, at) => !/\d/.test(cell) || cell === later[at]);
  return isKept && earlier.replace(/[^1-8]/g, "").length >= TELLING_NUMBERS;
}
