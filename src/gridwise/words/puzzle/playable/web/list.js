// The list of words scrolls where it has too little room, and then says how many are below.

import { part } from "./board.js";

/** @param {HTMLElement} list */
export function countWordsBelow(list) {
  const { bottom } = list.getBoundingClientRect();
  const items = [...list.querySelectorAll("li")];
  const below = items.filter((item) => item.getBoundingClientRect().bottom > bottom + 2);
  part(list, ".more").hidden = !below.length;
  part(list, ".more span").textContent = `+${below.length}`;
}

/** @param {HTMLElement} list */
export function watchList(list) {
  const count = () => countWordsBelow(list);
  new ResizeObserver(count).observe(list);
  document.fonts.ready.then(count);
  list.addEventListener("scroll", count);
  part(list, ".more").addEventListener("click", () => list.scrollBy(0, 0.7 * list.clientHeight));
}
