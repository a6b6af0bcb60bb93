// What the Worksheets screen asks the server for, given the values of its form.

import { pick } from "../lib/form.js";

/** @typedef {import("../lib/form.js").Values} Values */

const DIRECTIONS = [
  "right",
  "down",
  "down-right",
  "up-right",
  "left",
  "up",
  "up-left",
  "down-left",
];

/** A change to one of these asks for new puzzles, in place of saved ones. */
export const SHAPING = [
  ..."words difficulty shape rows cols pick message seed winding overlap".split(" "),
  ..."accents filler avoid mask lowercase language class_set copies".split(" "),
  ...DIRECTIONS,
];

/** How the words are made into a grid. @param {Values} all */
export function puzzleOptions(all) {
  const directions = DIRECTIONS.filter((name) => all[name]);
  return {
    ...pick(all, "rows cols pick seed message overlap filler accents winding mask"),
    ...(all.winding ? {} : directions.length ? { directions } : pick(all, "difficulty")),
    case: all.lowercase ? "lower" : null,
    shape: all.mask ? null : all.shape || null,
    language: all.language || null,
    avoid: all.avoid.trim() || null,
  };
}

/** @param {Values} all */
function bookOptions(all) {
  return {
    ...pick(all, "trim subtitle author copyright contents paper_stock cover"),
    ...(all.cover ? pick(all, "cover_scheme back_text cover_image") : {}),
    solutions: all.solutions === "" ? null : Number(all.solutions),
  };
}

/** @param {Values} all @param {string} kind */
function sheetOptions(all, kind) {
  const copies = all.class_set && !all.saved ? all.copies : 1;
  const options = { kind, copies, paper: all.paper };
  if (kind === "pdf") return { ...options, answers: all.answer_pages };
  if (["png", "svg"].includes(kind)) return { ...options, ...pick(all, "answers grid_only") };
  if (["txt", "csv"].includes(kind)) {
    return { ...options, ...(all.answers ? { listing: null } : { answers: false }) };
  }
  return options;
}

/**
 * The route and the body that make a file. Saved puzzles have their grids already.
 * @param {Values} all With the attached files and the options for reading the list.
 * @param {string} kind A file's ending.
 * @returns {[string, Values]}
 */
export function fileRequest(all, kind) {
  const shared = {
    ...pick(all, "words title instructions grid_lines large_print saved font"),
    ...all.reading,
    ...(all.saved ? {} : puzzleOptions(all)),
    listing: all.listing || null,
  };
  if (all.product === "book") return ["worksheets/book", { ...shared, ...bookOptions(all) }];
  return ["worksheets/file", { ...shared, ...sheetOptions(all, kind) }];
}
