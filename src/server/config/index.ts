export { loadConfigFile } from './file.js';
export type { Authorize, Grant } from './grant.js';
export { DEFAULT_LIMITS, type Limits } from './limits.js';
export { readConfig, storeSettingsOf, type Config } from './read.js';
export type { ServerOptions } from './schema.js';
