// How the cells of Minesweeper and of a bomb map look.

/** @typedef {import("./paint.js").Face} Face */
/** @typedef {import("../lib/api.js").Cell} Cell */

const HIDDEN = { fill: "hidden", edge: "hidden-edge" };
/** @type {Record<string, Face>} */
const MINE_FACES = {
  H: { ...HIDDEN, says: "hidden" },
  F: { ...HIDDEN, icon: "flag", ink: "flag", says: "flag" },
  M: { fill: "cool", icon: "mine", says: "mine" },
  "?": { fill: "cool", icon: "mine", says: "mine" },
  X: { fill: "bad", icon: "mine", ink: "card", says: "exploded mine" },
  "!": { ...HIDDEN, icon: "cross", ink: "bad", says: "wrong flag" },
  0: { fill: "open", says: "empty" },
};
for (const text of "12345678")
  MINE_FACES[text] = { fill: "open", text, ink: `n${text}`, says: text };

/** @type {Record<string, Partial<Face>>} */
const MARKS = {
  numbers: { fill: "accent-soft", ring: "accent", says: "marked" },
  mines: { fill: "bad-soft", ring: "bad", icon: "mine", ink: "bad", says: "marked as a mine" },
  safe: { fill: "good-soft", ring: "good", icon: "tick", ink: "good", says: "marked as safe" },
  guess: { fill: "guess-soft", ring: "guess", ink: "guess", says: "the best guess" },
  clash: { fill: "bad-soft", ring: "bad", says: "clashes" },
  chosen: { ring: "ink", says: "chosen" },
};

/** Looks up what each cell is marked as. Later kinds win.
 * @param {Record<string, Cell[]>} marks */
export function markFinder(marks) {
  const kinds = new Map(
    Object.entries(marks).flatMap(([kind, cells]) => cells.map((cell) => [`${cell}`, kind])),
  );
  return (/** @type {number} */ row, /** @type {number} */ col) => kinds.get(`${row},${col}`);
}

/**
 * @param {string} symbol
 * @param {{risk?: number | null, quiet?: boolean, mark?: string}} about `quiet` omits the figure.
 * @returns {Face}
 */
export function mineFace(symbol, { risk, quiet, mark } = {}) {
  let face = MINE_FACES[symbol];
  if (typeof risk === "number" && "HF".includes(symbol)) face = withRisk(face, risk, quiet);
  if (!mark || symbol === "X") return face;
  if (mark === "safe" && "F!".includes(symbol)) return MINE_FACES["!"];
  const marked = { ...face, ...MARKS[mark], says: `${face.says}, ${MARKS[mark].says}` };
  if (mark in { mines: 1, safe: 1, guess: 1 }) Object.assign(marked, { edge: undefined, heat: 0 });
  if (mark === "guess") marked.text ||= "?";
  // A mark never hides a flag.
  return symbol === "F" ? { ...marked, icon: face.icon } : marked;
}

/** @param {Face} face @param {number} risk @param {boolean} [quiet] @returns {Face} */
function withRisk(face, risk, quiet) {
  const isFlag = face.icon === "flag";
  if (risk === 0 && isFlag) return { ...MINE_FACES["!"], says: "flag, safe" };
  if (risk === 0) return { fill: "good-soft", icon: "tick", ink: "good", says: "hidden, safe" };
  if (risk === 1 && isFlag) return { ...face, says: "flag, a mine" };
  if (risk === 1) {
    return {
      fill: "bad-soft",
      icon: "mine",
      ink: "bad",
      says: `${face.says}, a mine`,
    };
  }
  const percent = Math.min(Math.max(Math.round(risk * 100), 1), 99);
  const says = `${face.says}, ${percent}% risk`;
  if (quiet) return { ...face, says };
  return { ...face, fill: "cool", heat: risk, text: `${percent}`, small: true, says };
}

/** @type {Record<string, Face>} */
export const MAP_FACES = {
  0: { fill: "open", says: "empty" },
  W: { fill: "wall", says: "wall" },
  E: { fill: "accent-soft", icon: "enemy", ink: "accent", says: "enemy" },
};
