import type { Adapter } from '../core/index.js';

export type RequestHeaders = Record<string, string> | (() => Record<string, string> | Promise<Record<string, string>>);

/** Where a backend is, and how to get in. */
export interface Connection {
  endpoint?: string;
  model?: string;
  apiKey?: string;
  headers?: RequestHeaders;
}

export interface Backend {
  load(): Promise<(connection: Connection) => Adapter>;
  /** Stated here because the store asks before the first turn. Such a backend loads as soon as it is named. */
  directsTurns?: true;
  /** It answers without a request, and gives its own name as the model. */
  inProcess?: true;
}

/** What the `backend` attribute can name. */
export const BACKENDS = {
  demo: { load: () => import('../adapters/demo/index.js').then((code) => () => code.demoAdapter()), inProcess: true },
  openai: { load: () => import('../adapters/openai/index.js').then((code) => code.openAIAdapter) },
  anthropic: { load: () => import('../adapters/anthropic/index.js').then((code) => code.anthropicAdapter) },
  'ai-sdk': { load: () => import('../adapters/ai-sdk/index.js').then((code) => code.aiSdkAdapter) },
  'ag-ui': { load: () => import('../adapters/ag-ui/index.js').then((code) => code.agUiAdapter) },
  quorum: { load: () => import('../adapters/quorum/index.js').then((code) => code.quorumAdapter), directsTurns: true },
} satisfies Record<string, Backend>;

export type BackendName = keyof typeof BACKENDS;

export const BACKEND_NAMES = Object.keys(BACKENDS) as BackendName[];
