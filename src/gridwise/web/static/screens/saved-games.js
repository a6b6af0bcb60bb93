// The unfinished games that the player can go back to.

import { call } from "../lib/api.js";
import { byId, make } from "../lib/dom.js";
import { lastLeft } from "./game-client.js";

/**
 * @param {import("./game-client.js").Game} shown The game on the board, which is not listed.
 * @param {() => boolean} isCurrent
 * @param {(id: string) => void} chosen
 */
export async function showSavedGames(shown, isCurrent, chosen) {
  /** @type {{games: {id: string, text: string}[]} | null} */
  const saved = await call("GET", "games").catch(() => null);
  if (!saved || !isCurrent()) return;
  const others = saved.games.filter(({ id }) => id !== shown.id);
  const buttons = others.map(({ id, text }) =>
    make("button", { type: "button", className: "quiet", onclick: () => chosen(id) }, text),
  );
  byId("saved-games").replaceChildren(...buttons);
  byId("saved").hidden = !others.length;
  const left = others.find(({ id }) => id === lastLeft());
  byId("back").hidden = !left || shown.moves > 0;
  byId("back").onclick = () => left && chosen(left.id);
}
