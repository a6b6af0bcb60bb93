// The files that a form holds as values: a font, and a picture of a shape.

import { make } from "../lib/dom.js";
import { inBase64 } from "../lib/files.js";
import { loadDraft, saveDraft } from "../lib/form.js";

/**
 * Returns each file field's bytes in base64, by its name, and keeps that up to date.
 * @param {HTMLFormElement} form @param {() => void} changed
 */
export function keepAttachments(form, changed) {
  /** @type {Record<string, string | null>} */
  const attached = {};
  for (const input of form.querySelectorAll("input")) {
    if (input.type !== "file" || !input.name) continue;
    const key = `worksheets-${input.name}`;
    const remove = make("button", { type: "button", className: "quiet" });
    const warning = make(
      "p",
      { className: "notice" },
      "It is too large to keep: after a reload, choose it again.",
    );
    input.closest(".field")?.after(remove, warning);

    /** @param {{name: string, data: string} | null} file */
    const attach = (file) => {
      attached[input.name] = file?.data ?? null;
      remove.textContent = `Remove ${file?.name.slice(-24)}`;
      remove.hidden = !file;
      saveDraft(key, null);
      warning.hidden = !file || saveDraft(key, file);
    };

    input.addEventListener("change", async () => {
      const file = input.files?.[0];
      attach(file ? { name: file.name, data: await inBase64(file) } : null);
      changed();
    });
    remove.addEventListener("click", () => {
      input.value = "";
      input.focus();
      attach(null);
      changed();
    });
    attach(loadDraft(key) ?? null);
  }
  return attached;
}
