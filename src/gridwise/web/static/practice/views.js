// Which part of a problem's page is on show. Its address keeps that, and other choices.

import { byId, find } from "../lib/dom.js";
import { fill, values } from "../lib/form.js";

/** As in practice.css. On a wide screen, the text is always beside the editor. */
const wide = matchMedia("(min-width: 60.01rem)");

/** @param {string} name */
export const fromAddress = (name) => new URLSearchParams(location.search).get(name);

/** @param {string} name @param {string | null} value */
export function toAddress(name, value) {
  const address = new URL(location.href);
  if (value) address.searchParams.set(name, value);
  else address.searchParams.delete(name);
  history.replaceState(null, "", address);
}

/** Scrolls to its top, unless that is well in view already. @param {HTMLElement} element */
export function bringIntoView(element) {
  const { top } = element.getBoundingClientRect();
  if (top >= 0 && top < innerHeight / 4) return;
  // What is near the top of the page is best shown with the heading.
  const isNearTop = top + scrollY < innerHeight / 4;
  if (isNearTop) scrollTo(0, 0);
  else element.scrollIntoView({ block: "start" });
}

export class Views {
  current = "";
  #changed;
  /** How far down each was left. @type {Record<string, number>} */
  #places = {};

  /** @param {() => void} changed Called when the user picks one. */
  constructor(changed) {
    this.#changed = changed;
    byId("views").addEventListener("change", () => {
      this.show(values(byId("views")).view);
      this.#changed();
    });
    const fold = find("input-to-watch", HTMLDetailsElement);
    fold.open = wide.matches;
    wide.addEventListener("change", () => {
      fold.open = wide.matches;
      this.show(this.current);
    });
    this.show(fromAddress("view"));
  }

  /** @param {string | null} wanted */
  show(wanted) {
    const view =
      wanted === "watch" ? "watch" : wanted === "write" || wide.matches ? "write" : "read";
    if (view === this.current) return;
    this.#places[this.current] = scrollY;
    this.current = byId("bench").dataset.view = view;
    fill(byId("views"), { view });
    toAddress("view", view === "watch" || (view === "write" && !wide.matches) ? view : null);
    byId(view === "watch" ? "input-to-watch" : "input-to-run").append(byId("input"));
    scrollTo(0, view === "watch" ? 0 : (this.#places[view] ?? 0));
  }
}
