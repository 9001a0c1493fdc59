export * from './attribute-reader.js';
export * from './backends.js';
export * from './persist.js';
export * from './read-agents.js';
export * from './server-shelf.js';
export * from './store-setup.js';
export * from './stores.js';
export * from './extensions/index.js';
