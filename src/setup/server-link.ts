/** What only a page with a server loads. */
export * from '../sync/server/index.js';
