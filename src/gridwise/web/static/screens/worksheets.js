// The Worksheets screen: a list and its options, the PDF that they make, and other downloads.

import { whenRunning } from "../lib/api.js";
import { byId, counted, debounced, find, make, onClick, setText, showMode } from "../lib/dom.js";
import { Draft } from "../lib/draft.js";
import { download, fromBase64, inBase64, offerOpening } from "../lib/files.js";
import { fill, values } from "../lib/form.js";
import { Job } from "../lib/job.js";
import { Attachments } from "./attachments.js";
import { ListTable, UNANSWERED } from "./list-table.js";
import { asFields } from "./opened-lists.js";
import { COVER, Pager } from "./pager.js";
import { fileRequest, puzzleOptions, SHAPING } from "./sheet-requests.js";

/**
 * @typedef {object} Pdf
 * @property {string} source What it is made from.
 * @property {boolean} [isSaved] Whether it holds saved puzzles.
 * @property {Promise<any>} [making]
 * @property {any} [made] The server's answer, or null if it was refused or cancelled.
 */

const form = find("sheet", HTMLFormElement);
/** For the fields that a stored draft lacks. */
const DEFAULTS = values(form);
const previewing = new Job(byId("status"));
const downloading = new Job(byId("download-status"), { words: "" });
const previewSoon = debounced(preview, 250);
const pager = new Pager(describe);
const attachments = new Attachments(form, edited);
const table = new ListTable(form, () => {
  attachments.detach("saved");
  edited();
});
/** What the user has said of the columns holds only while the list begins so. */
let firstLine = "";
/** That of the form as it stands, which is both shown and downloaded. @type {Pdf} */
let pdf = { source: "" };
const draft = new Draft("worksheets", {
  read: () => ({ ...values(form), ...attachments.keys }),
  write(stored) {
    // A stored `clues: false` says that every column holds words.
    const column = stored.column || (stored.clues === false ? "all" : "");
    fill(form, { ...DEFAULTS, ...stored, column });
    attachments.show(stored);
    previewing.fields = {};
    edited();
  },
  describe: ({ title, words }) => (title ? `${title}: ${words}` : words),
});

/** @returns {Promise<import("../lib/form.js").Values>} */
async function allValues() {
  const files = await attachments.contents();
  return { ...values(form), ...files, reading: table.options };
}

function edited() {
  const all = values(form);
  draft.save();
  showMode(all.product);
  /** @param {string} selector @param {boolean} isDisabled */
  const disable = (selector, isDisabled) => {
    for (const each of form.querySelectorAll(selector))
      each.toggleAttribute("disabled", isDisabled);
  };
  disable("#directions", all.winding);
  disable("#difficulty", !("difficulty" in puzzleOptions(all)));
  disable("#no-filler", !all.winding);
  disable("[data-kind=cover], [name^=cover_], [name=back_text]", !all.cover);
  disable("[data-kind=png], [data-kind=svg]", all.class_set);
  attachments.contents().then(({ mask }) => disable("[name=shape]", Boolean(mask)));
  setText("pdf-label", all.class_set ? "Download class set" : "Download PDF");
  firstLine = all.words.split("\n", 1)[0];
  byId("mixed-files").hidden = byId("unclear-file").hidden = true;
  downloading.clear();

  const request = fileRequest({ ...all, reading: table.options }, "pdf");
  const source = JSON.stringify([request, attachments.keys]);
  if (source !== pdf.source) {
    pdf = { source };
    pager.fade();
    setText("about", "Updating…");
  }
  previewSoon();
}

/** @param {Pdf} wanted */
async function makePdf(wanted) {
  await table.show();
  const all = await allValues();
  if (wanted !== pdf) return null;
  wanted.isSaved = Boolean(all.saved);
  if (!table.isAsking) return previewing.run("Making the pages", ...fileRequest(all, "pdf"));
  previewing.clear();
  return null;
}

/** Waits for the PDF, and for a later one if the form is changed meanwhile. @returns {Promise<any>} */
async function currentPdf() {
  const wanted = pdf;
  wanted.making ??= makePdf(wanted);
  wanted.made = await wanted.making;
  if (!wanted.made) wanted.making = undefined;
  return wanted === pdf ? wanted.made : currentPdf();
}

async function preview() {
  const wanted = pdf;
  const made = await currentPdf();
  if (wanted !== pdf) return;
  if (!made) {
    pager.hide();
    return setText("about", whyNoPage());
  }
  const { page } = values(form);
  if (page >= 1 && made.first_puzzle_page) {
    pager.number = made.first_puzzle_page + Math.min(Math.floor(page), made.grids.length) - 1;
  }
  await pager.show({ ...made, pdf: new Blob([fromBase64(made.data)]) });
}

function whyNoPage() {
  if (table.isAsking) return "Answer the question under the words to see the page.";
  const isMarked = form.querySelector("[aria-invalid]");
  return isMarked ? "Correct the marked field to see the page." : "There is no page to show.";
}

/** Says what the page in view holds, and for a book how large it is. */
function describe() {
  const { grids, pages, first_puzzle_page, cover_size, spine, seed } = pdf.made;
  const all = values(form);
  const index = first_puzzle_page ? pager.number - first_puzzle_page : 0;
  const sentences = [];
  if (grids[index]) {
    const { words, clues, rows, cols } = grids[index];
    const listed = counted(words, "word") + (clues ? ` and ${counted(clues, "clue")}` : "");
    const saved = pdf.isSaved ? ", as it was saved" : "";
    sentences.push(`${listed} in a grid of ${rows} × ${cols}${saved}.`);
  }
  if (first_puzzle_page) {
    fill(form, { page: grids[index] ? index + 1 : null });
    const [width, height, thickness] = [...cover_size, spine].map((inches) => inches.toFixed(3));
    sentences.push(
      `The book has ${counted(grids.length, "puzzle")} on ${pages} pages.`,
      `Its cover is ${width} × ${height} in with the bleed, and its spine ${thickness}\u00a0in.`,
    );
  } else if (grids.length > 1) sentences.push(`The set has ${grids.length} puzzles.`);
  if (all.seed === null && !pdf.isSaved) sentences.push(`The puzzle number is ${seed}.`);
  setText("about", sentences.join(" "));
}

/** @param {string} kind A file's ending, "book" or "cover". */
async function fileOf(kind) {
  const made = await currentPdf();
  if (made) previewSoon(); // its preview may have been cancelled
  if (table.isAsking) return table.focusQuestion();
  if (kind === "pdf" || kind === "book") return made;
  if (kind === "cover") return made?.cover;
  const all = await allValues();
  const request = fileRequest({ ...all, seed: made?.seed ?? all.seed }, kind);
  const file = await downloading.run("Making the file", ...request);
  const isSaidAlready = downloading.error?.message === (previewing.error?.message ?? "");
  if (isSaidAlready) downloading.clear();
  return file;
}

/** @param {string} kind */
async function save(kind) {
  downloading.clear();
  const file = await fileOf(kind);
  if (!file) return;
  download(file);
  downloading.status.prepend(
    make("p", { className: "note", role: "status" }, `Downloaded ${file.name}.`),
  );
}

/** @param {import("./opened-lists.js").OpenedFile[]} files */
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
  fill(form, { ...UNANSWERED, ...asFields(files, lists), ...more, page: 1 });
  pager.number = 1;
  previewing.fields = {};
  if (data) fill(form, { class_set: false });
  if (data) return attachments.attach("saved", { name: "the saved grids", data });
  attachments.detach("saved");
  edited();
}

const opening = offerOpening("worksheets/read", opened, { multiple: true });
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
  const name = target instanceof Element ? target.getAttribute("name") : null;
  if (!name) return; // The table and the pager look after their own controls.
  // Words that do not fit are the fault of whatever was changed when they last did.
  if (name === "words" || !previewing.error) previewing.fields = { words: name, trim: name };
  const { winding, filler, words, page } = values(form);
  if (!winding && filler === "none") fill(form, { filler: "words" });
  if (name === "words" && words.split("\n", 1)[0] !== firstLine) fill(form, UNANSWERED);
  if (name === "words" && opening.error) opening.clear();
  if (name === "copies") fill(form, { class_set: true });
  if (name === "page" && page === null) return;
  if (name === "product") {
    pager.number = 1;
    fill(form, { page: 1 });
  } else if (byId("cover-options").querySelector(`[name=${name}]`)) {
    pager.number = COVER;
    fill(form, { page: null });
  }
  if (SHAPING.includes(name)) attachments.detach("saved");
  edited();
});
draft.open({ paper: /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4" });
attachments.tidy(draft.shelf);
whenRunning(previewSoon);
