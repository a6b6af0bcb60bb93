"use strict";

function play(section) {
  const table = section.querySelector("table");
  const svg = section.querySelector("svg");
  const words = [...section.querySelectorAll("li")];
  const status = section.querySelector("[role=status]");
  const letters = [...table.querySelectorAll("td:not(.hole)")];
  const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  let focused = letters[0];
  let anchor = null; // where the word that is being marked begins
  let pressed = null; // where the pointer went down, while it is down
  let held = false; // the anchor waits for a second tap or Enter
  let pending = null;

  const cellAt = ([row, col]) => table.rows[row]?.cells[col];
  const placeOf = (cell) => [cell.parentNode.rowIndex, cell.cellIndex];
  const same = (a, b) => String(a) === String(b);

  function line([y1, x1], [y2, x2]) {
    const element = svg.appendChild(document.createElementNS(svg.namespaceURI, "line"));
    for (const pair of Object.entries({ x1, y1, x2, y2 })) element.setAttribute(...pair);
    return element;
  }

  function stretch(end) {
    pending?.remove();
    pending = anchor && line(anchor, end);
    pending?.classList.add("pending");
  }

  function focus(cell) {
    focused.tabIndex = -1;
    focused = cell;
    cell.tabIndex = 0;
  }

  function report(news) {
    const found = section.querySelectorAll("li.found").length;
    const solved = found === words.length;
    const count = document.createElement("bdi");
    count.dir = "ltr";
    count.textContent = `${found} / ${words.length}${solved ? " ★" : ""}`;
    status.replaceChildren(count, ` ${news}`);
    section.classList.toggle("solved", solved);
    if (solved) section.querySelector(".message bdi")?.removeAttribute("hidden");
  }

  // A word and its reverse can share a place, so several may be found at once.
  function finish(end) {
    const ends = [`${anchor} ${end}`, `${end} ${anchor}`];
    const hits = words.filter((word) => ends.includes(word.dataset.ends) && !word.matches(".found"));
    for (const word of hits) word.classList.add("found");
    if (hits.length) {
      line(anchor, end).setAttribute("stroke", hits[0].dataset.colour);
      report(`✓ ${hits.map((word) => word.textContent).join(", ")}`);
    }
    letGo();
  }

  // The first tap or Enter only holds its cell, unless a word of one letter is there.
  function mark(end) {
    const single = words.some((word) => word.dataset.ends === `${end} ${end}`);
    if (single || !same(anchor, end) || held) {
      finish(end);
    } else {
      held = true;
      stretch(end);
    }
  }

  function letGo() {
    anchor = pressed = null;
    held = false;
    stretch();
  }

  // A drag is straightened to the nearest of the 8 directions, since a finger wanders.
  function pointed(event, from) {
    const box = table.getBoundingClientRect();
    const side = box.width / table.rows[0].cells.length;
    const height = box.height / table.rows.length;
    const at = [(event.clientY - box.top) / height - 0.5, (event.clientX - box.left) / side - 0.5];
    const [down, right] = [at[0] - from[0], at[1] - from[1]];
    const angle = (Math.round(Math.atan2(down, right) / (Math.PI / 4)) * Math.PI) / 4;
    const step = [Math.round(Math.sin(angle)), Math.round(Math.cos(angle))];
    const reach = (down * step[0] + right * step[1]) / (step[0] ** 2 + step[1] ** 2);
    const after = (steps) => [from[0] + steps * step[0], from[1] + steps * step[1]];
    let steps = Math.round(reach);
    while (steps > 0 && !cellAt(after(steps))?.matches(":not(.hole)")) steps -= 1;
    return after(steps);
  }

  table.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary || !event.target.matches("td:not(.hole)")) return;
    table.setPointerCapture(event.pointerId);
    pressed = placeOf(event.target);
    anchor ??= pressed;
    stretch(pressed);
  });
  table.addEventListener("pointermove", (event) => {
    if (!anchor || !event.isPrimary) return;
    if (pressed && !same(pointed(event, pressed), pressed)) anchor = pressed;
    stretch(pointed(event, anchor));
  });
  table.addEventListener("pointerup", (event) => {
    if (!pressed || !event.isPrimary) return;
    const end = pointed(event, pressed);
    pressed = null;
    mark(end);
  });
  table.addEventListener("pointercancel", letGo);
  table.addEventListener("focusin", (event) => focus(event.target));
  table.addEventListener("keydown", (event) => {
    const move = MOVES[event.key];
    let place = placeOf(focused);
    if (move) {
      do place = [place[0] + move[0], place[1] + move[1]];
      while (cellAt(place)?.matches(".hole"));
      cellAt(place)?.focus();
      stretch(placeOf(focused));
    } else if (event.key === "Enter" || event.key === " ") {
      anchor ??= place;
      mark(place);
    } else if (event.key === "Escape") {
      letGo();
    } else {
      return;
    }
    event.preventDefault();
  });

  // A syllable that is wider than its cell is set smaller.
  document.fonts.ready.then(() => {
    const range = document.createRange();
    const shares = letters.map((cell) => {
      range.selectNodeContents(cell);
      return (0.92 * cell.clientWidth) / range.getBoundingClientRect().width;
    });
    letters.forEach((cell, index) => {
      if (shares[index] < 1) cell.style.fontSize = `calc(var(--cell) * ${0.58 * shares[index]})`;
    });
  });
  focus(focused);
  report("");
}

document.querySelectorAll("section").forEach(play);
