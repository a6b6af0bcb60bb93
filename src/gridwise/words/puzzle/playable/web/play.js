// The game: the words found, hints and answers, and progress that outlasts a reload.

import { Board, part, same } from "./board.js";
import { countWordsBelow, watchList } from "./list.js";
import { Selector } from "./selection.js";

/** @typedef {import("./board.js").Cell} Cell */
/** @typedef {{item: HTMLElement, cells: Cell[], text: string, colour: string}} Word */

const SAVE_VERSION = 1;

/** What is stored of a game. It may be damaged. @param {string} key @returns {any} */
function load(key) {
  try {
    const saved = JSON.parse(localStorage.getItem(key) ?? "{}");
    return saved.version === SAVE_VERSION ? saved : {};
  } catch {
    return {};
  }
}

/** Words are stored as their numbers.
 * @param {string} key @param {number[]} found @param {number[]} erased */
function store(key, found, erased) {
  const saved = JSON.stringify({ version: SAVE_VERSION, found, erased });
  try {
    if (found.length || erased.length) localStorage.setItem(key, saved);
    else localStorage.removeItem(key);
  } catch {
    // Storage is full or forbidden, and the game goes on without it.
  }
}

/** How many steps of a king lie between two cells. @param {Cell} a @param {Cell} b */
const distance = (a, b) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));

/** How far a try is from a word's ends, either way round.
 * @param {Word} word @param {Cell} start @param {Cell} end */
function offBy({ cells }, start, end) {
  const [first, last] = [cells[0], cells[cells.length - 1]];
  return Math.min(
    distance(first, start) + distance(last, end),
    distance(first, end) + distance(last, start),
  );
}

/** The part of a word's cells from one to another, if it has both.
 * @param {Word} word @param {Cell[]} ends */
function stretch({ cells }, ends) {
  const places = ends.map((end) => cells.findIndex((cell) => same(cell, end)));
  return places.includes(-1) ? [] : cells.slice(Math.min(...places), Math.max(...places) + 1);
}

class Game {
  /** @type {Set<Word>} */
  found = new Set();
  /** What "Start again" erased, until the next word is found. @type {Word[]} */
  erased = [];
  /** @type {Word | undefined} */
  hinted;
  hints = 0;
  showsAnswers = false;

  /** @param {HTMLElement} section */
  constructor(section) {
    this.section = section;
    this.key = `gridwise-puzzle-${section.dataset.id}`;
    /** @type {Word[]} */
    this.words = [...section.querySelectorAll("li")].map((item) => ({
      item,
      cells: JSON.parse(item.dataset.cells ?? ""),
      text: item.dataset.word ?? "",
      colour: item.dataset.colour ?? "",
    }));
    this.board = new Board(section);
    this.selector = new Selector(this.board, this);
    watchList(part(section, ".list"));
    const actions = {
      hint: () => this.hint(),
      answers: () => this.toggleAnswers(),
      restart: () => this.restart(),
      "zoom-in": () => this.board.zoom(1.3),
      "zoom-out": () => this.board.zoom(1 / 1.3),
    };
    for (const [name, action] of Object.entries(actions)) {
      part(section, `button.${name}`).addEventListener("click", action);
    }
    // Another tab may have the same puzzle open.
    addEventListener("storage", (event) => event.key === this.key && this.resume());
    this.resume();
  }

  get left() {
    return this.words.filter((word) => !this.found.has(word));
  }

  resume() {
    const { found, erased } = load(this.key);
    /** @param {unknown} numbers */
    const wordsAt = (numbers) =>
      this.words.filter((_, number) => Array.isArray(numbers) && numbers.includes(number));
    this.found = new Set(wordsAt(found));
    this.erased = wordsAt(erased);
    this.render();
  }

  save() {
    /** @param {Iterable<Word>} words */
    const numbers = (words) => [...words].map((word) => this.words.indexOf(word));
    store(this.key, numbers(this.found), numbers(this.erased));
  }

  /** A word and its reverse can share a place, so several may be found at once.
   * @param {Cell} start @param {Cell} end */
  accept(start, end) {
    const hits = this.left.filter((word) => offBy(word, start, end) === 0);
    if (!hits.length) return false;
    for (const word of hits) this.found.add(word);
    this.erased = [];
    this.save();
    this.render();
    this.say("news", `✓ ${hits.map((word) => word.text).join(", ")}`);
    return true;
  }

  /** @param {Cell[]} cells */
  reject(cells) {
    const [start, end] = [cells[0], cells[cells.length - 1]];
    const [down, right] = [Math.abs(start[0] - end[0]), Math.abs(start[1] - end[1])];
    if (this.words.some((word) => offBy(word, start, end) === 0)) return;
    const inner = this.innerWord(start, end);
    if (inner) return this.pointTo(inner);
    const isNear = this.left.some((word) => word.cells.length > 2 && offBy(word, start, end) === 1);
    const isLine = !this.board.winds && (!down || !right || down === right);
    if (!isNear && !isLine && cells.length === 2) return; // two taps that nothing joins
    const mark = this.board.draw(cells, isNear ? "near" : "miss");
    setTimeout(() => mark.remove(), 700);
    this.say(isNear ? "near" : "miss");
  }

  /** The word that a try spells inside a longer one, as RAIN in RAINBOW.
   * @param {Cell} start @param {Cell} end */
  innerWord(start, end) {
    const tried = this.words
      .map((host) => stretch(host, [start, end]))
      .filter((cells) => cells.length)
      .flatMap((cells) => [this.spell(cells), this.spell([...cells].reverse())]);
    return [...this.left, ...this.found].find((word) => tried.includes(this.spell(word.cells)));
  }

  /** Show roughly where a word has its own place. @param {Word} word */
  pointTo(word) {
    if (this.found.has(word)) return this.say("news", `✓ ${word.text}`);
    this.say("inside");
    this.board.erase("area");
    this.board.drawArea(word.cells);
    this.board.bringIntoView(word.cells[0]);
  }

  /** @param {Cell[]} cells */
  spell(cells) {
    return cells.map((cell) => this.board.element(cell)?.textContent).join("");
  }

  /** Each hint shows one more letter of a word that is left. */
  hint() {
    if (!this.hinted || this.found.has(this.hinted)) [this.hinted, this.hints] = [this.left[0], 0];
    const word = this.hinted;
    if (!word) return;
    this.hints = Math.min(this.hints + 1, word.cells.length);
    const cell = word.cells[this.hints - 1];
    this.render();
    this.selector.clear();
    this.board.element(cell)?.focus({ preventScroll: true });
    this.board.bringIntoView(cell);
    word.item.scrollIntoView({ block: "nearest" });
    this.say("news", `${this.spell(word.cells.slice(0, this.hints))}…`);
  }

  toggleAnswers() {
    this.showsAnswers = !this.showsAnswers;
    this.render();
  }

  /** It needs no question first, since the same button undoes it. */
  restart() {
    [this.found, this.erased] = [new Set(this.erased), [...this.found]];
    this.hinted = undefined;
    this.showsAnswers = false;
    this.selector.clear();
    this.save();
    this.render();
  }

  /** Show one of the status line's messages. @param {string} kind @param {string} [news] */
  say(kind, news = "") {
    const shown = this.left.length ? kind : "done";
    part(this.section, ".news").textContent = news;
    for (const message of this.section.querySelectorAll(".says > *")) {
      message.toggleAttribute("hidden", !message.classList.contains(shown));
    }
  }

  render() {
    const { section, board, found, words, hinted } = this;
    const isSolved = found.size === words.length;
    for (const kind of ["word", "answer", "clue", "area"]) board.erase(kind);
    const drawn = new Set();
    for (const word of words) {
      const isFound = found.has(word);
      const isKnown = isFound || this.showsAnswers;
      word.item.classList.toggle("found", isFound);
      word.item.classList.toggle("hinted", word === hinted && !isFound);
      const blank = word.item.querySelector("[data-blank]");
      if (blank) blank.textContent = isKnown ? word.text : blank.getAttribute("data-blank");
      if (isKnown && !drawn.has(`${[...word.cells].reverse()}`)) {
        drawn.add(`${word.cells}`);
        board.draw(word.cells, isFound ? "word" : "answer", word.colour);
      }
    }
    if (hinted && !found.has(hinted)) board.draw(hinted.cells.slice(0, this.hints), "clue");
    part(section, ".count").textContent = `${found.size} / ${words.length}`;
    part(section, ".answers").setAttribute("aria-pressed", `${this.showsAnswers}`);
    part(section, ".hint").toggleAttribute("disabled", isSolved);
    const restart = part(section, ".restart");
    restart.textContent = restart.dataset[this.erased.length ? "undo" : "restart"] ?? "";
    section.classList.toggle("solved", isSolved);
    section.classList.toggle("revealed", isSolved || this.showsAnswers);
    section.querySelector(".message bdi")?.toggleAttribute("hidden", !section.matches(".revealed"));
    this.say("help");
    countWordsBelow(part(section, ".list"));
  }
}

for (const section of document.querySelectorAll("section")) new Game(section);
