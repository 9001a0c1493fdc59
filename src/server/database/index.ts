export { Batches } from './batches.js';
export { asRows, type Database } from './database.js';
export { keepHouse } from './housekeeping.js';
export { openDatabase } from './open.js';
export { ALREADY_APPLIED, type SqlStorage } from './sql-storage.js';
export type { Membership } from './traces-of-people.js';
