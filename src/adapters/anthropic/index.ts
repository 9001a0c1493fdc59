import type { Adapter, Turn } from '../../core/index.js';
import { httpClient, isLoopback, withPath, type HttpRequest } from '../../http/index.js';
import { decodeMessage } from './decoder.js';
import { messagesFor } from './messages.js';
import { endpointFor, httpTraits, modelFor, type HttpAdapterOptions } from '../shared/options.js';
import { readReply } from '../shared/reply.js';

const SERVICE_HEADERS = { 'anthropic-version': '2026-10-21', 'anthropic-dangerous-direct-browser-access': 'true' };
/** The protocol has no default of its own. */
const MAX_TOKENS = 4096;

function requestFor(turn: Turn, options: HttpAdapterOptions): Omit<HttpRequest, 'signal'> {
  const { agent, instructions, tools } = turn;
  const url = withPath(endpointFor(agent, options), (path) =>
    path.endsWith('/messages') ? path : `${path.replace(/\/v1$/, '')}/v1/messages`,
  );
  // Ollama's preflight refuses Anthropic's headers, and no local model server needs them.
  const isLocalModel = isLoopback(url) && !options.apiKey?.trim();
  const body = {
    model: modelFor(agent, options),
    max_tokens: agent.maxTokens ?? MAX_TOKENS,
    system: instructions || undefined,
    messages: messagesFor(turn),
    stream: true,
    // This version of Anthropic's own service refuses a temperature.
    temperature: isLocalModel ? agent.temperature : undefined,
    tools: tools.length
      ? tools.map(({ name, description, parameters }) => ({ name, description, input_schema: parameters }))
      : undefined,
    ...options.body,
  };
  const headers = isLocalModel ? {} : SERVICE_HEADERS;
  return { url, body, headers, keyHeader: 'x-api-key' };
}

/** For Anthropic's Messages protocol, which llama.cpp and Ollama also speak. */
export function anthropicAdapter(options: HttpAdapterOptions = {}): Adapter {
  const client = httpClient(options);
  return {
    ...httpTraits(options),
    respond: (turn, { signal }) =>
      readReply(signal, () => client({ ...requestFor(turn, options), signal }), decodeMessage),
  };
}
