// Word lists from files, as the fields of the Worksheets screen hold them.

/** @typedef {{name: string, words: string[], clues: Record<string, string>}} WordList */
/**
 * It has no `lists` if the reader has a question about its `text`.
 * @typedef {object} OpenedFile
 * @property {string} name
 * @property {{text: string, is_table: boolean} | null} text
 * @property {WordList[]} lists
 * @property {object[]} saved
 */

/** Lists as they would be typed, or pasted from a spreadsheet. @param {WordList[]} lists */
function asText(lists) {
  const hasClues = lists.some(({ clues }) => Object.keys(clues).length);
  /** @param {WordList} list */
  const lines = ({ words, clues }) =>
    words.map((word) => (Object.hasOwn(clues, word) ? `${word}\t${clues[word]}` : word));
  if (lists.length === 1) return lines(lists[0]).join("\n");
  if (!hasClues)
    return lists.map((list) => [`# ${list.name}`, ...list.words].join("\n")).join("\n\n");
  const rows = lists.flatMap((list) => lines(list).map((line) => `${list.name}\t${line}`));
  return ["Theme\tWord\tClue", ...rows].join("\n");
}

/**
 * One file keeps its own columns, for the table to show. Several become one text.
 * @param {OpenedFile[]} files @param {WordList[]} lists
 */
export function asFields(files, lists) {
  const [{ text }] = files;
  if (text && files.length === 1) return { words: text.text, format: text.is_table ? "csv" : "" };
  if (lists.length > 1) return { words: asText(lists) };
  const hasClues = Object.keys(lists[0].clues).length > 0;
  return { words: asText(lists), header: "false", format: hasClues ? "" : "lines" };
}
