// Plays a lesson that `Lesson.to_dict()` has recorded. It knows no method.
// It needs player.css and ../picture/board.css.

import { element, makePanel } from "./panel.js";

const SPEEDS = [1, 2, 4, 8, 15, 30, 100, 300, 1000];

/**
 * Fills `root` with the player. Its keys work on the whole page, until `destroy` is called.
 * @param {HTMLElement} root
 * @param {import("./panel.js").Lesson} lesson
 * @param {{speed?: number}} options Steps a second.
 */
export function mountPlayer(root, lesson, { speed = 4 } = {}) {
  const panels = lesson.methods.map(makePanel);
  const last = Math.max(...lesson.methods.map((method) => method.frames.length - 1));
  const wrong = lesson.methods[0].frames.findIndex((frame) => frame.wrong);
  const comparison = element("p", "comparison");
  let step = 0;
  /** @type {number | undefined} */
  let timer;

  /** @param {string} label @param {() => void} action */
  function button(label, action) {
    const made = element("button", "", [label]);
    made.type = "button";
    made.addEventListener("click", action);
    return made;
  }

  const play = button("Play", toggle);
  const slider = Object.assign(element("input", ""), {
    type: "range",
    min: "0",
    max: String(last),
  });
  slider.setAttribute("aria-label", "Step");
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  const speeds = [...new Set([...SPEEDS, speed])].sort((one, other) => one - other);
  const pace = element(
    "select",
    "",
    speeds.map((each) => new Option(`${each}/s`, String(each), false, each === speed)),
  );
  pace.setAttribute("aria-label", "Steps a second");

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
  }

  function toggle() {
    if (timer !== undefined) return pause();
    if (step === last) show(0);
    play.textContent = "Pause";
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
    const { target } = event;
    const fields = "textarea, select, input:not([type=range]), [contenteditable]";
    const isTyping = target instanceof Element && target.closest(fields);
    // Space presses a focused button, unless it is one of the player's own.
    const isElsewhere = target instanceof HTMLButtonElement && !root.contains(target);
    if (isTyping || isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  }

  const back = button("Back", () => seek(step - 1));
  const forward = button("Step", () => seek(step + 1));
  const jumps = wrong < 0 ? [] : [button("Wrong write", () => seek(wrong))];
  const keys = "Space plays. ← and → step. Home and End jump. + and - change the speed.";
  const player = element("div", "lesson-player", [
    element("h1", "", [lesson.title]),
    element("p", "caveat", [lesson.caveat]),
    element(
      "div",
      "panels",
      panels.map((panel) => panel.root),
    ),
    element("p", "keys", [keys]),
    element("div", "controls", [comparison, back, play, forward, ...jumps, pace, slider]),
  ]);
  root.replaceChildren(player);
  document.addEventListener("keydown", onKey);
  show(0);

  function destroy() {
    pause();
    document.removeEventListener("keydown", onKey);
    for (const panel of panels) panel.destroy();
    player.remove();
  }

  return { seek, destroy };
}
