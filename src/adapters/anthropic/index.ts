import type { Adapter, Turn } from '../../core/index.js';
import { isLoopback, withPath } from '../../http/index.js';
import {
  dropIfRefused,
  dropSchemaIfRefused,
  strictSchema,
  httpAdapter,
  isAboutField,
  type Correction,
  type ProtocolRequest,
  type RequestBody,
} from '../kit/index.js';
import type { HttpAdapterOptions } from '../options.js';
import { decodeMessage } from './decoder.js';
import { messagesFor } from './messages.js';

const SERVICE_HEADERS = { 'anthropic-version': '2026-10-21', 'anthropic-dangerous-direct-browser-access': 'true' };
/** The protocol has no default of its own, and thinking counts against it. */
const MAX_TOKENS = 32_000;
const MAX_TOKENS_OF_A_SMALL_MODEL = 4096;
const CACHED = { type: 'ephemeral' };

const lowerCap: Correction = (refusal, { max_tokens: sent }) => {
  if (!isAboutField(refusal, 'max_tokens') && !isAboutField(refusal, 'max_completion_tokens')) return;
  const stated = Number(/> (\d+), which is the maximum/.exec(refusal.reason ?? '')?.[1]);
  const cap =
    stated ||
    (sent === MAX_TOKENS && /too large|less than|range|at most/.test(refusal.reason ?? '')
      ? MAX_TOKENS_OF_A_SMALL_MODEL
      : 0);
  if (!cap) return;
  return {
    says: `"max_tokens" is at most ${cap}`,
    apply: (body) => ({ ...body, max_tokens: Math.min(cap, Number(body.max_tokens)) }),
  };
};

/** The cache is reused by whole messages. The shared layout has one, which changes, so only what is before it is kept. */
function systemAndCache({ instructions, closing }: Turn): RequestBody {
  if (!closing) return { system: instructions || undefined, cache_control: CACHED };
  return { system: instructions ? [{ type: 'text', text: instructions, cache_control: CACHED }] : undefined };
}

/** For Anthropic's Messages protocol, which llama.cpp and Ollama also speak. */
export function anthropicAdapter(options: HttpAdapterOptions = {}): Adapter {
  const isLocalModel = (url: URL): boolean => isLoopback(url) && !options.apiKey?.trim();

  function route(endpoint: URL, name: string): Required<ProtocolRequest> {
    const baseOf = (path: string): string =>
      path.endsWith('/messages') ? path.replace(/\/messages$/, '') : `${path.replace(/\/v1$/, '')}/v1`;
    // Ollama's preflight refuses Anthropic's headers, and no local model server needs them.
    const headers = isLocalModel(endpoint) ? {} : SERVICE_HEADERS;
    return { url: withPath(endpoint, (path) => `${baseOf(path)}/${name}`), headers, keyHeader: 'x-api-key' };
  }

  return httpAdapter(options, {
    request(turn, { url, model, history }) {
      const { agent, tools, steps } = turn;
      const schema = strictSchema(turn.output, {});
      const body = {
        model,
        max_tokens: agent.maxTokens ?? MAX_TOKENS,
        ...systemAndCache(turn),
        messages: messagesFor(history, steps),
        stream: true,
        // This version of Anthropic's own service refuses a temperature.
        temperature: isLocalModel(url) ? agent.temperature : undefined,
        tools: tools.length
          ? tools.map(({ name, description, parameters }) => ({ name, description, input_schema: parameters }))
          : undefined,
        output_config: schema && { format: { type: 'json_schema', schema } },
      };
      return { ...route(url, 'messages'), body };
    },
    decode: decodeMessage,
    corrections: [
      lowerCap,
      dropSchemaIfRefused('output_config'),
      dropIfRefused('temperature', 'top_p', 'top_k', 'cache_control'),
    ],
    models(endpoint) {
      const request = route(endpoint, 'models');
      // The list comes in pages of twenty otherwise.
      request.url.searchParams.set('limit', '1000');
      return request;
    },
  });
}
