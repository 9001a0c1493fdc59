export type * from './actions.js';
export type * from './settings.js';
export type * from './store.js';
