// A problem's text: its statement, examples, hints, approaches and links.

import { make } from "../lib/dom.js";
import { drawCase } from "../screens/case-drawing.js";
import { Listing } from "./listing.js";
import { keep, recall } from "./stores.js";

/**
 * @typedef {Record<"name" | "title" | "idea" | "time" | "space" | "question" | "answer" | "code" |
 *   "colours" | "verdict", string>} Approach
 */
/** @typedef {{text: string, problem: string | null, title: string | null, url: string | null}} Link */
/** @typedef {Record<"name" | "title" | "template" | "file", string>} Language */
/**
 * @typedef {object} Problem
 * @property {string} name
 * @property {string} statement
 * @property {string} limits
 * @property {{explanation: string, drawing: any}[]} examples
 * @property {string[]} edge_cases
 * @property {string[]} hints
 * @property {Approach[]} approaches From the first idea to the best.
 * @property {Record<string, string[]>} lessons The approaches that each shows.
 * @property {Link[]} follow_ups
 * @property {Link[]} related
 * @property {Language[]} languages
 * @property {boolean} is_classroom
 */

/** @param {Problem} problem @param {(approach: string) => void} watch */
export function reading(problem, watch) {
  const examples = problem.examples.map(({ drawing, explanation }, index) =>
    section(`Example ${index + 1}`, drawCase(drawing), make("p", {}, explanation)),
  );
  return [
    ...problem.statement.split("\n\n").map((text) => make("p", {}, text)),
    make("p", { className: "note" }, `Limits: ${problem.limits}`),
    ...examples,
    section("Edge cases", list(problem.edge_cases.map((text) => [text]))),
    section("Hints", ...hints(problem)),
    section("Approaches", ...approaches(problem.approaches, watch)),
    ...links("Follow-ups", problem.follow_ups),
    ...links("Related problems", problem.related),
  ];
}

/** @param {string} title @param {Node[]} parts */
const section = (title, ...parts) => make("section", {}, make("h2", {}, title), ...parts);

/** @param {(Node | string)[][]} items */
const list = (items) => make("ul", {}, ...items.map((parts) => make("li", {}, ...parts)));

/** One more at each press. The tab remembers how many. @param {Problem} problem */
function hints({ name, hints }) {
  const key = `gridwise-hints/${name}`;
  const shown = make("ol", { className: "hints" });
  const button = make("button", { type: "button", id: "hint" });
  /** @param {number} count */
  function show(count) {
    const more = hints.slice(shown.children.length, count);
    shown.append(...more.map((text) => make("li", { tabIndex: -1 }, text)));
    button.textContent = `Show hint ${count + 1} of ${hints.length}`;
    button.hidden = count >= hints.length;
  }
  button.addEventListener("click", () => {
    show(shown.children.length + 1);
    keep("sessionStorage", key, { count: shown.children.length });
    /** @type {HTMLElement} */ (shown.lastElementChild).focus();
  });
  show(recall("sessionStorage", key)?.count ?? 0);
  return [shown, button];
}

/** Even their titles give much away. @param {Approach[]} all @param {(name: string) => void} watch */
function approaches(all, watch) {
  const folds = all.map((each) => approach(each, watch));
  const shown = make("div", { className: "folds", hidden: true }, ...folds);
  const label = all.length > 1 ? `Show ${all.length} approaches` : "Show the approach";
  const button = make("button", { type: "button", id: "approaches" }, label);
  button.addEventListener("click", () => {
    [shown.hidden, button.hidden] = [false, true];
    shown.querySelector("summary")?.focus();
  });
  return [shown, button];
}

/** @param {Approach} approach @param {(name: string) => void} watch */
function approach({ name, title, idea, time, space, verdict, code, colours, ...asked }, watch) {
  const listing = new Listing();
  listing.show(code.trimEnd(), colours);
  const view = make("div", { className: "code-view", tabIndex: 0 }, listing.element);
  view.setAttribute("role", "group");
  view.setAttribute("aria-label", `The code of “${title}”`);
  const costs = [
    ["Time", time],
    ["Space", space],
  ];
  if (verdict !== "passed") costs.push(["Check", `Its answers are right, but it is ${verdict}`]);
  const terms = costs.flatMap(([term, text]) => [make("dt", {}, term), make("dd", {}, text)]);
  return make(
    "details",
    { className: "approach" },
    make("summary", {}, title),
    make("p", {}, idea),
    make("dl", {}, ...terms),
    view,
    make("button", { type: "button", onclick: () => watch(name) }, "Watch it run"),
    make(
      "details",
      {},
      make("summary", {}, `An interviewer asks: ${asked.question}`),
      make("p", {}, asked.answer),
    ),
  );
}

/** @param {string} title @param {Link[]} all */
function links(title, all) {
  return all.length ? [section(title, list(all.map(linked)))] : [];
}

/** @param {Link} link */
export function linked({ text, problem, title, url }) {
  if (problem) return [`${text} `, make("a", { href: `/learn/${problem}` }, title ?? problem)];
  if (!url?.startsWith("https://")) return [text];
  const outside = { href: url, target: "_blank", rel: "noopener noreferrer" };
  return [`${text} `, make("a", outside, `On ${new URL(url).hostname}`)];
}
