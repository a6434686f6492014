// PyScript opens IndexedDB before anything else, and waits for ever where storage is blocked.

const PROBE = "parlour:probe";
const PATIENCE_MS = 3000;

export function indexedDbWorks() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(PROBE);
    request.onsuccess = () => {
      request.result.close();
      resolve(true);
    };
    request.onerror = (event) => {
      event.preventDefault(); // Firefox would report it as uncaught.
      reject();
    };
    setTimeout(reject, PATIENCE_MS);
  }).catch(() => false);
}
