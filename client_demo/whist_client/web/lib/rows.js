// The device's store as the browser keeps it: bytes by key, in IndexedDB.

const ROWS = "rows";

/** @param {string} root the home page's address */
const nameOf = (root) => `whist ${root}`;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {string} root */
export const deleteRows = (root) => answerTo(indexedDB.deleteDatabase(nameOf(root)));

/** @param {string} root */
export async function openRows(root) {
  const opening = indexedDB.open(nameOf(root));
  opening.onupgradeneeded = () => opening.result.createObjectStore(ROWS);
  const database = await answerTo(opening);
  database.onversionchange = () => database.close(); // or it could not be erased

  return {
    /** In the order of their keys. @returns {Promise<Map<string, Uint8Array>>} */
    async read(prefix = "") {
      const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
      const rows = database.transaction(ROWS).objectStore(ROWS);
      const asked = [rows.getAllKeys(range), rows.getAll(range)];
      const [keys, values] = await Promise.all(asked.map(answerTo));
      return new Map(keys.map((key, n) => [String(key), values[n]]));
    },

    /** All or none. A row without a value is deleted. @param {Array<[string, Uint8Array?]>} changes */
    write(changes) {
      return new Promise((resolve, reject) => {
        const transaction = database.transaction(ROWS, "readwrite");
        const rows = transaction.objectStore(ROWS);
        for (const [key, value] of changes) void (value ? rows.put(value, key) : rows.delete(key));
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
    },

    close: () => database.close(),
  };
}
