// A word list as the reader sees it: a table with a header box and a role for each column.

import { byId, counted, find, make } from "../lib/dom.js";
import { choiceButtons } from "../lib/files.js";
import { fill, values } from "../lib/form.js";
import { Job } from "../lib/job.js";

/**
 * @typedef {object} Table
 * @property {string[][]} rows The first few.
 * @property {number} count
 * @property {boolean | null} header
 * @property {string[] | null} roles
 * @property {import("../lib/api.js").Question | null} question
 */

const ROLES = { word: "Words", clue: "Clues", theme: "Themes", skip: "Skip" };
/** The form's hidden fields, which hold what the user has said of the list. */
export const UNANSWERED = { header: "", column: "", clue_column: "", theme_column: "", format: "" };

export class ListTable {
  #form;
  #changed;
  #job = new Job(make("div"));
  #box = find("list-header", HTMLInputElement);
  /** Whether the reader waits for an answer. */
  isAsking = false;

  /** @param {HTMLFormElement} form @param {() => unknown} changed */
  constructor(form, changed) {
    this.#form = form;
    this.#changed = changed;
    this.#box.addEventListener("change", () => this.#answer({ header: this.#box.checked }));
  }

  /** The reading options of a request. */
  get options() {
    const all = values(this.#form);
    const given = Object.keys(UNANSWERED).map((name) => [name, all[name] || null]);
    return { ...Object.fromEntries(given), header: all.header ? all.header === "true" : null };
  }

  /** @returns {Promise<void>} */
  async show() {
    const { words, product, listing } = values(this.#form);
    const body = { words, book: product === "book", listing: listing || null, ...this.options };
    /** @type {Table | null | undefined} */
    const table = await this.#job.run("Reading", "worksheets/table", body);
    if (table === undefined) return;
    this.isAsking = Boolean(table?.question);
    // Answers that no longer fit the list must not hide the controls that could change them.
    if (!table?.rows.length && Object.values(this.options).some((value) => value !== null)) {
      fill(this.#form, UNANSWERED);
      return this.show();
    }
    byId("list-table").hidden = !table?.rows.length;
    if (table) this.#draw(table);
  }

  focusQuestion() {
    byId("list-question").querySelector("button")?.focus();
  }

  /** @param {Table} table */
  #draw({ rows, count, header, roles, question }) {
    const focused = document.activeElement?.id ?? "";
    const asking = byId("list-question");
    asking.hidden = !question;
    asking.replaceChildren(
      ...(question ? [make("p", { role: "alert" }, question.text)] : []),
      ...(question ? [choiceButtons(question, (options) => this.#answer(options))] : []),
    );
    this.#box.checked = Boolean(header);
    this.#box.indeterminate = header === null;
    const cols = [...Array(Math.max(0, ...rows.map((row) => row.length))).keys()];
    const menus = cols.map((col) => this.#menu(col, roles?.[col], cols.length));
    /** @param {string[]} row @param {number} at */
    const line = (row, at) =>
      make(
        "tr",
        { className: at === 0 && header ? "header" : "" },
        ...cols.map((col) =>
          make("td", { className: roles?.[col] === "skip" ? "unused" : "" }, row[col] ?? ""),
        ),
      );
    byId("list-roles").replaceChildren(
      ...menus.map((menu) =>
        make("th", { scope: "col" }, make("div", { className: "field" }, menu)),
      ),
    );
    byId("list-rows").replaceChildren(...rows.map(line));
    const more = count - rows.length;
    byId("list-more").textContent = more > 0 ? `and ${counted(more, "more row")}` : "";
    if (focused.startsWith("role-")) document.getElementById(focused)?.focus();
  }

  /** @param {number} col @param {string | undefined} role @param {number} width */
  #menu(col, role, width) {
    const offered = Object.entries(ROLES).slice(0, width > 1 ? undefined : 1);
    const menu = make(
      "select",
      { id: `role-${col}`, className: "role", ariaLabel: `What column ${col + 1} holds` },
      ...(role ? [] : [make("option", { value: "", disabled: true }, "Choose…")]),
      ...offered.map(([value, label]) => make("option", { value }, label)),
    );
    menu.value = role ?? "";
    menu.addEventListener("change", () => this.#answer(this.#rolesAfter(menu)));
    return menu;
  }

  /** The options for what the menus show. A new column of clues or themes replaces the old one.
   * @param {HTMLSelectElement} changed */
  #rolesAfter(changed) {
    const menus = [...byId("list-roles").querySelectorAll("select")];
    const isComplete = menus.every((menu) => menu.value);
    /** @param {string} role */
    const numbers = (role) => menus.flatMap((menu, col) => (menu.value === role ? [col + 1] : []));
    /** @param {string} role */
    const one = (role) => {
      if (changed.value === role) return menus.indexOf(changed) + 1;
      return numbers(role)[0] ?? (isComplete ? "none" : "");
    };
    return { column: numbers("word").join(), clue_column: one("clue"), theme_column: one("theme") };
  }

  /** @param {Record<string, unknown>} options */
  #answer(options) {
    const texts = Object.entries(options).map(([name, value]) => [name, String(value)]);
    fill(this.#form, Object.fromEntries(texts));
    this.#changed();
  }
}
