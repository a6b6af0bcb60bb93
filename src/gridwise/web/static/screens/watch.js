// Asks for a lesson and plays it: one of our approaches or the user's code, alone or in a pair.

import { mountPlayer } from "../../../explain/player.js";
import { make } from "../lib/dom.js";
import { Job } from "../lib/job.js";

/** @typedef {import("../lib/form.js").Values} Values */
/** @typedef {Values | string | null} Input */
/** @typedef {(input: Input, beside: string | null) => [path: string, body: Values]} Request */

/** The first show at once, the next follow by themselves, and the last on request. */
const STEPS = [1000, 10_000, 50_000];

/** Steps a second. It outlasts a lesson. */
let speed = 4;

export class Watch {
  #beside = make("select", { name: "beside" });
  #menu = make("label", { className: "field inline", hidden: true }, "Beside", this.#beside);
  #more = make("button", { type: "button", hidden: true }, "Run more steps");
  /** Which of STEPS the player has. */
  #round = 0;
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
    const parts = [this.#menu, this.#more, this.#job.status, this.#stage];
    root.append(make("div", { className: "watch" }, ...parts));
    this.#more.addEventListener("click", () => this.#extend());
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
    this.#more.hidden = true;
    this.#stage.classList.add("stale");
    const lesson = await this.#ask(STEPS[0], "Running the steps");
    if (lesson === undefined) return;
    // Someone who paints and presses Space at once has started the lesson of before.
    const [height, wasPlaying] = [this.#stage.offsetHeight, this.#player?.isPlaying()];
    this.#remove();
    if (!lesson) return;
    this.#stage.style.minHeight = `${height}px`;
    this.#player = mountPlayer(this.#stage, lesson, { speed, level: 3, onSpeed: keepSpeed });
    if (wasPlaying) this.#player.toggle();
    requestAnimationFrame(() => this.#stage.style.removeProperty("min-height"));
    this.#round = 0;
    if (lesson.caveat) await this.#extend();
  }

  async #extend() {
    this.#more.hidden = true;
    const longer = await this.#ask(STEPS[this.#round + 1], "Running more steps");
    if (longer === undefined) return;
    if (longer) {
      this.#player?.extend(longer);
      this.#round++;
    }
    this.#more.hidden = longer?.caveat === "" || this.#round === STEPS.length - 1;
  }

  /** @param {number} steps @param {string} doing */
  #ask(steps, doing) {
    const [path, body] = this.#request?.(this.#input, this.#beside.value || null) ?? [""];
    return this.#job.run(doing, path, { ...body, steps });
  }

  #remove() {
    this.#more.hidden = true;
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
