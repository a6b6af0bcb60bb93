// The Worksheets screen: a list and its options, a preview, and downloads.

import { whenRunning } from "../lib/api.js";
import { byId, counted, debounced, find, make, onClick, setText, showMode } from "../lib/dom.js";
import { Draft } from "../lib/draft.js";
import { download, inBase64, offerOpening } from "../lib/files.js";
import { fill, pick, values } from "../lib/form.js";
import { Job } from "../lib/job.js";
import { Attachments } from "./attachments.js";
import { ListTable, UNANSWERED } from "./list-table.js";

/** @typedef {{name: string, words: string[], clues: Record<string, string>}} WordList */
/**
 * It has no `lists` if the reader has a question about its `text`.
 * @typedef {object} OpenedFile
 * @property {string} name
 * @property {{text: string, is_table: boolean} | null} text
 * @property {WordList[]} lists
 * @property {object[]} saved
 */

const DIRECTIONS = [
  "right",
  "down",
  "down-right",
  "up-right",
  "left",
  "up",
  "up-left",
  "down-left",
];

/** A change to one of these asks for new puzzles, in place of saved ones. */
const SHAPING = [
  ..."words difficulty shape rows cols message seed winding overlap".split(" "),
  ..."accents filler avoid mask lowercase language".split(" "),
  ...DIRECTIONS,
];

const form = find("sheet", HTMLFormElement);
const page = find("page", HTMLImageElement);
const previewing = new Job(byId("status"));
const downloading = new Job(byId("download-status"), { words: "" });
const previewSoon = debounced(preview, 250);
const attachments = new Attachments(form, edited);
const table = new ListTable(form, () => {
  attachments.detach("saved");
  edited();
});
/** What the user has said of the columns holds only while the list begins so. */
let firstLine = "";
const draft = new Draft("worksheets", {
  read: () => ({ ...values(form), ...attachments.keys }),
  write(stored) {
    // A stored `clues: false` says that every column holds words.
    const column = stored.column || (stored.clues === false ? "all" : "");
    fill(form, { ...UNANSWERED, ...stored, column });
    attachments.show(stored);
    edited();
  },
  describe: ({ title, words }) => (title ? `${title}: ${words}` : words),
});

/** How the words are made into a grid. */
function puzzleOptions() {
  const all = values(form);
  const directions = DIRECTIONS.filter((name) => all[name]);
  return {
    ...pick(all, "rows cols seed message overlap filler accents winding"),
    ...(all.winding ? {} : directions.length ? { directions } : pick(all, "difficulty")),
    case: all.lowercase ? "lower" : null,
    shape: all.shape || null,
    language: all.language || null,
    avoid: all.avoid.trim() || null,
  };
}

/** What a preview, a sheet and a book all take. Saved puzzles have their grids already. */
async function sharedFields() {
  const all = values(form);
  const { saved, mask, font } = await attachments.contents();
  return {
    ...pick(all, "words title instructions grid_lines large_print"),
    ...table.options,
    ...(saved ? {} : { ...puzzleOptions(), mask }),
    listing: all.listing || null,
    saved,
    font,
  };
}

function edited() {
  const all = values(form);
  draft.save();
  showMode(all.product);
  byId("directions").toggleAttribute("disabled", all.winding);
  byId("difficulty").toggleAttribute("disabled", !("difficulty" in puzzleOptions()));
  byId("no-filler").toggleAttribute("disabled", !all.winding);
  firstLine = all.words.split("\n", 1)[0];
  previewSoon();
}

async function preview() {
  if (!(await table.show())) return;
  if (table.isAsking) {
    previewing.clear();
    page.classList.add("stale");
    return setText("about", "Answer the question under the words to see the page.");
  }
  const all = values(form);
  const isBook = all.product === "book";
  const own = isBook
    ? { trim: all.trim, page: Math.max(all.page - 1, 0) }
    : pick(all, "paper answers");
  const shared = await sharedFields();
  const shown = await previewing.run("Drawing the page", "worksheets/preview", {
    ...shared,
    ...own,
  });
  if (shown === undefined) return;
  page.classList.toggle("stale", !shown);
  if (!shown)
    return setText("about", page.hidden ? "" : "This is the last page that could be made.");
  URL.revokeObjectURL(page.src);
  page.src = URL.createObjectURL(new Blob([shown.svg], { type: "image/svg+xml" }));
  page.hidden = false;
  const clues = shown.clues ? ` and ${counted(shown.clues, "clue")}` : "";
  const grid = `${shown.size.join(" × ")}${shared.saved ? ", as it was saved" : ""}`;
  const about = `${counted(shown.words, "word")}${clues} in a grid of ${grid}.`;
  page.alt = `The page: ${about}`;
  setText("about", isBook ? `${about} The book has ${counted(shown.lists, "puzzle")}.` : about);
  form.querySelector("[name=page]")?.setAttribute("max", shown.lists);
}

/** @param {string} kind A file's ending, "set" or "book". */
function fileOptions(kind) {
  const all = values(form);
  if (kind === "book") {
    const solutions = all.solutions === "" ? null : Number(all.solutions);
    return { ...pick(all, "trim subtitle author copyright contents"), solutions };
  }
  const { paper, copies, answer_pages } = all;
  if (kind === "set") return { paper, kind: "pdf", answers: answer_pages, copies };
  if (kind === "pdf") return { paper, kind, answers: answer_pages };
  if (["txt", "csv"].includes(kind))
    return { kind, ...(all.answers ? { listing: null } : { answers: false }) };
  return { paper, kind, ...(["png", "svg"].includes(kind) ? pick(all, "answers grid_only") : {}) };
}

/** @param {string} kind */
async function save(kind) {
  if (table.isAsking) return table.focusQuestion();
  const path = kind === "book" ? "worksheets/book" : "worksheets/file";
  const body = { ...(await sharedFields()), ...fileOptions(kind) };
  const file = await downloading.run("Making the file", path, body);
  if (!file) return;
  download(file);
  downloading.status.prepend(
    make("p", { className: "note", role: "status" }, `Downloaded ${file.name}.`),
  );
}

/** Lists as they would be typed, or pasted from a spreadsheet. @param {WordList[]} lists */
function asText(lists) {
  const hasClues = lists.some(({ clues }) => Object.keys(clues).length);
  /** @param {WordList} list */
  const lines = ({ words, clues }) =>
    words.map((word) => (Object.hasOwn(clues, word) ? `${word}\t${clues[word]}` : word));
  if (lists.length === 1) return lines(lists[0]).join("\n");
  if (!hasClues)
    return lists.map((list) => [`# ${list.name}`, ...list.words].join("\n")).join("\n\n");
  const rows = lists.flatMap((list) => lines(list).map((line) => `${list.name}\t${line}`));
  return ["Theme\tWord\tClue", ...rows].join("\n");
}

/**
 * One file keeps its own columns, for the table to show. Several become one text.
 * @param {OpenedFile[]} files @param {WordList[]} lists
 */
function asFields(files, lists) {
  const [{ text }] = files;
  if (text && files.length === 1) return { words: text.text, format: text.is_table ? "csv" : "" };
  if (lists.length > 1) return { words: asText(lists) };
  const hasClues = Object.keys(lists[0].clues).length > 0;
  return { words: asText(lists), header: "false", format: hasClues ? "" : "lines" };
}

/** @param {OpenedFile[]} files */
async function opened(files) {
  const lists = files.flatMap((file) => file.lists);
  const puzzles = files.flatMap((file) => file.saved);
  const isMixed = puzzles.length > 0 && puzzles.length < lists.length;
  byId("mixed-files").hidden = !isMixed;
  const unclear = files.length > 1 ? files.find((file) => !file.lists.length) : undefined;
  byId("unclear-file").hidden = !unclear;
  setText("unclear-name", unclear?.name ?? "");
  if (isMixed || unclear) return;
  const book = JSON.stringify({ format: "gridwise-book", version: 1, puzzles });
  const data = puzzles.length ? await inBase64(new Blob([book])) : null;
  const title = lists[0]?.name || (data ? "" : files[0].name || undefined);
  const more = lists.length > 1 ? { product: "book" } : { title };
  fill(form, { ...UNANSWERED, ...asFields(files, lists), ...more });
  if (data) return attachments.attach("saved", { name: "the saved grids", data });
  attachments.detach("saved");
  edited();
}

offerOpening("worksheets/read", opened, { multiple: true });
for (const button of form.querySelectorAll("button")) {
  const { kind } = button.dataset;
  if (kind) button.addEventListener("click", () => save(kind));
}
onClick("shuffle", () => {
  fill(form, { seed: Math.floor(Math.random() * 1e6) });
  attachments.detach("saved");
  edited();
});
form.addEventListener("input", ({ target }) => {
  // Words that do not fit are the fault of whatever was changed when they last did.
  const name = target instanceof Element ? target.getAttribute("name") : null;
  if (name && (name === "words" || !previewing.error)) previewing.fields = { words: name };
  const { winding, filler } = values(form);
  if (!winding && filler === "none") fill(form, { filler: "words" });
  if (!name) return; // The table's own controls report for themselves.
  if (name === "words" && values(form).words.split("\n", 1)[0] !== firstLine) {
    fill(form, UNANSWERED);
  }
  if (SHAPING.includes(name)) attachments.detach("saved");
  edited();
});
draft.open({ paper: /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4" });
attachments.tidy(draft.shelf);
whenRunning(previewSoon);
