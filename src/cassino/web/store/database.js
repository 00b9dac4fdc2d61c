/** IndexedDB, a transaction at a time. */

export class StorageFault extends Error {
  /** @param {unknown} cause */
  constructor(cause) {
    super(String(cause));
    const full = cause instanceof DOMException && cause.name === "QuotaExceededError";
    /** The catalogue's key for it. */
    this.words = full ? "device.storage_full" : "device.storage_blocked";
  }
}

/**
 * A database of one store, as the function that runs a transaction on it.
 * @param {string} name
 * @param {string} storeName
 * @param {string | string[]} keyPath
 * @param {string[]} [indexes]
 */
export function database(name, storeName, keyPath, indexes = []) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let opened;

  /** @returns {Promise<IDBDatabase>} */
  const open = () =>
    new Promise((resolve, reject) => {
      const request = indexedDB.open(name, 1);
      request.onupgradeneeded = () => {
        const store = request.result.createObjectStore(storeName, { keyPath });
        for (const index of indexes) store.createIndex(index, index);
      };
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        const connection = request.result;
        connection.onclose = connection.onversionchange = () => {
          connection.close();
          opened = undefined;
        };
        resolve(connection);
      };
    });

  /**
   * Once the transaction is on disk, answers with what the function that `work` returned gives.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => () => T} work
   * @returns {Promise<T>}
   */
  async function transact(mode, work, again = Boolean(opened)) {
    try {
      opened ??= open();
      const transaction = (await opened).transaction(storeName, mode, { durability: "strict" });
      const result = work(transaction.objectStore(storeName));
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      return result();
    } catch (cause) {
      // Safari drops the connection of a page that has been in the background.
      opened = undefined;
      if (again) return transact(mode, work, false);
      throw new StorageFault(cause);
    }
  }

  return transact;
}
