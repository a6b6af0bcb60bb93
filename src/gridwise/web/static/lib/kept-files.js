// Files that are too large to copy into each step of a draft, which holds only their keys.

/** @template T @param {(files: IDBObjectStore) => IDBRequest<T>} action @returns {Promise<T>} */
export function inDatabase(action) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("gridwise", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const request = action(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** Deletes the files of this screen that none of its drafts needs. Their keys begin with its name.
 * @param {string} screen @param {import("./shelf.js").Shelf} shelf */
export async function tidyFiles(screen, shelf) {
  const keys = await inDatabase((files) => files.getAllKeys()).catch(() => []);
  for (const key of keys.map(String)) {
    if (key.startsWith(`${screen}-`) && !shelf.mentions(key)) {
      await inDatabase((files) => files.delete(key));
    }
  }
}
