export { agUiAdapter, type AgUiOptions } from '../adapters/ag-ui/index.js';
export { aiSdkAdapter } from '../adapters/ai-sdk/index.js';
export { anthropicAdapter } from '../adapters/anthropic/index.js';
export { demoAdapter, type DemoOptions } from '../adapters/demo/index.js';
export { openAIAdapter, type OpenAIOptions } from '../adapters/openai/index.js';
export { quorumAdapter, type QuorumOptions } from '../adapters/quorum/index.js';

export { chatHistory, type PromptEntry } from '../core/prompt.js';
export type * from '../core/adapter.js';
export type { RateLimit } from '../http/rate-limit.js';
export type { HttpAdapterOptions } from '../adapters/shared/options.js';
