// The pages of a PDF that was made, one at a time. The server draws each from the file's own bytes.

import { byId, find, onClick, setText } from "../lib/dom.js";
import { Job } from "../lib/job.js";

/** The number that stands for a book's cover, which comes before page 1. */
export const COVER = 0;

/** @typedef {{png: string}} Drawn A picture of a page, in base64. */
/** @typedef {{pdf: Blob, pages: number, cover: Drawn | null}} Shown */

export class Pager {
  #image = find("page", HTMLImageElement);
  #field = find("page-number", HTMLInputElement);
  #job = new Job(byId("page-status"));
  /** @type {Shown | null} */
  #shown = null;
  #turned;
  /** The page in view, or the one to show of the next file. */
  number = 1;

  /** @param {() => unknown} turned Called at each turn. */
  constructor(turned) {
    this.#turned = turned;
    this.#job.onSlow = () => this.#image.classList.add("stale");
    onClick("to-cover", () => this.#turnTo(COVER));
    onClick("previous", () => this.#turnTo(this.number - 1));
    onClick("next", () => this.#turnTo(this.number + 1));
    this.#field.addEventListener("input", () => {
      const typed = Math.floor(this.#field.valueAsNumber);
      if (typed >= 1) this.#turnTo(typed);
    });
  }

  /** @param {Shown} shown */
  show(shown) {
    this.#shown = shown;
    return this.#turnTo(this.number);
  }

  /** The file is out of date: its page fades until another is shown. */
  fade() {
    this.#shown = null;
    this.#job.clear();
    this.#image.classList.add("stale");
    this.#image.alt = "An earlier page, which is out of date";
    byId("pager").toggleAttribute("disabled", true);
  }

  /** No other file is on its way. */
  hide() {
    this.fade();
    this.#image.hidden = byId("pager").hidden = true;
  }

  /** @param {number} wanted */
  async #turnTo(wanted) {
    if (!this.#shown) return;
    const { pdf, pages, cover } = this.#shown;
    this.number = Math.max(Math.min(wanted, pages), cover ? COVER : 1);
    const isCover = this.number === COVER;
    this.#showControls(this.#shown);
    this.#turned();
    if (isCover) this.#job.clear();
    const path = `worksheets/page?number=${this.number}`;
    const drawn = isCover ? cover : await this.#job.run("Drawing the page", path, pdf);
    if (drawn === undefined) return;
    this.#image.hidden = !drawn;
    if (!drawn) return;
    this.#image.src = `data:image/png;base64,${drawn.png}`;
    this.#image.alt = isCover ? "The cover" : `Page ${this.number} of ${pages}`;
    this.#image.classList.remove("stale");
  }

  /** @param {Shown} shown */
  #showControls({ pages, cover }) {
    const { number } = this;
    byId("pager").hidden = false;
    byId("pager").toggleAttribute("disabled", false);
    byId("to-cover").hidden = !cover;
    byId("to-cover").setAttribute("aria-pressed", `${number === COVER}`);
    // Not `disabled`, which would drop the focus at the last page.
    byId("previous").setAttribute("aria-disabled", `${number === (cover ? COVER : 1)}`);
    byId("next").setAttribute("aria-disabled", `${number === pages}`);
    this.#field.max = `${pages}`;
    this.#field.value = number === COVER ? "" : `${number}`;
    setText("page-count", `of ${pages}`);
  }
}
