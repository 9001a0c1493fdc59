/** The data of a conversation. All of it is JSON, and `Head` and `Message` are what a storage keeps. */
export type { AgentProfile } from '../agent-fields.js';
export type * from './agents.js';
export * from './head.js';
export type * from './jobs.js';
export type * from './json.js';
export type * from './messages.js';
export type * from './origins.js';
export type * from './parts.js';
export type * from './runs.js';
export type * from './stats.js';
export type * from './usage.js';
