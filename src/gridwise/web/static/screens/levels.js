// The form that chooses a board, and the best times on it.

import { call } from "../lib/api.js";
import { byId, find, make, setText } from "../lib/dom.js";
import { fill, values } from "../lib/form.js";

/** @typedef {import("./game-client.js").Setup} Setup */
/** @typedef {{size: number[], times: Record<string, {seconds: number, day: string}[]>}} Preset */

const form = find("level", HTMLFormElement);
/** @type {Record<string, Preset>} */
let presets = {};

async function loadPresets() {
  presets = await call("GET", "records").catch(() => presets);
}

/** @param {(setup: Setup) => void} chosen */
export function offerLevels(chosen) {
  async function choose() {
    const { size, kind, ...custom } = values(form);
    // A quick hand may choose before the first board has brought the presets' sizes.
    if (size !== "custom" && !presets[size]) await loadPresets();
    const [rows, cols, mines] = presets[size]?.size ?? [custom.rows, custom.cols, custom.mines];
    const difficulty = ["classic", "no-guess"].includes(kind) ? null : kind;
    byId("custom").hidden = size !== "custom";
    chosen({ rows, cols, mines, no_guess: kind !== "classic", difficulty });
  }
  form.addEventListener("submit", choose);
  form.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.type === "number")) choose();
  });
}

/** @param {Setup} setup @param {() => boolean} isCurrent */
export async function showLevel({ rows, cols, mines, no_guess, difficulty }, isCurrent) {
  await loadPresets();
  if (!isCurrent()) return;
  const size = Object.keys(presets).find(
    (name) => `${presets[name].size}` === `${[rows, cols, mines]}`,
  );
  const kind = difficulty ?? (no_guess ? "no-guess" : "classic");
  // Custom stays open on the size of a preset, or choosing it would only ever close it again.
  const typed = values(form);
  const isTyped = `${[typed.rows, typed.cols, typed.mines]}` === `${[rows, cols, mines]}`;
  const isCustom = !size || (typed.size === "custom" && isTyped);
  fill(form, isCustom ? { size: "custom", kind, rows, cols, mines } : { size, kind });
  byId("custom").hidden = !isCustom;
  const times = size ? presets[size].times[kind] : [];
  byId("times").replaceChildren(
    ...times.map(({ seconds, day }) => {
      const date = new Date(`${day}T12:00`).toLocaleDateString(undefined, { dateStyle: "medium" });
      return make("li", {}, `${seconds.toFixed(2)} s`, make("time", { dateTime: day }, date));
    }),
  );
  const none = size
    ? "Win without hints, odds or undo to set one."
    : "Custom boards are not ranked.";
  setText("no-times", times.length ? "" : none);
}
