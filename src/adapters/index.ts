export { agUiAdapter, type AgUiOptions } from './ag-ui.js';
export { aiSdkAdapter } from './ai-sdk.js';
export { anthropicAdapter } from './anthropic.js';
export { demoAdapter, type DemoOptions } from './demo.js';
export { openAIAdapter, type OpenAIOptions } from './openai.js';
export { quorumAdapter, type QuorumOptions } from './quorum.js';

export { chatHistory, type PromptEntry } from '../core/prompt.js';
export type * from '../core/adapter.js';
export type { RateLimit } from '../http/rate-limit.js';
export type { HttpAdapterOptions } from './shared/options.js';
