export type { Authorize, Grant, Limits, ServerOptions } from './config/index.js';
export { createRoundtableServer, type RoundtableServer } from './create-server.js';
export type { ServerEvent } from './operations/index.js';
export type { PersonExport } from './rooms/index.js';
export { serve, type ListenOptions, type RunningServer } from './serve.js';
