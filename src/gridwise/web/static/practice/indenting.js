// What Tab, Enter, Backspace and a closing brace do to code. Each gives the new state.

/** @typedef {{text: string, start: number, end: number}} State The code, and its selection. */

const WIDTH = 4;

/** One step of indentation, as this code has it. @param {string} text */
function unitOf(text) {
  if (/^\t/m.test(text)) return "\t";
  return /^ {2}[^ ]/.test(text.match(/[:{]\n( +.)/)?.[1] ?? "") ? "  " : "    ";
}

/** @param {string} text @param {number} place */
const lineStart = (text, place) => (place ? text.lastIndexOf("\n", place - 1) + 1 : 0);

/** The part of the line that is before the caret. @param {State} state */
export const beforeCaret = ({ text, start }) => text.slice(lineStart(text, start), start);

/** @param {State} state @param {string} before The caret comes between these. @returns {State} */
function inserted({ text, start, end }, before, after = "") {
  const caret = start + before.length;
  return {
    text: text.slice(0, start) + before + after + text.slice(end),
    start: caret,
    end: caret,
  };
}

/** @param {State} state @param {(line: string) => string} change @returns {State} */
function withLines({ text, start, end }, change) {
  const first = lineStart(text, start);
  // A selection that ends at the start of a line does not include that line.
  const last = `${text}\n`.indexOf("\n", Math.max(end - 1, start));
  const lines = text.slice(first, last).split("\n");
  const changed = lines.map(change).join("\n");
  const moved = start === first ? 0 : change(lines[0]).length - lines[0].length;
  return {
    text: text.slice(0, first) + changed + text.slice(last),
    start: Math.max(start + moved, first),
    end: Math.max(end + changed.length - (last - first), first),
  };
}

/** @param {State} state */
export function indent(state) {
  const unit = unitOf(state.text);
  if (state.start < state.end) return withLines(state, (line) => line && unit + line);
  return inserted(state, unit.slice(beforeCaret(state).length % unit.length));
}

/** @param {State} state */
export function outdent(state) {
  const unit = unitOf(state.text);
  const step = new RegExp(`^(\t| {1,${unit === "\t" ? WIDTH : unit.length}})`);
  return withLines(state, (line) => line.replace(step, ""));
}

/** As deep as the line above, or deeper where that opens a block. @param {State} state */
export function newLine(state) {
  const line = beforeCaret(state);
  const margin = `\n${line.match(/^[ \t]*/)?.[0]}`;
  const code = line.replace(/\s*(#|\/\/ )[^"']*$/, "").trimEnd();
  if (!/[:{[(]$/.test(code)) return inserted(state, margin);
  const isClosed = /[}\])]/.test(state.text.charAt(state.end));
  return inserted(state, margin + unitOf(state.text), isClosed ? margin : "");
}

/** In the spaces that indent a line, it takes a whole step. Null elsewhere. @param {State} state */
export function backspace(state) {
  const line = beforeCaret(state);
  if (state.start < state.end || !/^ +$/.test(line)) return null;
  const step = unitOf(state.text).length;
  return inserted({ ...state, start: state.start - (line.length % step || step) }, "");
}

/** On a line of its own, it goes under the line that opened it. Null elsewhere.
 * @param {State} state */
export function closingBrace(state) {
  const line = beforeCaret(state);
  if (!/^\s+$/.test(line)) return null;
  for (let place = state.start - 1, depth = 1; place >= 0; place--) {
    depth += Number(state.text[place] === "}") - Number(state.text[place] === "{");
    if (depth) continue;
    const margin = beforeCaret({ ...state, start: place }).match(/^[ \t]*/)?.[0];
    return inserted({ ...state, start: state.start - line.length }, `${margin}}`);
  }
  return null;
}
