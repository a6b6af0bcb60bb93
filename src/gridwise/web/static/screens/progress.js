// The figures and plots of one level.

import { byId, counted, find, make, setText } from "../lib/dom.js";
import { Plot } from "../lib/plot.js";

/** @typedef {{best: number | null, median: number | null, wins: number[]}} Spread */
/**
 * @typedef {object} Level
 * @property {string} level
 * @property {number} games
 * @property {number} wins
 * @property {number | null} win_rate
 * @property {number} assisted
 * @property {number} streak
 * @property {number} best_streak
 * @property {number} lost_by_luck
 * @property {number} lost_by_mistake
 * @property {Spread} seconds
 * @property {Spread} three_bv_per_second
 * @property {Spread} efficiency
 */

const LEVEL_KEY = "gridwise-history-level";
/** The trend is the median of this share of the wins, but of no fewer than FEWEST_IN_TREND. */
const TREND_SHARE = 0.1;
const FEWEST_IN_TREND = 5;
const MOST_TREND_POINTS = 100;

export const percent = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;

const MEASURES = /** @type {const} */ ([
  { key: "seconds", title: "Time", unit: "seconds" },
  { key: "three_bv_per_second", title: "Speed", unit: "3BV/s" },
  { key: "efficiency", title: "Efficiency", unit: "3BV for each click" },
]);
const plots = MEASURES.map(() => new Plot(byId("plots")));
const select = find("level", HTMLSelectElement);
/** @type {Level[]} */
let levels = [];

select.addEventListener("change", () => {
  sessionStorage.setItem(LEVEL_KEY, select.value);
  showChosen();
});

/** @param {Level[]} all The one that was played last comes first. */
export function showLevels(all) {
  levels = all;
  select.replaceChildren(...all.map(({ level }) => make("option", {}, level)));
  const chosen = all.find(({ level }) => level === sessionStorage.getItem(LEVEL_KEY));
  select.value = (chosen ?? all.find(({ games }) => games) ?? all[0])?.level ?? "";
  byId("no-games").hidden = all.length > 0;
  for (const id of ["level-field", "figures", "plots"]) byId(id).hidden = !all.length;
  showChosen();
}

function showChosen() {
  const level = levels[select.selectedIndex];
  if (!level) return;
  byId("figures").replaceChildren(...figures(level));
  const hasPlots = level.seconds.wins.length > 1 || level.efficiency.wins.length > 1;
  byId("plots").hidden = !hasPlots;
  for (const [index, { key, title, unit }] of MEASURES.entries()) {
    const { wins } = level[key];
    plots[index].show({
      title,
      x: { label: "Win", whole: true },
      y: { label: unit, format: key === "efficiency" ? percent : undefined },
      series: [
        { name: "Each win", look: "dots", points: wins.map((value, at) => [at + 1, value]) },
        ...(wins.length > FEWEST_IN_TREND ? [trend(wins)] : []),
      ],
    });
  }
  const left = `Not counted: ${counted(level.assisted, "game")} with help, or on a known board.`;
  const notes = [hasPlots ? "" : "The plots begin with your second win.", level.assisted && left];
  setText("level-note", notes.filter(Boolean).join(" "));
}

/** @param {Level} level */
function figures(level) {
  const { games, wins, win_rate, lost_by_luck, lost_by_mistake } = level;
  /** @param {Spread} spread @param {(value: number) => string} format */
  const best = ({ best, median }, format) =>
    best === null || median === null ? ["–", ""] : [format(best), `median ${format(median)}`];
  const rows = [
    ["Games", games.toLocaleString("en"), counted(wins, "win")],
    ["Win rate", win_rate === null ? "–" : percent(win_rate), `${games - wins} lost`],
    ["Streak", `${level.streak}`, `best ${level.best_streak}`],
    ["Lost by mistake", `${lost_by_mistake}`, `${lost_by_luck} by bad luck`],
    ["Best time", ...best(level.seconds, (seconds) => `${seconds.toFixed(2)} s`)],
    ["Best 3BV/s", ...best(level.three_bv_per_second, (speed) => speed.toFixed(2))],
  ];
  return rows.map(([name, figure, detail]) =>
    make("div", {}, make("dt", {}, name), make("dd", {}, make("strong", {}, figure), detail)),
  );
}

/** @param {number[]} wins @returns {import("../lib/plot.js").Series} */
function trend(wins) {
  const size = Math.max(Math.round(wins.length * TREND_SHARE), FEWEST_IN_TREND);
  const step = Math.ceil(wins.length / MOST_TREND_POINTS);
  /** @type {import("../lib/plot.js").Point[]} */
  const points = [];
  for (let end = wins.length; end >= size; end -= step) {
    const sorted = wins.slice(end - size, end).sort((a, b) => a - b);
    points.unshift([end, (sorted[(size - 1) >> 1] + sorted[size >> 1]) / 2]);
  }
  return { name: `Median of the last ${size}`, look: "line", points };
}
