// The page's link to one game on the server. Requests go one at a time, in the order of the moves.

import { call, RequestError } from "../lib/api.js";

/** @typedef {import("../lib/api.js").Cell} Cell */
/** @typedef {{rows: number, cols: number, mines: number, no_guess: boolean, difficulty: string | null}} Setup */
/**
 * play/snapshot.py makes it.
 * @typedef {object} Game
 * @property {string} id
 * @property {number} revision
 * @property {Setup} setup
 * @property {string | null} offer The kind of board to deal, since the one asked for was not found.
 * @property {boolean} dealing
 * @property {"playing" | "won" | "lost"} state
 * @property {string[]} cells
 * @property {number} mines_left
 * @property {number} moves
 * @property {number} seconds
 * @property {boolean} running
 * @property {boolean} under_way
 * @property {boolean} busy
 * @property {string} message
 * @property {string} notice
 * @property {string} warning Set for as long as saving fails.
 * @property {import("../lib/api.js").Picture} picture
 * @property {Cell | null} focus The cell that the message is about.
 * @property {boolean} more_hint
 * @property {boolean} odds_on
 * @property {string | null} board The game ID, once the game has ended.
 */

const KEY = "gridwise-game";
const LEFT_KEY = "gridwise-game-left";
/** The server leaves a game whose page is silent for much longer than this. */
const KEEP_ALIVE = 10_000;

/** The unfinished game that this tab last left for another. */
export const lastLeft = () => sessionStorage.getItem(LEFT_KEY);

export class GameClient {
  /** @type {Game | null} */
  game = null;
  #queue = Promise.resolve();
  /** Counts the requests that were queued, so that an overtaken answer can be dropped. */
  #sent = 0;

  /** @param {(game: Game) => void} changed @param {(error: RequestError) => void} failed */
  constructor(changed, failed) {
    this.changed = changed;
    this.failed = failed;
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.resume();
      else if (this.game) {
        call("POST", `games/${this.game.id}/leave`, {}, { keepalive: true }).catch(() => {});
      }
    });
    setInterval(() => document.hidden || this.#watch(), KEEP_ALIVE);
  }

  /** This tab's game, or else the latest saved one, or else a new one. */
  resume() {
    const id = sessionStorage.getItem(KEY);
    this.#send(() => (id ? this.#orLatest(call("GET", `games/${id}`)) : call("POST", "games", {})));
  }

  /**
   * The game before it stays saved. Once abandoned, it comes back only through `open`.
   * @param {Setup} setup
   */
  begin(setup, { abandon = false } = {}) {
    this.#replace(() => call("POST", "games", { setup, new: abandon }), abandon);
  }

  /** @param {string} board A game ID, or a link that ends in one. */
  beginOn(board) {
    this.#replace(() => call("POST", "games/given", { board }), false);
    return this.#queue;
  }

  /** Resumes a saved game. @param {string} id */
  open(id) {
    this.#replace(() => call("GET", `games/${id}`), false);
  }

  again() {
    this.#send(() => this.#orLatest(call("POST", `games/${this.game?.id}/again`)));
  }

  /** @param {string} action @param {Cell} [cell] */
  move(action, cell) {
    const seen = this.game;
    this.#send(async () => {
      const game = this.game;
      // A click is for the board that was on show: not for another, nor for mines laid since.
      const isStale = game?.id !== seen?.id || game?.dealing || (game?.moves && !seen?.moves);
      if (game && isStale) return { ...game, notice: "" };
      return this.#orLatest(call("POST", `games/${game?.id}/moves`, { action, cell }));
    });
  }

  /** @param {() => Promise<Game>} request @param {boolean} abandon */
  #replace(request, abandon) {
    this.#send(async () => {
      const old = this.game;
      const game = await request();
      if (old && old.id !== game.id) {
        if (old.under_way) sessionStorage.setItem(LEFT_KEY, old.id);
        const how = old.under_way && !abandon ? "leave" : "abandon";
        await call("POST", `games/${old.id}/${how}`).catch(() => {});
      }
      return game;
    });
  }

  /** @param {() => Promise<Game>} request */
  #send(request) {
    this.#sent++;
    this.#queue = this.#queue.then(async () => {
      try {
        this.#take(await request());
      } catch (error) {
        if (error instanceof RequestError) this.failed(error);
        else reportError(error);
      }
    });
  }

  /** The answer, or the latest saved game if this one is gone. @param {Promise<Game>} answer */
  async #orLatest(answer) {
    try {
      return await answer;
    } catch (error) {
      if (!(error instanceof RequestError) || error.status !== 404) throw error;
      const game = await call("POST", "games", {});
      return this.game?.under_way ? { ...game, notice: error.message } : game;
    }
  }

  /** @param {Game} game */
  #take(game) {
    this.game = game;
    sessionStorage.setItem(KEY, game.id);
    this.changed(game);
    if (game.busy) this.#watch();
  }

  /** Waits for a hint or the odds beside the queue, so that no move waits behind them. */
  async #watch() {
    const sent = this.#sent;
    await this.#queue;
    if (!this.game || sent !== this.#sent) return;
    const { id, revision } = this.game;
    const game = await call("GET", `games/${id}?after=${revision}`).catch(() => null);
    if (game && sent === this.#sent) this.#take(game);
  }
}
