export type { SetAsideCopy } from './database.js';
export { draftMethods } from './drafts.js';
export { notesUnder, readNote, writeNote } from './notes.js';
export { indexedDBStorage, type IndexedDBStorage } from './storage.js';
export { joinTabs } from './tabs.js';
export { UnsentShelf, type Unsent } from './unsent-shelf.js';
