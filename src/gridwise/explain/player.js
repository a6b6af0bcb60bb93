// Plays a lesson that `Lesson.to_dict()` has recorded. It knows no method.
// It needs player.css and ../picture/board.css.

import { element, heading, makePanel, withOneLegend } from "./panel.js";

const SPEEDS = [1, 2, 4, 8, 15, 30, 100, 300, 1000];
/** Pixels from which there is room for code beside a grid, and for two methods' code. */
const WIDE = { "one-method": 800, "two-methods": 900 };
const SHRINKS = ["smaller", "tight", "smallest"];
const KEYS = "Space plays. ← and → step. Home and End jump. + and - change the speed.";

/** Of several on a page, the one that was made or used last has the keys.
 * @type {HTMLElement | undefined} */
let latest;

/**
 * Fills `root` with the player. Its keys work outside it too, until `destroy` is called.
 * @param {HTMLElement} root
 * @param {import("./panel.js").Lesson} lesson
 * @param {{speed?: number, level?: number, onSpeed?: (speed: number) => void}} options
 *   Steps a second, the level of its heading, and what to tell of another speed.
 */
export function mountPlayer(root, lesson, { speed = 4, level = 1, onSpeed } = {}) {
  const isPaired = lesson.methods.length > 1;
  const hasColumns = lesson.methods.some(({ frames }) =>
    frames.some((each) => each.columns.length),
  );
  const panels = withOneLegend(lesson.methods).map((method) =>
    makePanel(method, { level: level + 1, isPaired, hasColumns }),
  );
  const [caveat, comparison] = [element("p", "caveat"), element("p", "comparison")];
  let [step, last, wrong] = [0, 0, -1];
  /** @type {number | undefined} */
  let timer;

  const play = button("Play", toggle, "play-button");
  const toWrong = button("Wrong write", () => seek(wrong), "wrong");
  const slider = Object.assign(element("input", ""), { type: "range", min: "0" });
  slider.setAttribute("aria-label", "Step");
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  const speeds = [...new Set([...SPEEDS, speed])].sort((one, other) => one - other);
  const pace = element(
    "select",
    "",
    speeds.map((each) => new Option(`${each}/s`, String(each), false, each === speed)),
  );
  pace.setAttribute("aria-label", "Steps a second");
  pace.addEventListener("change", () => changeSpeed(0));

  /** Takes the same lesson with more of its steps, and plays on.
   * @param {import("./panel.js").Lesson} longer */
  function extend(longer) {
    lesson = longer;
    for (const [at, method] of withOneLegend(lesson.methods).entries()) panels[at].extend(method);
    last = Math.max(...lesson.methods.map((method) => method.frames.length - 1));
    wrong = lesson.methods[0].frames.findIndex((frame) => frame.wrong);
    [slider.max, toWrong.hidden, caveat.textContent] = [`${last}`, wrong < 0, lesson.caveat];
    show(step);
  }

  /** @param {number} wanted */
  function show(wanted) {
    step = Math.min(Math.max(wanted, 0), last);
    slider.value = String(step);
    for (const panel of panels) panel.show(step);
    comparison.textContent = step === last ? lesson.comparison : "";
  }

  /** @param {number} wanted */
  function seek(wanted) {
    pause();
    show(wanted);
  }

  function pause() {
    clearTimeout(timer);
    timer = undefined;
    play.textContent = "Play";
    for (const { note } of panels) note.setAttribute("aria-live", "polite");
  }

  function toggle() {
    if (timer !== undefined) return pause();
    if (step === last) show(0);
    play.textContent = "Pause";
    // A screen reader could not keep up.
    for (const { note } of panels) note.setAttribute("aria-live", "off");
    advance();
  }

  function advance() {
    const stride = Math.ceil(Number(pace.value) / 30);
    timer = setTimeout(advance, (1000 * stride) / Number(pace.value));
    show(step < wrong ? Math.min(step + stride, wrong) : step + stride);
    if (step === last || step === wrong) pause();
  }

  /** @param {number} change */
  function changeSpeed(change) {
    pace.selectedIndex = Math.min(Math.max(pace.selectedIndex + change, 0), speeds.length - 1);
    onSpeed?.(Number(pace.value));
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    " ": toggle,
    ArrowRight: () => seek(step + 1),
    ArrowLeft: () => seek(step - 1),
    ">": () => seek(step + 1),
    "<": () => seek(step - 1),
    PageDown: () => seek(step + 25),
    PageUp: () => seek(step - 25),
    Home: () => seek(0),
    End: () => seek(last),
    w: () => wrong >= 0 && seek(wrong),
    "+": () => changeSpeed(1),
    "=": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
  };

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!Object.hasOwn(actions, event.key) || !isForPlayer(event, player)) return;
    event.preventDefault();
    if (!isInView(player)) player.scrollIntoView();
    actions[event.key]();
  }

  const controls = element("div", "lesson-controls", [
    comparison,
    button("Back", () => seek(step - 1)),
    play,
    button("Step", () => seek(step + 1)),
    pace,
    toWrong,
    slider,
  ]);
  const { body, arrange } = makeBody(panels);
  // As much of the lesson as fits comes into view. The controls stay under the finger.
  controls.addEventListener("click", ({ target }) => {
    const isBelow = body.getBoundingClientRect().top > 0;
    if (isBelow && target instanceof HTMLButtonElement) body.scrollIntoView({ block: "nearest" });
  });
  body.style.setProperty("--cols", `${[...lesson.methods[0].picture.cells[0]].length}`);
  const player = element("div", "lesson-player", [
    heading(level, "lesson-title", lesson.title),
    caveat,
    body,
    element("p", "lesson-keys", [KEYS]),
    controls,
  ]);
  const resizing = new ResizeObserver(() => requestAnimationFrame(arrange));
  root.replaceChildren(player);
  resizing.observe(player);
  latest = player;
  for (const type of ["pointerdown", "focusin"]) {
    player.addEventListener(type, () => {
      latest = player;
    });
  }
  document.addEventListener("keydown", onKey);
  arrange();
  extend(lesson);
  pause();

  function destroy() {
    pause();
    resizing.disconnect();
    document.removeEventListener("keydown", onKey);
    for (const panel of panels) panel.destroy();
    player.remove();
  }

  return { seek, toggle, isPlaying: () => timer !== undefined, extend, destroy };
}

/** @param {string} label @param {() => void} action */
function button(label, action, className = "") {
  const made = element("button", className, [label]);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

/** The stage stays in view while the code scrolls. With room, it also holds the narration.
 * @param {ReturnType<typeof makePanel>[]} panels */
function makeBody(panels) {
  const [stage, states] = [element("div", "lesson-stage"), element("div", "lesson-states")];
  const sources = element(
    "div",
    "lesson-sources",
    panels.map(({ source }) => source),
  );
  const kind = panels.length > 1 ? "two-methods" : "one-method";
  const body = element("div", `lesson-body ${kind}`, [stage, states, sources]);
  let width = -1;

  function arrange() {
    if (body.clientWidth === width) return;
    width = body.clientWidth;
    for (const { state } of panels) state.style.minHeight = "";
    const isWide = width >= WIDE[kind];
    if (!stage.firstChild || isWide !== body.classList.contains("wide")) place(isWide);
    // Long lines lose some of their size and half of their indent before they scroll.
    sources.classList.remove(...SHRINKS);
    for (const shrink of SHRINKS) {
      const boxes = [...sources.querySelectorAll(".lesson-code")];
      if (boxes.some((box) => box.scrollWidth > box.clientWidth)) sources.classList.add(shrink);
    }
  }

  /** @param {boolean} isWide */
  function place(isWide) {
    body.classList.toggle("wide", isWide);
    const [{ legend }] = panels;
    if (isWide) stage.append(...panels.flatMap(({ figure, state }) => [figure, state]), legend);
    else {
      stage.append(...panels.map(({ figure }) => figure));
      states.append(legend, ...panels.map(({ state }) => state));
    }
  }

  return { body, arrange };
}

/** @param {HTMLElement} part */
function isInView(part) {
  const { top, bottom } = part.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** @param {KeyboardEvent} event @param {HTMLElement} player */
function isForPlayer({ target, key, ctrlKey, metaKey, altKey, defaultPrevented }, player) {
  if (!(target instanceof Element) || ctrlKey || metaKey || altKey || defaultPrevented)
    return false;
  if (player.contains(target)) {
    const scrolls = target.matches(".lesson-code") && target.scrollWidth > target.clientWidth;
    if (target.matches("select")) return key === " " && !target.matches(":focus-visible");
    return !(scrolls && key.startsWith("Arrow") && target.matches(":focus-visible"));
  }
  if (latest !== player || !player.offsetParent) return false;
  // Someone who has just painted a grid wants to see it played, wherever the player is.
  if (target.matches(".board-view")) return key === " ";
  const controls = "a, button, input, select, summary, textarea, [contenteditable], [tabindex='0']";
  return !target.closest(controls) && isInView(player);
}
