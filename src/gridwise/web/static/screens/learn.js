// The list of problems, with what the user has solved.

import { call, whenRunning } from "../lib/api.js";
import { byId, find, make } from "../lib/dom.js";
import { Job } from "../lib/job.js";
import { badge } from "../practice/badge.js";
import { isInBrowser } from "../practice/stores.js";

/** @typedef {{name: string, title: string, teaches: string, number: number | null, topics: string[]}} Problem */
/** By problem, the names of some languages. @typedef {Record<string, string[]>} Languages */
/** @typedef {{solved: Languages, started: Languages}} Progress */

const job = new Job(byId("status"));

async function show() {
  /** @type {{problems: Problem[], languages: Record<string, string>, is_classroom: boolean}} */
  const { problems, languages, is_classroom } = await call("GET", "problems");
  const lesson = location.hash.slice(1);
  const linked = problems.find(({ name, topics }) => [name, ...topics].includes(lesson));
  if (linked) return location.replace(`/learn/${linked.name}?view=watch&method=${lesson}`);
  /** @type {Progress} */
  const progress = { solved: {}, started: {} };
  if (is_classroom) {
    for (const { name } of problems) {
      progress.started[name] = Object.keys(languages).filter((each) => isInBrowser(name, each));
    }
  } else Object.assign(progress, await call("GET", "solutions").catch(job.showError.bind(job)));
  byId("problems").replaceChildren(...problems.map((each) => entry(each, progress, languages)));
  const solved = Object.keys(progress.solved).length;
  byId("progress").hidden = is_classroom;
  byId("count").textContent = `${solved} of ${problems.length} solved`;
  find("share", HTMLProgressElement).value = solved / problems.length;
}

/** @param {Problem} problem @param {Progress} progress @param {Record<string, string>} titles */
function entry({ name, title, teaches, number }, progress, titles) {
  const solved = progress.solved[name] ?? [];
  const begun = (progress.started[name] ?? []).filter((each) => !solved.includes(each));
  const badges = [
    ...solved.map((each) => badge(titles[each], true)),
    ...begun.map((each) => badge(titles[each], false)),
  ];
  const link = make(
    "a",
    { href: `/learn/${name}`, className: solved.length ? "solved" : "" },
    make("strong", {}, title),
    make("span", { className: "note" }, number ? `${teaches} · no. ${number}` : teaches),
    make("span", { className: "badges" }, ...badges),
  );
  return make("li", {}, link);
}

const refresh = () => show().catch((error) => job.showError(error));
whenRunning(refresh);
addEventListener("hashchange", () => location.hash === "#main" || refresh());
// Back may bring the page from the browser's memory, as it was before a problem was solved.
addEventListener("pageshow", (event) => event.persisted && refresh());
