// Asks for a lesson and plays it: one of our approaches or the user's code, alone or in a pair.

import { mountPlayer } from "../../../explain/player.js";
import { make } from "../lib/dom.js";
import { Job } from "../lib/job.js";

/** @typedef {import("../lib/form.js").Values} Values */
/** @typedef {Values | string | null} Input */
/** @typedef {(input: Input, beside: string | null) => [path: string, body: Values]} Request */

/** Steps a second. It outlasts a lesson. */
let speed = 4;

export class Watch {
  #beside = make("select", { name: "beside" });
  #menu = make("label", { className: "field inline", hidden: true }, "Beside", this.#beside);
  #stage = make("div");
  #job = new Job(make("div", { className: "status" }));
  /** @type {Request | undefined} */
  #request;
  /** @type {Input} */
  #input = null;
  /** @type {ReturnType<typeof mountPlayer> | undefined} */
  #player;

  /**
   * @param {HTMLElement} root
   * @param {string} problem
   * @param {{name: string, title: string}[]} approaches
   */
  constructor(root, problem, approaches) {
    this.problem = problem;
    this.approaches = approaches;
    root.append(make("div", { className: "watch" }, this.#menu, this.#job.status, this.#stage));
    this.#beside.addEventListener("change", () => this.#record());
  }

  /** @param {string} approach @param {Input} input @param {string} [beside] */
  ours(approach, input, beside) {
    this.#offer(approach, beside);
    return this.#begin(input, (input, beside) => {
      const methods = beside ? [approach, beside] : [approach];
      return ["lessons", { problem: this.problem, input, methods }];
    });
  }

  /** The route at `path` traces the user's code.
   * @param {string} path @param {Values} body @param {Input} input @param {string} [beside] */
  yours(path, body, input, beside) {
    this.#offer("", beside);
    return this.#begin(input, (input, beside) => [path, { ...body, input, beside }]);
  }

  /** The same methods on another input. Null stands for one that was refused.
   * @param {Input} input */
  async follow(input) {
    if (!this.#request) return;
    if (input === null) {
      this.#job.clear();
      this.#menu.hidden = true;
      this.#remove();
      this.#stage.append(make("p", { className: "note" }, "Mend the input to see the steps."));
    } else await this.#begin(input, this.#request);
  }

  clear() {
    this.#request = undefined;
    this.#menu.hidden = true;
    this.#job.clear();
    this.#remove();
  }

  /** @param {string} shown @param {string} [beside] Without it, the user's choice stays. */
  #offer(shown, beside = this.#beside.value) {
    const others = this.approaches.filter(({ name }) => name !== shown);
    const options = others.map(
      ({ name, title }) => new Option(title, name, false, name === beside),
    );
    this.#beside.replaceChildren(new Option("Nothing", ""), ...options);
  }

  /** @param {Input} input @param {Request} request */
  #begin(input, request) {
    [this.#input, this.#request] = [input, request];
    this.#menu.hidden = this.#beside.length < 2;
    return this.#record();
  }

  async #record() {
    if (!this.#request) return;
    // It stays, so that the page does not jump, but cannot be taken for the new one.
    this.#player?.pause();
    this.#stage.classList.add("stale");
    const request = this.#request(this.#input, this.#beside.value || null);
    const lesson = await this.#job.run("Running the steps", ...request);
    if (lesson === undefined) return;
    const height = this.#stage.offsetHeight;
    this.#remove();
    if (!lesson) return;
    this.#stage.style.minHeight = `${height}px`;
    this.#player = mountPlayer(this.#stage, lesson, { speed, level: 3, onSpeed: keepSpeed });
    requestAnimationFrame(() => this.#stage.style.removeProperty("min-height"));
  }

  #remove() {
    this.#player?.destroy();
    this.#player = undefined;
    this.#stage.replaceChildren();
    this.#stage.classList.remove("stale");
  }
}

/** @param {number} chosen */
function keepSpeed(chosen) {
  speed = chosen;
}
