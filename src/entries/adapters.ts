export { agUiAdapter, type AgUiOptions } from '../adapters/ag-ui/index.js';
export { aiSdkAdapter } from '../adapters/ai-sdk/index.js';
export { anthropicAdapter } from '../adapters/anthropic/index.js';
export { demoAdapter, type DemoOptions } from '../adapters/demo/index.js';
export { openAIResponsesAdapter } from '../adapters/openai-responses/index.js';
export { openAIAdapter, type OpenAIOptions } from '../adapters/openai/index.js';
export { quorumAdapter, type QuorumOptions } from '../adapters/quorum/index.js';

export {
  BackendError,
  base64Of,
  callsIn,
  chatHistory,
  dropIfRefused,
  dropSchemaIfRefused,
  strictSchema,
  openAIFormat,
  eventParser,
  functionCall,
  httpAdapter,
  httpClient,
  isAboutField,
  openAIRoute,
  openedWith,
  parseEndpoint,
  RAN_ON_SERVER,
  readReply,
  requestJson,
  resultText,
  withPath,
  type Correction,
  type Decoder,
  type Fix,
  type Protocol,
  type Reply,
} from '../adapters/kit/index.js';

export type { Backend, BackendKit, HttpAdapterOptions } from '../adapters/index.js';
export type {
  Adapter,
  AdapterEvent,
  Command,
  Control,
  PromptEntry,
  RequestFields,
  Restrictions,
  SeenCall,
  SeenMessage,
  Tool,
  ToolDefinition,
  Turn,
} from '../core/index.js';
export type { RateLimit } from '../http/index.js';
