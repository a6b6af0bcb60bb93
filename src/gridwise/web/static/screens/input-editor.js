// Edits the arguments of any problem. They are kept in the link, and in a draft with Undo.

import { call, RequestError, whenRunning } from "../lib/api.js";
import { make } from "../lib/dom.js";
import { Draft } from "../lib/draft.js";
import { fill, pick, values } from "../lib/form.js";
import { Job } from "../lib/job.js";
import { Shelf } from "../lib/shelf.js";
import { GridField } from "./grid-field.js";

/**
 * @typedef {import("../lib/api.js").Cell} Cell
 * @typedef {import("../lib/form.js").Values} Values
 *
 * @typedef {object} Description As `describe_editor` gives it.
 * @property {{name: string, label: string, type: string}[]} fields
 * @property {string[]} settings
 * @property {{label: string, fields: string[]}[]} points The cells among the arguments.
 * @property {boolean} is_square
 * @property {boolean} has_symbols Its grid may hold only certain symbols.
 * @property {string} blank
 * @property {[title: string, fields: Values][]} examples
 * @property {string[]} topics
 */

const PAUSE = 200;
/** @type {Record<string, string>} */
const HINTS = { cell: " (row,col)", strings: ", with spaces or commas between" };
/** @type {Record<string, string>} */
const SWITCHES = {
  ignore_case: "Ignore upper and lower case",
  diagonal: "Diagonal steps, in our approaches",
};

export class InputEditor {
  /** The fields as last checked, or null if they were refused. @type {Values | null} */
  input = null;
  #form = make("div", { className: "input-editor" });
  #job = new Job(make("div", { className: "status" }));
  /** @type {Description | undefined} */
  #description;
  /** @type {GridField | undefined} */
  #grid;
  /** @type {Draft | undefined} */
  #draft;
  #menu = make("select", {}, new Option("An example…", ""));
  #timer = 0;
  /** @type {Promise<void> | undefined} */
  #checking;

  /** @param {HTMLElement} root @param {string} problem @param {(input: Values | null) => void} changed */
  constructor(root, problem, changed) {
    this.problem = problem;
    this.changed = changed;
    this.#form.append(this.#job.status);
    root.append(this.#form);
    /** Settles once the first input has been checked. @type {Promise<unknown>} */
    this.ready = new Promise((resolve) => {
      whenRunning(async () => {
        if (this.#description) return this.input || this.#check();
        const path = `lessons/${encodeURIComponent(problem)}`;
        const description = await call("GET", path).catch((error) => this.#job.showError(error));
        if (!description || this.#description) return;
        this.#open(description);
        resolve(this.#settled());
      });
    });
  }

  /** `input`, once the latest edit has been checked. */
  async read() {
    await this.ready;
    return this.#settled();
  }

  /** One step of Undo. @param {Values | string} input Such as the input of a report. */
  async set(input) {
    await this.read();
    const answer = await this.#ask(input);
    if (answer?.fields) this.#replace(answer.fields);
    return this.#settled();
  }

  async #settled() {
    if (this.#timer) this.#check();
    const checking = this.#checking;
    await checking;
    if (this.#timer || checking !== this.#checking) await this.#settled();
    return this.input;
  }

  /** @param {Description} description */
  #open(description) {
    this.#description = description;
    const earlier = earlierDrafts(description.topics);
    this.#build(description, [...description.examples, ...earlier]);
    this.#draft = new Draft(`learn-${this.problem}`, {
      read: () => this.#fields(),
      write: (fields) => {
        this.#write(fields);
        this.#edited();
      },
      describe: (fields) => Object.values(fields).join(" "),
    });
    this.#draft.open((earlier[0] ?? description.examples[0])[1]);
    this.#followLink();
    addEventListener("hashchange", () => this.#followLink());
  }

  /** @param {Description} description @param {[string, Values][]} examples */
  #build(description, examples) {
    const gridLabel = description.fields.find(({ name }) => name === "grid")?.label;
    const owner = { changed: () => this.#edited(), place: this.#place.bind(this) };
    if (gridLabel) this.#grid = new GridField(gridLabel, description, owner);
    const others = description.fields.filter(({ name }) => name !== "grid");
    if (description.settings.includes("seed")) {
      others.push({ name: "seed", label: "seed", type: "int" });
    }
    const switches = description.settings.filter((name) => name in SWITCHES);
    const menu = this.#menu;
    menu.append(...examples.map(([title]) => new Option(title)));
    menu.addEventListener("change", () => {
      if (menu.selectedIndex) this.#replace(examples[menu.selectedIndex - 1][1]);
    });
    this.#form.replaceChildren(
      make("label", { className: "field inline" }, "Start from", menu),
      ...(this.#grid?.painter ?? []),
      make("div", { className: "row" }, ...others.map(makeField)),
      ...(this.#grid?.fields ?? []),
      ...switches.map((name) => {
        const box = make("input", { type: "checkbox", name });
        return make("label", { className: "check" }, box, SWITCHES[name]);
      }),
      this.#job.status,
      make("div", { id: "history", className: "history" }),
    );
    for (const control of this.#form.querySelectorAll("[name]")) {
      for (const [name, value] of Object.entries(VERBATIM)) control.setAttribute(name, value);
      control.addEventListener("input", () => this.#edited());
    }
  }

  #names() {
    const { fields = [], settings = [] } = this.#description ?? {};
    return [...fields.map(({ name }) => name), ...settings];
  }

  #fields() {
    return pick(values(this.#form), this.#names().join(" "));
  }

  /** What `given` lacks is as in the first example. @param {Values} given */
  #write(given) {
    const { grid, ...others } = { ...this.#description?.examples[0][1], ...given };
    this.#grid?.write(grid);
    fill(this.#form, others);
  }

  /** @param {Values} fields */
  #replace(fields) {
    const chosen = this.#menu.selectedIndex;
    this.#write(fields);
    this.#edited();
    this.#menu.selectedIndex = chosen;
  }

  /** @param {number} point @param {Cell} cell */
  #place(point, cell) {
    const [row, col] = this.#description?.points[point].fields ?? [];
    fill(this.#form, col ? { [row]: cell[0], [col]: cell[1] } : { [row]: cell.join() });
  }

  #edited() {
    const fields = this.#fields();
    const rings = this.#description?.points.map((point) => {
      const text = point.fields.map((name) => fields[name]).join();
      const [row = -1, col = -1] = (text.match(/-?\d+/g) ?? []).map(Number);
      return /** @type {Cell} */ ([row, col]);
    });
    this.#grid?.ring(rings ?? []);
    this.#menu.selectedIndex = 0;
    this.#draft?.save();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), PAUSE);
  }

  #check() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const fields = this.#fields();
    history.replaceState(history.state, "", `#${linkText(fields)}`);
    this.#checking = this.#ask(fields).then((answer) => {
      if (answer === undefined || this.#timer) return; // a later edit has taken over
      if (answer?.is_pasted) return this.#replace(answer.fields);
      if (answer) this.#grid?.show(answer.rows, answer.brushes, answer.palette);
      this.input = answer?.fields ? fields : null;
      this.changed(this.input);
    });
  }

  /** @param {Values | string} input */
  async #ask(input) {
    const body = { problem: this.problem, input };
    const answer = await this.#job.run("Reading the input", "lessons/input", body);
    if (answer?.refusal) this.#job.showError(new RequestError(answer.refusal));
    return answer;
  }

  #followLink() {
    const link = new URLSearchParams(location.hash.slice(1));
    const given = this.#names().filter((name) => link.has(name));
    if (!given.length) return;
    const fields = given.map((name) => {
      const text = link.get(name) ?? "";
      if (name in SWITCHES) return [name, text === "true"];
      return [name, name === "grid" && !text.includes("[") ? text.replaceAll("/", "\n") : text];
    });
    this.#replace(Object.fromEntries(fields));
  }
}

/** A phone must not put capitals or corrections into an argument. */
const VERBATIM = {
  autocomplete: "off",
  autocapitalize: "off",
  autocorrect: "off",
  spellcheck: "false",
};

/** @param {Description["fields"][number]} field */
function makeField({ name, label, type }) {
  const isLong = type === "strings" || type.endsWith("grid");
  const control = isLong ? make("textarea", { name, rows: 2 }) : make("input", { name });
  if (type === "int") control.inputMode = "numeric";
  const className = isLong ? "field whole" : "field";
  const hint = HINTS[type] ?? (name === label ? "" : ` (${name})`);
  return make("label", { className }, label + hint, control);
}

/** As readable as a link can be: `grid=110/011&click=0,0`. @param {Values} fields */
function linkText(fields) {
  const link = new URLSearchParams(fields);
  if (link.has("grid") && !fields.grid.includes("[")) {
    link.set("grid", fields.grid.replaceAll("\n", "/"));
  }
  return link.toString().replace(/%2F|%2C/g, decodeURIComponent);
}

/** Before each problem had a page, one draft held an input for each topic.
 * @param {string[]} topics @returns {[string, Values][]} */
function earlierDrafts(topics) {
  const stored = new Shelf("learn").open()?.draft ?? {};
  return topics
    .filter((topic) => stored[topic] && !stored[topic].input)
    .map((topic) => [`Your earlier input (${topic})`, stored[topic]]);
}
