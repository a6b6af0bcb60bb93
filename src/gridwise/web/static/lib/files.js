// Files in, by button, drop or paste; and files out.

import { byId, isTyping, make } from "./dom.js";
import { Job } from "./job.js";

/** The options of the readers, for which an error may ask. @type {Record<string, string>} */
const QUESTIONS = {
  case: "Which one, by number",
  column: "Column",
  encoding: "Encoding",
  format: "Format",
  sheet: "Sheet",
  symbols: "Symbols",
};

/**
 * Lets the user open files, which `path` reads. `opened` gets what was read, and the files.
 * @param {string} path
 * @param {(results: any[], files: File[]) => unknown} opened
 */
export function offerOpening(path, opened, { multiple = false } = {}) {
  const picker = make("input", { type: "file", hidden: true, multiple });
  const button = make("button", { type: "button", onclick: () => picker.click() }, "Open a file…");
  const job = new Job(make("div", { className: "status" }));
  byId("opener").append(picker, button, job.status);

  /** @param {File[]} files @param {Record<string, string>} options */
  async function open(files, options = {}) {
    const results = [];
    for (const file of multiple ? files : files.slice(0, 1)) {
      const query = new URLSearchParams({ name: file.name.slice(-200), ...options });
      const result = await job.run("Reading", `${path}?${query}`, file);
      if (!result) {
        const asked = job.refusal?.field ?? "";
        if (asked in QUESTIONS)
          ask(asked, (answer) => open(files, { ...options, [asked]: answer }));
        job.status.scrollIntoView({ block: "nearest" });
        return;
      }
      results.push(result);
    }
    if (results.length) opened(results, files);
  }

  /** @param {string} option @param {(answer: string) => unknown} answered */
  function ask(option, answered) {
    const input = make("input", { onkeydown: ({ key }) => key === "Enter" && again.click() });
    const again = make(
      "button",
      { type: "button", onclick: () => answered(input.value) },
      "Try again",
    );
    job.status.append(make("label", { className: "field" }, QUESTIONS[option], input), again);
  }

  picker.addEventListener("change", () => {
    open([...(picker.files ?? [])]);
    picker.value = "";
  });
  document.addEventListener("paste", (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    const text = event.clipboardData?.getData("text/plain");
    // A spreadsheet copies its cells as text and as a picture too.
    if (text && isTyping(event)) return;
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

/** A file that is copied may bring its name as text. @param {string} text @param {File[]} files */
function isNameOf(text, files) {
  return files.some((file) => text.includes(file.name));
}

/** @param {{name: string, data: string}} file Its bytes are in base64. */
export function download({ name, data }) {
  const bytes = Uint8Array.from(atob(data), (char) => char.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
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
