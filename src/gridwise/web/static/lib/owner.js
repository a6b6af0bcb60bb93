// Proves to the server that this browser is its owner's. web/owner.py has the other half.
//
// While gridwise is stopped, another user's program can serve this address and read what is stored
// for it. So the key is stored in a form that a script can sign with, but cannot read.

const KEY = "owner";
const address = new URL(location.href);
const linkToken = address.searchParams.get("token");
const otherTabs = new BroadcastChannel("gridwise-owner");

/** @type {Promise<Record<string, string>> | null} */
let headers = null;

/** The headers that let a request touch saved games. None if this browser has no key. */
export function ownerHeaders() {
  headers ??= signIn().catch(() => {
    // The server is stopped, or storage is forbidden. The address then keeps its token.
    headers = null;
    return bearer(linkToken);
  });
  return headers;
}

/** Signs in again, as each run of the server needs. True if that gives other headers. */
export async function signInAgain(/** @type {Record<string, string>} */ refused) {
  headers = null;
  return (await ownerHeaders()).Authorization !== refused.Authorization;
}

/** Runs `action` when another tab has opened the link. @param {() => void} action */
export function onNewKey(action) {
  otherTabs.addEventListener("message", action);
}

async function signIn() {
  const response = await fetch("/api/sign-in", { headers: bearer(linkToken) });
  /** @type {{challenge?: string, key?: string | null}} */
  const { challenge, key } = await response.json();
  if (!challenge) return {};
  if (key) await keep(key);
  /** @type {CryptoKey | undefined} */
  const stored = await withKeys("readonly", (keys) => keys.get(KEY));
  if (!stored) return {};
  const signature = new Uint8Array(await crypto.subtle.sign("HMAC", stored, bytes(challenge)));
  return bearer(Array.from(signature, (byte) => byte.toString(16).padStart(2, "0")).join(""));
}

/** @param {string} text */
async function keep(text) {
  const [algorithm, extractable] = [{ name: "HMAC", hash: "SHA-256" }, false];
  const key = await crypto.subtle.importKey("raw", bytes(text), algorithm, extractable, ["sign"]);
  await withKeys("readwrite", (keys) => keys.put(key, KEY));
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
  otherTabs.postMessage("new key");
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(keys: IDBObjectStore) => IDBRequest<T>} use
 * @returns {Promise<T>}
 */
function withKeys(mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("gridwise-owner");
    opening.onerror = () => reject(opening.error);
    opening.onupgradeneeded = () => opening.result.createObjectStore("keys");
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("keys", mode);
      const request = use(transaction.objectStore("keys"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** @param {string | null} token @returns {Record<string, string>} */
function bearer(token) {
  return token ? { Authorization: `Bearer ${token}` } : {};
}

/** @param {string} text */
function bytes(text) {
  return new TextEncoder().encode(text);
}
