export { demoAdapter, type DemoOptions } from './demo.js';
export { openAIAdapter, type OpenAIOptions } from './openai.js';

export { chatHistory, type PromptEntry } from '../core/prompt.js';
export type * from '../core/adapter.js';
export type { RateLimit } from '../http/rate-limit.js';
export type { HttpAdapterOptions } from './shared/options.js';
