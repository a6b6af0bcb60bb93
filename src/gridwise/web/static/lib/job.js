// One kind of request that may take long: its progress, its Cancel button, and its errors.

import { call, RequestError } from "./api.js";
import { make } from "./dom.js";
import { showBeside } from "./form.js";

/** Milliseconds before progress is shown, so that quick answers do not flicker. */
const PATIENCE = 400;

export class Job {
  /** @type {AbortController | undefined} */
  #running;
  /** @type {(() => void) | null} */
  #removeError = null;
  /** Why the last request gave no result, if it was refused. @type {RequestError | null} */
  error = null;
  /** Called when an answer is slow to come, so that the last one does not stand as current. */
  onSlow = () => {};
  /** The best answer yet of the last search, if it tells of any. @type {any} */
  soFar = null;

  /**
   * @param {HTMLElement} status Holds progress, notices, and errors that belong to no field.
   * @param {Record<string, string>} fields Our names for the fields that the server names.
   */
  constructor(status, fields = {}) {
    this.status = status;
    this.fields = fields;
  }

  /**
   * Cancels the request before it. Gives undefined if a later one has taken over, and null if this
   * one was refused or cancelled.
   * @param {string} text What is being done. @param {string} path @param {unknown} [body]
   */
  async run(text, path, body) {
    this.#running?.abort();
    const running = new AbortController();
    this.#running = running;
    this.soFar = null;
    const label = make("span", {}, `${text}…`);
    const bar = make("progress", { ariaLabel: text });
    const cancel = make("button", { type: "button", className: "quiet" }, "Cancel");
    cancel.addEventListener("click", () => running.abort());
    const working = make("div", { className: "working" }, label, bar, cancel);
    const timer = setTimeout(() => {
      this.#removeError?.();
      this.status.replaceChildren(working);
      this.onSlow();
    }, PATIENCE);
    /** @param {import("./api.js").Progress} state */
    const progress = ({ text, share, so_far }) => {
      label.textContent = text;
      if (share !== null) bar.value = share;
      if (so_far && this.#running === running) this.soFar = so_far;
    };
    try {
      const result = await call("POST", path, body, { signal: running.signal, progress });
      if (this.#running !== running) return undefined;
      this.clear();
      this.tell(result.notices ?? []);
      return result;
    } catch (error) {
      if (this.#running !== running) return undefined;
      if (error instanceof RequestError) this.showError(error);
      else {
        this.clear();
        this.status.append(make("p", { className: "note", role: "status" }, "Cancelled."));
      }
      return null;
    } finally {
      clearTimeout(timer);
      working.remove();
    }
  }

  /** Forgets the request that is running, and all that was shown. */
  clear() {
    this.#running?.abort();
    this.#running = undefined;
    this.#removeError?.();
    this.#removeError = null;
    this.error = null;
    this.status.replaceChildren();
  }

  /** @param {RequestError} error */
  showError(error) {
    this.clear();
    this.error = error;
    if (error.status === 0) return; // the banner says it
    const { field, message } = error;
    this.#removeError = showBeside(this.fields[field ?? ""] ?? field, message);
    if (this.#removeError) return;
    this.status.append(make("p", { className: "error", role: "alert" }, message));
  }

  /** @param {string[]} notices */
  tell(notices) {
    const shown = notices.map((text) => make("p", { className: "notice", role: "status" }, text));
    this.status.append(...shown);
  }
}
