// A plot of points and lines, as SVG. It is drawn at its real size, so its text never shrinks.

import { make } from "./dom.js";

/** @typedef {[x: number, y: number]} Point */
/**
 * @typedef {object} Axis
 * @property {string} label
 * @property {boolean} [log] Points at or below 0 are then left out.
 * @property {boolean} [whole] It counts things: its ticks are whole, and it ends at the last.
 * @property {(value: number) => string} [format]
 */
/**
 * @typedef {object} Series
 * @property {string} name
 * @property {Point[]} points
 * @property {"dots" | "line" | "both"} [look] By default, both.
 */
/** @typedef {{title: string, x: Axis, y: Axis, series: Series[]}} Figure */
/** @typedef {{ticks: number[], share: (value: number) => number}} Scale */

/** In pixels. */
const MARGIN = { top: 10, right: 18, bottom: 40 };
const TICK_SPACING = { x: 80, y: 44 };
const LETTER_WIDTH = 7;
const MANY_DOTS = 150;
/** plot.css has so many looks for a series. */
const LOOKS = 5;

export class Plot {
  /** @type {Figure | null} */
  #figure = null;
  #caption = make("figcaption");
  #svg = shape("svg", { role: "img" });
  #legend = make("ul");

  /** @param {HTMLElement} parent */
  constructor(parent) {
    const frame = make("div", {}, this.#svg);
    parent.append(make("figure", { className: "plot" }, this.#caption, frame, this.#legend));
    new ResizeObserver(() => this.#draw()).observe(frame);
  }

  /** @param {Figure} figure */
  show(figure) {
    const { title, x, y } = figure;
    const series = figure.series.map((each) => ({
      ...each,
      points: each.points.filter(([across, up]) => fits(across, x) && fits(up, y)),
    }));
    this.#figure = { title, x, y, series };
    this.#caption.replaceChildren(title, make("span", {}, y.label));
    this.#svg.setAttribute("aria-label", inWords(this.#figure));
    this.#legend.replaceChildren(...(series.length > 1 ? series.map(legendEntry) : []));
    this.#draw();
  }

  #draw() {
    const { width, height } = this.#svg.getBoundingClientRect();
    const points = this.#figure?.series.flatMap((each) => each.points) ?? [];
    this.#svg.replaceChildren();
    if (!this.#figure || !width || !points.length) return;
    const { x, y, series } = this.#figure;
    const [bottom, right] = [height - MARGIN.bottom, width - MARGIN.right];
    const [xs, ys] = [points.map((point) => point[0]), points.map((point) => point[1])];
    const yScale = scale(ys, y, (bottom - MARGIN.top) / TICK_SPACING.y);
    const left = 10 + LETTER_WIDTH * Math.max(...yScale.ticks.map((at) => text(at, y).length));
    const xScale = scale(xs, x, (right - left) / TICK_SPACING.x);
    const across = (/** @type {number} */ at) => left + xScale.share(at) * (right - left);
    const up = (/** @type {number} */ at) => bottom - yScale.share(at) * (bottom - MARGIN.top);

    this.#svg.append(
      ...yScale.ticks.flatMap((at) => [
        shape("line", { x1: left, x2: right, y1: up(at), y2: up(at) }),
        shape("text", { x: left - 6, y: up(at) + 4, "text-anchor": "end" }, text(at, y)),
      ]),
      ...xScale.ticks.flatMap((at) => [
        shape("line", { x1: across(at), x2: across(at), y1: bottom, y2: bottom + 4 }),
        shape("text", { x: across(at), y: bottom + 18 }, text(at, x)),
      ]),
      shape("text", { x: (left + right) / 2, y: height - 4 }, x.label),
      ...series.map((each, index) =>
        marks({ ...each, points: each.points.map(([a, b]) => [across(a), up(b)]) }, index),
      ),
    );
  }
}

/** @param {number} value @param {Axis} axis */
const fits = (value, { log }) => Number.isFinite(value) && !(log && value <= 0);

/** @param {number} value @param {Axis} axis */
const text = (value, { format }) =>
  format?.(value) ?? value.toLocaleString("en", { maximumSignificantDigits: 6 });

/**
 * Round ticks that enclose the values.
 * @param {number[]} values @param {Axis} axis @param {number} room For about so many steps.
 * @returns {Scale}
 */
function scale(values, { log, whole }, room) {
  const place = log ? Math.log10 : Number;
  const least = place(values.reduce((a, b) => Math.min(a, b)));
  const most = place(values.reduce((a, b) => Math.max(a, b)));
  const rough = (most - least || Math.abs(most) || 1) / Math.max(room, 2);
  const step = log ? Math.ceil(rough) : Math.max(roundStep(rough), whole ? 1 : 0);
  const first = Math.floor(least / step);
  const steps = Math.max(Math.ceil(most / step) - first, 1);
  const length = whole && most > least ? most / step - first : steps;
  const ticks = Array.from({ length: Math.floor(length) + 1 }, (_, at) => (first + at) * step);
  return {
    ticks: log ? ticks.map((power) => 10 ** power) : ticks,
    share: (value) => (place(value) / step - first) / length,
  };
}

/** The next of 1, 2, 5, 10, 20 and so on. @param {number} rough */
function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((digit) => digit * power >= rough) ?? 10);
}

/** @param {Series} series With its points in pixels. @param {number} index */
function marks({ points, look = "both" }, index) {
  const pairs = points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`);
  const group = shape("g", { class: `series-${index % LOOKS}` });
  if (look !== "dots") group.append(shape("polyline", { points: pairs.join(" ") }));
  if (look !== "line") {
    // One path of round caps, since thousands of circles would be slow.
    const d = pairs.map((pair) => `M${pair}h0.01`).join("");
    group.append(shape("path", { d, class: points.length > MANY_DOTS ? "many" : "" }));
  }
  return group;
}

/** @param {Series} series @param {number} index */
function legendEntry({ name, look }, index) {
  /** @type {Point[]} */
  const points = (look === "dots" ? [14] : [3, 25]).map((x) => [x, 6]);
  const sample = marks({ name, points, look: look === "dots" ? "dots" : "line" }, index);
  return make("li", {}, shape("svg", { "aria-hidden": "true" }, sample), name);
}

/** What a screen reader says of the plot. @param {Figure} figure */
function inWords({ title, x, y, series }) {
  const at = (/** @type {Point} */ [across, up]) => `${text(up, y)} at ${text(across, x)}`;
  const courses = series.map(({ name, points }) =>
    points.length ? `${name}: from ${at(points[0])} to ${at(points[points.length - 1])}.` : "",
  );
  return [`${title}: ${y.label} against ${x.label}.`, ...courses].join(" ");
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.append(...children);
  return made;
}
