// The result of Run or Check. Whatever the code returned or printed is only ever added as text.

import { counted, make } from "../lib/dom.js";
import { Plot } from "../lib/plot.js";
import { drawCase } from "../screens/case-drawing.js";
import { linked } from "./reading.js";

/** @typedef {{unit: string, sizes: number[], seconds: number[], power: number, order: string | null}} Growth */
/**
 * As `gridwise check --json` has it, with a drawing in place of `expected` and `got`.
 * @typedef {object} Report
 * @property {"passed" | "wrong" | "error" | "slow"} verdict
 * @property {string} message
 * @property {number} cases
 * @property {number | null} line
 * @property {string | null} code
 * @property {string | null} slip
 * @property {string | null} solution
 * @property {string[]} printed
 * @property {string[]} notes
 * @property {import("./reading.js").Link[]} remarks
 * @property {Report[]} others
 * @property {Growth | null} growth
 * @property {Growth | null} [best] Of our best approach.
 * @property {object} [input] Unless it is too large to watch.
 * @property {any} [drawing]
 */
/**
 * @typedef {object} Actions
 * @property {(line: number) => void} goTo
 * @property {((input: object) => void) | null} watchMine Null if this language cannot be watched.
 * @property {(input: object) => void} watchOurs
 * @property {(input: object) => void} edit
 * @property {string} best The title of our best approach.
 */

const TITLES = { passed: "Passed", wrong: "Wrong", error: "Error", slow: "Too slow" };

/** @param {Report} report @param {Actions} actions */
export function checkResult(report, actions) {
  const message =
    report.verdict === "passed"
      ? `All ${counted(report.cases, "case")} are right.`
      : report.message;
  const title = report.drawing ? "The smallest input on which it fails" : "";
  return {
    summary: `${TITLES[report.verdict]}. ${message}`,
    parts: [
      banner(report.verdict, TITLES[report.verdict], message),
      ...details(report, actions, title),
    ],
  };
}

/** @param {Report[]} reports One for each example, or for the user's input. @param {Actions} actions */
export function runResult(reports, actions) {
  const failed = reports.find(({ verdict }) => verdict !== "passed");
  const right = reports.filter(({ verdict }) => verdict === "passed").length;
  const { verdict, message } = failed ?? reports[0];
  const title = failed ? TITLES[verdict] : "Right so far";
  const count = `${right} of ${reports.length} examples ${right === 1 ? "is" : "are"} right.`;
  const told = `${reports.length > 1 ? count : message}${failed ? "" : " Check tries many more."}`;
  const folds = reports.map((report, index) => {
    const parts = details(report, actions, "");
    const why = report.verdict === "passed" ? [] : [make("p", {}, report.message)];
    const isOpen = report === (failed ?? reports[0]);
    return reports.length > 1
      ? [fold(`Example ${index + 1}`, report, [...why, ...parts], isOpen)]
      : parts;
  });
  return { summary: `${title}. ${told}`, parts: [banner(verdict, title, told), ...folds.flat()] };
}

/** @param {string} verdict @param {string} title @param {string} message */
function banner(verdict, title, message) {
  return make(
    "div",
    { className: `outcome is-${verdict}` },
    make("h2", {}, title),
    make("p", {}, message),
  );
}

/** @param {string} title @param {Report} report @param {Node[]} parts @param {boolean} open */
function fold(title, { verdict }, parts, open) {
  const isRight = verdict === "passed";
  const mark = make(
    "span",
    { className: `badge ${isRight ? "passed" : "failed"}` },
    isRight ? "Right" : TITLES[verdict],
  );
  return make(
    "details",
    { open },
    make("summary", {}, make("span", {}, title, " ", mark)),
    ...parts,
  );
}

/** @param {string} title @param {Node[]} parts */
const part = (title, ...parts) =>
  make("div", { className: "part" }, make("h3", {}, title), ...parts);

/** @param {Report} report @param {Actions} actions @param {string} inputTitle @returns {Node[]} */
function details(report, actions, inputTitle) {
  const { line, slip, drawing, input, printed, growth, remarks, others } = report;
  const parts = [];
  if (others.length) parts.push(make("p", { className: "note" }, `This is of ${report.solution}.`));
  if (line) {
    const button = make("button", { type: "button", className: "quiet" }, `Line ${line}`);
    button.addEventListener("click", () => actions.goTo(line));
    parts.push(make("p", { className: "place" }, button, make("code", {}, report.code ?? "")));
  }
  if (slip) {
    const title = report.verdict === "slow" ? "Advice: " : "Likely mistake: ";
    parts.push(make("p", { className: "slip" }, make("strong", {}, title), slip));
  }
  if (drawing) parts.push(inputTitle ? part(inputTitle, drawCase(drawing)) : drawCase(drawing));
  if (drawing && input) parts.push(...inputButtons(input, actions));
  else if (drawing) parts.push(make("p", { className: "note" }, "It is too large to watch."));
  if (printed.length) {
    parts.push(
      part("It printed", make("pre", { className: "output", tabIndex: 0 }, printed.join("\n"))),
    );
  }
  if (growth) parts.push(plot(growth, report.best, actions.best));
  if (remarks.length) {
    const items = remarks.map((remark) => make("li", {}, ...linked(remark)));
    parts.push(part("An interviewer would say", make("ul", {}, ...items)));
  }
  parts.push(...report.notes.map((note) => make("p", { className: "note" }, note)));
  for (const other of others) {
    const told = [make("p", {}, other.message), ...details(other, actions, inputTitle)];
    parts.push(fold(other.solution ?? "", other, told, false));
  }
  return parts;
}

/** @param {object} input @param {Actions} actions */
function inputButtons(input, { watchMine, watchOurs, edit }) {
  /** @param {string} label @param {(input: object) => void} action */
  const button = (label, action, className = "") =>
    make("button", { type: "button", className, onclick: () => action(input) }, label);
  const buttons = [button("Watch ours", watchOurs), button("Edit this input", edit)];
  if (watchMine) buttons.unshift(button("Watch my code", watchMine, "primary"));
  const why = watchMine ? "" : "Your own code can be watched if it is in Python.";
  return [make("div", { className: "actions" }, ...buttons), make("p", { className: "note" }, why)];
}

/** @param {Growth} growth @param {Growth | null | undefined} best @param {string} bestTitle */
function plot(growth, best, bestTitle) {
  /** @param {string} name @param {Growth} times @returns {import("../lib/plot.js").Series} */
  const series = (name, { sizes, seconds }) => ({
    name,
    points: sizes.map((size, index) => [size, 1000 * seconds[index]]),
  });
  /** @param {Growth} times */
  const power = ({ power, order }) => `${power.toFixed(1)}${order ? `, like ${order}` : ""}`;
  const holder = make("div", { className: "part" });
  new Plot(holder).show({
    title: "Time against size",
    x: { label: growth.unit, log: true },
    y: { label: "ms of CPU time", log: true },
    series: [
      series("Yours", growth),
      ...(best ? [series(`Ours, in Python: ${bestTitle}`, best)] : []),
    ],
  });
  const ours = best
    ? ` Ours has the power ${power(best)}. Compare the slopes, not the heights.`
    : "";
  const told = `Your time grows as the size to the power ${power(growth)}.${ours}`;
  holder.append(make("p", { className: "note" }, told));
  return holder;
}
