// Files in, by button, drop or paste; and files out.

import { byId, isTyping, make } from "./dom.js";
import { Job } from "./job.js";

/** The options of the readers, which an error or a notice may ask for. */
const READING = {
  case: "Part of the file",
  column: "Column",
  sheet: "Sheet",
  symbols: "Symbols",
  skip_lines: "Lines above the grid",
  format: "Format",
  encoding: "Encoding",
};
/** Those of a PDF or a picture of letters. */
const SCAN = { case: READING.case, puzzle: "Puzzle on the page" };
/** What a screenshot that is cut off may ask for. */
const SIZE = {
  rows: "Rows of the whole board",
  cols: "Columns of the whole board",
  cut: "Cut off at",
};
const CUTS = "top bottom left right top,left top,right bottom,left bottom,right".split(" ");

/**
 * Lets the user open files, which `path` reads. `opened` gets what was read, and the files.
 * Returns the job that reads them.
 * @param {string} path
 * @param {(results: any[], files: File[]) => unknown} opened
 */
export function offerOpening(path, opened, { multiple = false } = {}) {
  // An error about the size in a file does not belong beside the screen's own Rows and Columns.
  const job = new Job(make("div", { className: "status" }), { rows: "", cols: "" });
  offerFiles(open, { multiple });
  byId("opener").append(job.status);

  /** @param {File[]} files @param {Record<string, string>} options */
  async function open(files, options = {}) {
    const results = [];
    for (const file of multiple ? files : files.slice(0, 1)) {
      const query = new URLSearchParams({ name: file.name.slice(-200), ...options });
      const result = await job.run("Reading", `${path}?${query}`, file);
      const field = job.error?.field ?? "";
      const again = (/** @type {Record<string, string>} */ chosen) => open(files, chosen);
      const isScan = path === "words/read" && /^image\/|pdf$/.test(file.type);
      const usual = isScan ? SCAN : READING;
      const labels = field in SIZE || "rows" in options || "cols" in options ? SIZE : usual;
      const isAsked = field in labels || Boolean(job.error && Object.keys(options).length);
      const question = job.error?.question;
      if (question) {
        /** @param {Record<string, unknown>} answer */
        const answered = (answer) => again(withAnswer(options, answer));
        job.status.append(choiceButtons(question, answered));
      } else if (isAsked || result?.notices.length) {
        job.status.append(readingOptions(labels, options, isAsked, again));
      }
      if (!result) return job.status.scrollIntoView({ block: "nearest" });
      results.push(result);
    }
    if (results.length) opened(results, files);
  }
  return job;
}

/** Hands over the files that the user picks, drops or pastes.
 * @param {(files: File[]) => unknown} open */
export function offerFiles(open, { multiple = false } = {}) {
  const picker = make("input", { type: "file", hidden: true, multiple });
  const button = make("button", { type: "button", onclick: () => picker.click() }, "Open a file…");
  byId("opener").append(picker, button);
  picker.addEventListener("change", () => {
    open([...(picker.files ?? [])]);
    picker.value = "";
  });
  document.addEventListener("paste", (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    const text = event.clipboardData?.getData("text/plain");
    // A spreadsheet copies its cells as text and as a picture too.
    if (text && isTyping(event) && suits(event.target, text)) return;
    event.preventDefault();
    open(text && !isNameOf(text, files) ? [new File([`${text}\n`], "")] : files);
  });
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  document.addEventListener("drop", (event) => {
    document.body.classList.remove("dragging");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open([...event.dataTransfer.files]);
  });
}

/**
 * A button for each answer to a reader's question.
 * @param {import("./api.js").Question} question
 * @param {(options: Record<string, unknown>) => unknown} answered
 */
export function choiceButtons({ choices }, answered) {
  const buttons = choices.map(({ label, options }) =>
    make("button", { type: "button", onclick: () => answered(options) }, label),
  );
  return make("div", { className: "actions" }, ...buttons);
}

/** @param {Record<string, string>} options @param {Record<string, unknown>} answer */
function withAnswer(options, answer) {
  const all = { ...options };
  for (const [name, value] of Object.entries(answer)) {
    // Symbols add up, since each question is about one of them.
    all[name] = name === "symbols" && all.symbols ? `${all.symbols} ${value}` : String(value);
  }
  return all;
}

/**
 * @param {Record<string, string>} labels
 * @param {Record<string, string>} options
 * @param {boolean} open
 * @param {(options: Record<string, string>) => unknown} again
 */
function readingOptions(labels, options, open, again) {
  const chosen = { ...options };
  const fields = Object.entries(labels).map(([option, label]) => {
    const input = controlFor(option);
    input.value = options[option] ?? "";
    input.addEventListener("input", () => {
      chosen[option] = input.value.trim();
      if (!chosen[option]) delete chosen[option];
    });
    return make("label", { className: "field" }, label, input);
  });
  const button = make("button", { type: "button", onclick: () => again(chosen) }, "Read it again");
  return make("details", { open }, make("summary", {}, "Read it another way"), ...fields, button);
}

/** @param {string} option */
function controlFor(option) {
  if (option in SCAN) return make("input", { type: "number", min: "1" });
  if (option !== "cut") return make("input", option in SIZE ? { type: "number", min: "1" } : {});
  const sides = CUTS.map((value) =>
    make("option", { value }, `The ${value.replace(",", " and ")}`),
  );
  return make("select", {}, make("option", { value: "" }, "As the picture shows"), ...sides);
}

/** A number field would make a number of any text: 0 of a map that begins 0E00.
 * @param {EventTarget | null} field @param {string} text */
function suits(field, text) {
  const takesNumbers = field instanceof HTMLInputElement && field.type === "number";
  return !takesNumbers || /^[-+]?\d*[.,]?\d*$/.test(text.trim());
}

/** A file that is copied may bring its name as text. @param {string} text @param {File[]} files */
function isNameOf(text, files) {
  return files.some((file) => text.includes(file.name));
}

/** @param {{name: string, data: string}} file Its bytes are in base64. */
export function download({ name, data }) {
  saveFile(name, fromBase64(data));
}

/** @param {string} data */
export const fromBase64 = (data) => Uint8Array.from(atob(data), (char) => char.charCodeAt(0));

/** @param {string} name @param {BlobPart} content */
export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Blob} file @returns {Promise<string>} */
export function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
