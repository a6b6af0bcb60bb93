// Paints tiles, icons and paths on a canvas, in the colours of theme.css.

/**
 * How a cell looks. Colours are names of CSS variables.
 * @typedef {object} Face
 * @property {string} [fill] None leaves a hole.
 * @property {string} [edge] Makes the tile look raised.
 * @property {number} [heat] From 0 to 1: how much of the heat colour lies over the fill.
 * @property {string} [ring]
 * @property {string} [ink]
 * @property {string} [text]
 * @property {boolean} [small]
 * @property {keyof typeof ICONS} [icon]
 * @property {string} says For a screen reader.
 */
/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Pen */

/** Each is an area and a line, in a square of 24. */
const ICONS = {
  flag: ["M9 5.5l9 3.7-9 3.7z", "M9 5.5V18.5"],
  mine: ["M12 7.2a4.8 4.8 0 1 0 .01 0z", "M12 5v14M5 12h14M7.1 7.1l9.8 9.8M16.9 7.1l-9.8 9.8"],
  tick: ["", "M7.5 12.5l3 3 6-7"],
  cross: ["", "M8 8l8 8M16 8l-8 8"],
  bomb: ["M11 7.5a6 6 0 1 0 .01 0z", "M14 10.5l3-3M19 5.5v.01"],
  enemy: [
    "M6 18.5V11a6 6 0 0 1 12 0v7.5l-3-2-3 2-3-2zM9.7 9.6a1.4 1.4 0 1 0 .01 0zM14.3 9.6a1.4 1.4 0 1 0 .01 0z",
    "",
  ],
};
const SHAPES = new Map(
  Object.entries(ICONS).map(([name, parts]) => [name, parts.map((part) => new Path2D(part))]),
);

/** @type {Map<string, string>} */
const colours = new Map();
export const darkness = matchMedia("(prefers-color-scheme: dark)");
darkness.addEventListener("change", () => colours.clear());

/** @param {string} name */
export function colour(name) {
  const value = colours.get(name) || getComputedStyle(document.body).getPropertyValue(`--${name}`);
  colours.set(name, value);
  return value;
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} side */
function outline(pen, x, y, side, inset = 0, lift = 0) {
  const gap = Math.max(1, Math.round(side / 26)) + inset;
  pen.beginPath();
  pen.roundRect(x + gap, y + gap, side - 2 * gap, side - 2 * gap - lift, side / 6 - inset);
}

/** @param {Pen} pen @param {Face} face @param {number} x @param {number} y @param {number} side */
export function paintTile(pen, { fill, edge, heat, ring }, x, y, side) {
  if (!fill) return;
  if (edge) {
    outline(pen, x, y, side);
    pen.fillStyle = colour(edge);
    pen.fill();
  }
  outline(pen, x, y, side, 0, edge ? Math.round(side / 16) : 0);
  pen.fillStyle = colour(fill);
  pen.fill();
  if (heat) {
    pen.globalAlpha = heat;
    pen.fillStyle = colour("heat");
    pen.fill();
    pen.globalAlpha = 1;
  }
  if (ring) paintRing(pen, ring, x, y, side);
}

/** @param {Pen} pen @param {string} name @param {number} x @param {number} y @param {number} side */
export function paintRing(pen, name, x, y, side, inset = 1) {
  outline(pen, x, y, side, inset);
  pen.lineWidth = side > 36 ? 2.5 : 2;
  pen.strokeStyle = colour(name);
  pen.stroke();
}

/** @param {Pen} pen @param {Face} face @param {number} x @param {number} y @param {number} side */
export function paintSymbol(pen, { icon, text, ink = "ink", small }, x, y, side) {
  if (icon) {
    const [area, line] = SHAPES.get(icon) ?? [];
    pen.save();
    pen.translate(x, y);
    pen.scale(side / 24, side / 24);
    pen.fillStyle = pen.strokeStyle = colour(ink);
    pen.lineWidth = 1.8;
    pen.lineCap = pen.lineJoin = "round";
    pen.fill(area, "evenodd");
    pen.stroke(line);
    pen.restore();
  } else if (text) {
    const size = Math.max(side * (small ? 0.34 : 0.52), 11);
    paintText(
      pen,
      text,
      `${small ? 400 : 700} ${size}px`,
      ink,
      x + side / 2,
      y + side / 2 + size * 0.35,
      side * 0.84,
    );
  }
}

/**
 * @param {Pen} pen @param {string} text @param {string} type Weight and size. @param {string} ink
 * @param {number} x @param {number} baseline @param {number} widest
 */
export function paintText(pen, text, type, ink, x, baseline, widest) {
  pen.font = `${type} Fira, system-ui, sans-serif`;
  pen.fillStyle = colour(ink);
  pen.textAlign = "center";
  pen.fillText(text, x, baseline, widest);
}

/** A disc marks its start. @param {Pen} pen @param {number[][]} points @param {number} number @param {number} side */
export function paintPath(pen, points, number, side) {
  pen.fillStyle = pen.strokeStyle = colour(`path${number % 5}`);
  pen.lineWidth = side * 0.2;
  pen.lineJoin = "round";
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.stroke();
  for (const [at, [x, y]] of points.entries()) {
    pen.beginPath();
    pen.arc(x, y, side * (at ? 0.31 : 0.42), 0, 2 * Math.PI);
    pen.fill();
  }
}
