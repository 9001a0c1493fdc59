import type { Adapter, Turn } from '../../core/index.js';
import { httpAdapter, openAIFormat, openAIRoute } from '../kit/index.js';
import type { HttpAdapterOptions } from '../options.js';
import { CORRECTIONS } from './corrections.js';
import { decodeChunks } from './decoder.js';
import { messagesFor, withEarlierReasoning } from './messages.js';

export interface OpenAIOptions extends HttpAdapterOptions {
  /** By default the newer name for api.openai.com, and `max_tokens` elsewhere, since Ollama ignores the newer one. */
  maxTokensField?: 'max_tokens' | 'max_completion_tokens';
}

/** For OpenAI-compatible chat completions: OpenAI, llama.cpp, Ollama, vLLM, LM Studio, OpenRouter and others. */
export function openAIAdapter(options: OpenAIOptions = {}): Adapter {
  /** The models that have sent `reasoning_content`, and so take it back. */
  const reasoners = new Set<string>();
  const keyOf = ({ agent }: Turn): string => `${agent.endpoint} ${agent.model}`;

  return httpAdapter(options, {
    request(turn, { url, model, history }) {
      const { agent, tools } = turn;
      const cap = options.maxTokensField ?? (url.host === 'api.openai.com' ? 'max_completion_tokens' : 'max_tokens');
      const format = openAIFormat(turn);
      const body = {
        model,
        messages: messagesFor(turn, history),
        stream: true,
        stream_options: { include_usage: true },
        temperature: agent.temperature,
        [cap]: agent.maxTokens,
        tools: tools.length ? tools.map((tool) => ({ type: 'function', function: tool })) : undefined,
        response_format: format && { type: 'json_schema', json_schema: format },
        // Behind a gateway too, Claude caches only when asked. It could never reuse the shared layout's one message.
        cache_control: /claude/i.test(model ?? '') && !turn.closing ? { type: 'ephemeral' } : undefined,
      };
      return {
        url: openAIRoute(url, 'chat/completions'),
        body: reasoners.has(keyOf(turn)) ? withEarlierReasoning(body, turn) : body,
      };
    },
    decode: (reply, turn) => decodeChunks(reply, () => reasoners.add(keyOf(turn))),
    corrections: CORRECTIONS,
    models: (url) => ({ url: openAIRoute(url, 'models') }),
  });
}
