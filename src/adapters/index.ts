export * from './backends.js';
export type { HttpAdapterOptions } from './options.js';
