// A problem's page: read it, write a solution, run it and watch it.

import { call, whenRunning } from "../lib/api.js";
import { byId, find, onClick, setText } from "../lib/dom.js";
import { saveFile } from "../lib/files.js";
import { fill, values } from "../lib/form.js";
import { Job } from "../lib/job.js";
import { badge } from "../practice/badge.js";
import { Editor } from "../practice/editor.js";
import { reading } from "../practice/reading.js";
import { Saver } from "../practice/saver.js";
import { browserStore, fileStore, keep, recall } from "../practice/stores.js";
import { checkResult, runResult } from "../practice/verdict.js";
import { bringIntoView, fromAddress, toAddress, Views } from "../practice/views.js";
import { InputEditor } from "./input-editor.js";
import { Watch } from "./watch.js";

/** @typedef {import("../practice/reading.js").Problem} Problem */

/** The method that is the user's own code. No approach's name has a space. */
const MINE = "my code";
const problem = await load();
const { name, approaches, languages, lessons } = problem;
const best = approaches[approaches.length - 1];
const canRun = !problem.is_classroom;
const languageMenu = find("language", HTMLSelectElement);
const methodMenu = find("method", HTMLSelectElement);
const job = new Job(byId("status"));
const editor = new Editor(byId("editor"), edited);
const saver = new Saver(editor, followed);
const views = new Views(() => views.current === "watch" && watchAgain());
const watch = new Watch(byId("player"), name, approaches);
const inputs = new InputEditor(byId("input"), name, (input) => {
  if (views.current === "watch") watch.follow(input);
});
let language = languages[0];
/** The code that the result on show is about. */
let judged = "";

/** Tries again whenever the server comes back. @returns {Promise<Problem>} */
function load() {
  const loading = new Job(byId("loading"));
  const path = `problems/${location.pathname.split("/").pop()}`;
  return new Promise((resolve) => {
    whenRunning(() => call("GET", path).then(resolve, (error) => loading.showError(error)));
  });
}

// Writing

/** @param {string | null} wanted */
async function openLanguage(wanted) {
  const chosen = languages.find((each) => each.name === wanted) ?? languages[0];
  const { name: own, template } = chosen;
  const store = canRun ? fileStore(name, own) : browserStore(name, own, template);
  languageMenu.value = own;
  job.clear();
  byId("result").hidden = true;
  await saver.open({ problem: name, language: own, template, store });
  language = chosen;
  showUndo();
}

function edited() {
  saver.edited();
  showUndo();
  byId("outdated").hidden = editor.text === judged;
}

/**
 * The code was changed in another editor. Unasked, the page has only the file run, and not its own
 * text: while gridwise was stopped, that may have come from another program on its port.
 */
function followed() {
  if (canRun && byId("missing").hidden) check({ text: null });
  if (views.current === "watch" && methods[0] === MINE) play(methods, { text: null });
}

function showUndo() {
  find("undo-code", HTMLButtonElement).disabled = !editor.history.past.length;
  find("redo-code", HTMLButtonElement).disabled = !editor.history.future.length;
}

async function showSolved() {
  const progress = await call("GET", "solutions").catch(() => null);
  const solved = languages.filter((each) => progress?.solved[name]?.includes(each.name));
  byId("solved").replaceChildren(...solved.map(({ title }) => badge(title, true)));
}

// Running

const canWatchMine = () => canRun && language.name === "python";
const usesOwnInput = () => values(byId("run-on"))["run-on"] === "own";

/** @param {boolean} own */
function useOwnInput(own) {
  fill(byId("run-on"), { "run-on": own ? "own" : "examples" });
  byId("input-to-run").hidden = !own;
  toAddress("run", own ? "own" : null);
}

/** @returns {import("../practice/verdict.js").Actions} */
function actions() {
  /** @param {string} method */
  const watchOn = (method) => async (/** @type {object} */ input) => {
    watch.clear();
    await inputs.set(input);
    openWatch([method]);
  };
  return {
    best: best.title,
    goTo: (line) => editor.goTo(line),
    watchMine: canWatchMine() ? watchOn(MINE) : null,
    watchOurs: watchOn(best.name),
    edit(input) {
      inputs.set(input);
      useOwnInput(true);
      byId("run").focus({ preventScroll: true });
      bringIntoView(byId("input-to-run"));
    },
  };
}

/** Gives nothing if it was refused or cancelled.
 * @param {string} doing @param {string} route @param {object} [more] */
async function send(doing, route, more) {
  await saver.sync();
  const text = editor.text;
  byId("result").classList.add("waiting");
  setText("announcement", "");
  const answer = await job.run(doing, `solutions/${name}/${language.name}/${route}`, {
    text,
    ...more,
  });
  if (answer !== undefined) byId("result").classList.remove("waiting");
  if (answer) judged = text;
  else if (answer === null) byId("result").hidden = true;
  return answer;
}

/** @param {{summary: string, parts: Node[]}} result @param {number | null} line */
function showResult({ summary, parts }, line) {
  const isCurrent = editor.text === judged;
  byId("reports").replaceChildren(...parts);
  byId("result").hidden = false;
  byId("outdated").hidden = isCurrent;
  setText("announcement", summary);
  editor.markError(isCurrent ? line : null);
  // The page must not move under someone who has gone on typing.
  if (isCurrent) bringIntoView(byId("result"));
}

async function run() {
  const input = usesOwnInput() ? await inputs.read() : null;
  if (usesOwnInput() && !input) return;
  /** @type {{reports: import("../practice/verdict.js").Report[]} | null} */
  const answer = await send("Running", "run", { input });
  const line = answer?.reports.find((report) => report.line)?.line ?? null;
  if (answer) showResult(runResult(answer.reports, actions()), line);
}

/** @param {object} [more] */
async function check(more) {
  const report = await send("Checking", "check", more);
  if (!report) return;
  showResult(checkResult(report, actions()), report.line);
  if (report.passed) showSolved();
}

// Watching

/** The one chosen last, and any beside it. @type {string[]} */
let methods = [];

/** @param {string[]} chosen */
function openWatch(chosen) {
  views.show("watch");
  play(chosen);
  byId("player-card").focus({ preventScroll: true });
  bringIntoView(byId("player-card"));
}

/** What was chosen before; or else the user's code if there is any, or the problem's lesson. */
function watchAgain() {
  const isKnown = methods[0] === MINE ? canWatchMine() : methods.length;
  const hasCode = canWatchMine() && editor.text !== language.template;
  play(isKnown ? methods : hasCode ? [MINE] : (Object.values(lessons)[0] ?? [best.name]));
}

/** @param {string[]} chosen @param {{text: string | null}} code */
async function play(chosen, code = { text: editor.text }) {
  methods = chosen;
  const [method, beside] = chosen;
  const options = approaches.map((each) => new Option(each.title, each.name));
  methodMenu.replaceChildren(...(canWatchMine() ? [new Option("My code", MINE)] : []), ...options);
  methodMenu.value = method;
  toAddress("method", chosen.length > 1 ? fromAddress("method") : method);
  watch.clear();
  const input = await inputs.read();
  if (methods !== chosen) return;
  if (method !== MINE) watch.ours(method, input, beside);
  else watch.yours(`solutions/${name}/python/trace`, code, input);
  if (!input) watch.follow(null);
}

/** From an approach's name, or a lesson's. @param {string} linked */
function linkedMethods(linked) {
  if (linked === MINE || approaches.some((each) => each.name === linked)) return [linked];
  return Object.hasOwn(lessons, linked) ? lessons[linked] : [];
}

// The page

byId("reading").append(...reading(problem, (method) => openWatch([method])));
languageMenu.append(...languages.map((each) => new Option(each.title, each.name)));
for (const each of document.querySelectorAll("[data-runs]"))
  each.toggleAttribute("hidden", !canRun);
byId("in-class").hidden = canRun;
useOwnInput(canRun && fromAddress("run") === "own");
byId("bench").hidden = false;

languageMenu.addEventListener("change", () => {
  keep("localStorage", "gridwise-language", { name: languageMenu.value });
  toAddress("language", languageMenu.value);
  openLanguage(languageMenu.value);
});
methodMenu.addEventListener("change", () => play([methodMenu.value]));
byId("run-on").addEventListener("change", () => {
  useOwnInput(usesOwnInput());
  if (usesOwnInput()) byId("input-to-run").scrollIntoView({ block: "nearest" });
});
onClick("undo-code", () => editor.undo());
onClick("redo-code", () => editor.redo());
onClick("restart", () => saver.startAgain());
onClick("download", () => saveFile(language.file, editor.text));
onClick("run", run);
onClick("check", check);
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || views.current !== "write") return;
  if (event.key === "s") saver.sync();
  else if (event.key === "Enter" && canRun) (event.shiftKey ? check : run)();
  else return;
  event.preventDefault();
});

if (canRun) whenRunning(showSolved);
await openLanguage(fromAddress("language") ?? recall("localStorage", "gridwise-language")?.name);
methods = linkedMethods(fromAddress("method") ?? "");
if (views.current === "watch") watchAgain();
