// A form's values, and errors beside its fields.

import { make } from "./dom.js";

/** @typedef {Record<string, any>} Values */

/** @param {Element} root */
function controls(root) {
  return /** @type {HTMLInputElement[]} */ ([
    ...root.querySelectorAll(":is(input, select, textarea)[name]:not([type=file])"),
  ]);
}

/** By name: a boolean for a checkbox, a number or null for a number, and text for the rest.
 * @param {Element} root */
export function values(root) {
  /** @type {Values} */
  const found = {};
  for (const { name, type, value, checked } of controls(root)) {
    if (type === "checkbox") found[name] = checked;
    else if (type === "number") found[name] = value === "" ? null : Number(value);
    else if (type !== "radio" || checked) found[name] = value;
  }
  return found;
}

/** @param {Element} root @param {Values} given */
export function fill(root, given) {
  for (const control of controls(root)) {
    const value = given[control.name];
    if (value === undefined) continue;
    if (control.type === "checkbox") control.checked = value;
    else if (control.type === "radio") control.checked = control.value === value;
    else control.value = value ?? "";
  }
}

/** @param {Values} all @param {string} names Separated by spaces. @returns {Values} */
export function pick(all, names) {
  return Object.fromEntries(names.split(" ").map((name) => [name, all[name]]));
}

let errorsShown = 0;

/**
 * Puts a message under the field of this name. Returns what removes it, or null if no such field
 * is on show.
 * @param {string | null} name @param {string} text
 */
export function showBeside(name, text) {
  const control = name && document.querySelector(`main [name="${CSS.escape(name)}"]`);
  if (!control || control.closest("[hidden]")) return null;
  const id = `error-${++errorsShown}`;
  const message = make("p", { id, className: "error", role: "alert" }, text);
  const field = control.closest(".field, .check, .choices") ?? control;
  const row = field.closest(".row, .actions");
  if (row) row.append(message);
  else field.after(message);
  field.closest("details")?.setAttribute("open", "");
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-errormessage", id);
  // The page must not move under someone who is busy with another control.
  const active = document.activeElement;
  if (active === control || active?.matches("button")) message.scrollIntoView({ block: "nearest" });
  return () => {
    message.remove();
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-errormessage");
  };
}

// Nothing is ever submitted: Enter in a field must not load another page.
document.addEventListener("submit", (event) => event.preventDefault());
