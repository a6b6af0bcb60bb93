import { make } from "../lib/dom.js";

/** Names a language in which a problem is solved, or only begun.
 * @param {string} language @param {boolean} isSolved */
export function badge(language, isSolved) {
  const [className, words] = isSolved ? ["badge passed", "Solved in "] : ["badge", "Begun in "];
  return make("span", { className }, words, language);
}
