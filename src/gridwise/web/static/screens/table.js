// The page's link to one game on the server. Requests go one at a time, in the order of the moves.

import { call, Refusal } from "../lib/api.js";

/** @typedef {import("../lib/api.js").Cell} Cell */
/** @typedef {{rows: number, cols: number, mines: number, no_guess: boolean, difficulty: string | null}} Setup */
/**
 * play/snapshot.py makes it.
 * @typedef {object} Game
 * @property {string} id
 * @property {number} revision
 * @property {Setup} setup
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
 * @property {Record<string, Cell[]>} marks
 * @property {boolean} more_hint
 * @property {boolean} odds_on
 * @property {{near: [number, number, number][], far: number | null} | null} odds
 */

const KEY = "gridwise-game";
/** The server leaves a game whose page is silent for much longer than this. */
const KEEP_ALIVE = 10_000;

export class Table {
  /** @type {Game | null} */
  game = null;
  #queue = Promise.resolve();
  /** Counts the requests that were queued, so that an overtaken answer can be dropped. */
  #sent = 0;
  #moves = new AbortController();

  /** @param {(game: Game) => void} changed @param {(refusal: Refusal) => void} refused */
  constructor(changed, refused) {
    this.changed = changed;
    this.refused = refused;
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
    this.#send(() => (id ? call("GET", `games/${id}`) : call("POST", "games", {})));
  }

  /** The game before it stays saved, unless it is given up. @param {Setup} setup */
  begin(setup, { giveUp = false } = {}) {
    if (!this.game?.moves) {
      this.#moves.abort(); // they wait for mines that may take long to lay
      this.#moves = new AbortController();
    }
    this.#send(async () => {
      const old = this.game;
      const game = await call("POST", "games", { setup, new: giveUp });
      if (old && old.id !== game.id) {
        const isKept = old.under_way && !giveUp;
        const leaving = isKept
          ? call("POST", `games/${old.id}/leave`)
          : call("DELETE", `games/${old.id}`);
        await leaving.catch(() => {});
      }
      return game;
    });
  }

  again() {
    this.#send(() => call("POST", `games/${this.game?.id}/again`));
  }

  /** @param {string} action @param {Cell} [cell] */
  move(action, cell) {
    const { signal } = this.#moves;
    this.#send(() => call("POST", `games/${this.game?.id}/moves`, { action, cell }, { signal }));
  }

  /** @param {() => Promise<Game>} request */
  #send(request) {
    this.#sent++;
    this.#queue = this.#queue.then(async () => {
      try {
        this.#take(await request().catch((error) => this.#replaceIfGone(error)));
      } catch (error) {
        if (error instanceof Refusal) this.refused(error);
        else if (!(error instanceof DOMException)) reportError(error);
      }
    });
  }

  /** @param {unknown} error @returns {Promise<Game>} */
  async #replaceIfGone(error) {
    if (!(error instanceof Refusal) || error.status !== 404) throw error;
    const game = await call("POST", "games", {});
    return this.game?.under_way ? { ...game, notice: error.message } : game;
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
