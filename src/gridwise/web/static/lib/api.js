// Calls the server, and says so when it has stopped.

import { byId } from "./dom.js";
import { onNewKey, ownerHeaders, signInAgain } from "./owner.js";

/** @typedef {import("../../../picture/paint.js").Cell} Cell */
/** @typedef {import("../../../picture/paint.js").Picture} Picture */
/** @typedef {{text: string, share: number | null, so_far?: any}} Progress */

const HEARTBEAT = 2000;
const banner = byId("stopped");
const lockedOut = byId("locked-out");

// At once, so that the link's token leaves the address.
ownerHeaders();
onNewKey(() => {
  lockedOut.hidden = true;
  for (const action of waiting) action();
});

/**
 * A reader's question, with the options that each answer stands for.
 * @typedef {{text: string, choices: {label: string, options: Record<string, unknown>}[]}} Question
 */

/** The server's answer to bad input. Its status is 0 if a banner says what is wrong. */
export class RequestError extends Error {
  /** @param {{message: string, field?: string | null, cells?: Cell[], question?: Question}} error */
  constructor({ message, field = null, cells = [], question }, status = 422) {
    super(message);
    this.field = field;
    this.cells = cells;
    this.question = question;
    this.status = status;
  }
}

/**
 * @param {string} method
 * @param {string} path After /api/.
 * @param {unknown} [body] A Blob is sent as it is, and anything else as JSON.
 * @param {{signal?: AbortSignal, keepalive?: boolean, progress?: (state: Progress) => void}} options
 * @returns {Promise<any>}
 */
export async function call(method, path, body, { progress, ...options } = {}) {
  const isFile = body instanceof Blob;
  const headers = {
    "Content-Type": isFile ? "application/octet-stream" : "application/json",
    Accept: progress ? "application/x-ndjson" : "application/json",
  };
  try {
    const sent = isFile ? body : JSON.stringify(body);
    /** @param {Record<string, string>} owner */
    const send = (owner) =>
      fetch(`/api/${path}`, { method, headers: { ...headers, ...owner }, body: sent, ...options });
    const owner = await ownerHeaders();
    let response = await send(owner);
    if (response.status === 401 && (await signInAgain(owner))) {
      response = await send(await ownerHeaders());
    }
    if (response.status === 401) {
      lockedOut.hidden = !(await isRunning());
      throw new RequestError({ message: "Open the link that gridwise printed." }, 0);
    }
    const type = response.headers.get("Content-Type");
    const isLines = type === "application/x-ndjson";
    if (!isLines && type !== "application/json") throw serverFault(response.status);
    const answer = isLines ? await lastLine(response, progress) : await response.json();
    if (answer.error) throw new RequestError(answer.error, response.ok ? 422 : response.status);
    return isLines ? answer.result : answer;
  } catch (error) {
    if (error instanceof RequestError || options.signal?.aborted) throw error;
    throw (await isRunning())
      ? serverFault(500)
      : new RequestError({ message: "gridwise has stopped." }, 0);
  }
}

/** @param {number} status */
function serverFault(status) {
  return new RequestError(
    { message: "That went wrong in gridwise. Its terminal may say why." },
    status,
  );
}

/** @param {Response} response @param {(state: Progress) => void} [progress] */
async function lastLine(response, progress) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let start = "";
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = start + lines[0];
    start = lines.pop() ?? "";
    for (const line of lines) {
      const event = JSON.parse(line);
      if (!event.progress) return event;
      progress?.(event.progress);
    }
  }
  throw new Error("the answer was cut off");
}

/** @type {(() => unknown)[]} */
const waiting = [];

/** Runs `action` now, and each time that the server comes back. @param {() => unknown} action */
export function whenRunning(action) {
  waiting.push(action);
  action();
}

async function isRunning() {
  const response = await fetch("/api/health").catch(() => null);
  const running = Boolean(response?.ok);
  const isBack = running && !banner.hidden;
  if (response?.status === 401) {
    // Only a classroom asks for a token here.
    banner.textContent = "gridwise was started again. Ask your teacher for the new link.";
  }
  banner.hidden = running;
  if (isBack) for (const action of waiting) action();
  return running;
}

setInterval(() => document.hidden || isRunning(), HEARTBEAT);
