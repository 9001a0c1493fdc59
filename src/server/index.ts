export type { Authorize, Grant, Limits, ServerOptions } from './config.js';
export { createRoundtableServer, type RoundtableServer } from './create-server.js';
export { serve, type ListenOptions, type RunningServer } from './serve.js';
