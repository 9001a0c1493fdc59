export * from './back-off.js';
export * from './client.js';
export * from './endpoint.js';
export * from './errors.js';
export * from './json.js';
export type { RateLimit } from './rate-limit.js';
export * from './sse.js';
export * from './waiting.js';
