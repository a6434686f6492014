// An IndexedDB that lives in memory, for PyScript where the real one is blocked. See storage.js.

import "fake-indexeddb/auto";
