// Finds and makes elements. Text is only ever added as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new TypeError(`#${id} is no ${kind.name}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} id @param {() => unknown} action */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => action());
}

/** A screen reader reads a live region again whenever it is written, even with the same text.
 * @param {string} id @param {string} text */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Shows the elements whose `data-for` lists this mode, and hides the others that have one.
 * @param {string} mode */
export function showMode(mode) {
  for (const each of document.querySelectorAll("[data-for]")) {
    each.toggleAttribute("hidden", !each.getAttribute("data-for")?.split(" ").includes(mode));
  }
}

/** @param {Event} event */
export function isTyping({ target }) {
  const fields = "textarea, select, input:not([type=radio], [type=checkbox], [type=range])";
  return target instanceof Element && target.matches(fields);
}

/** Calls `action` once the calls have paused. @param {() => unknown} action @param {number} wait */
export function debounced(action, wait) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, wait);
  };
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
