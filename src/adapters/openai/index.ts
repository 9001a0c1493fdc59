import { chatHistory, type Adapter, type PromptEntry, type Turn } from '../../core/index.js';
import { httpClient, withPath, type HttpRequest } from '../../http/index.js';
import { decodeChunks } from './decoder.js';
import { endpointFor, httpTraits, modelFor, type HttpAdapterOptions } from '../shared/options.js';
import { readReply } from '../shared/reply.js';

export interface OpenAIOptions extends HttpAdapterOptions {
  /** By default the newer name for api.openai.com, and `max_tokens` elsewhere, since Ollama ignores the newer one. */
  maxTokensField?: 'max_tokens' | 'max_completion_tokens';
}

function toMessage({ role, text, images }: PromptEntry): object {
  const pictures = images.map(({ url }) => ({ type: 'image_url', image_url: { url } }));
  return { role, content: role === 'user' && images.length > 0 ? [{ type: 'text', text }, ...pictures] : text };
}

async function requestFor(turn: Turn, options: OpenAIOptions): Promise<Omit<HttpRequest, 'signal'>> {
  const { agent, instructions, tools, steps } = turn;
  const url = withPath(endpointFor(agent, options), (path) =>
    path.endsWith('/chat/completions') ? path : `${path || '/v1'}/chat/completions`,
  );
  const limit = options.maxTokensField ?? (url.host === 'api.openai.com' ? 'max_completion_tokens' : 'max_tokens');
  const body = {
    model: modelFor(agent, options),
    messages: [
      ...(instructions ? [{ role: 'system', content: instructions }] : []),
      ...chatHistory(turn).map(toMessage),
      ...(steps.length > 0 ? steps.flatMap((await import('./steps.js')).stepMessages) : []),
    ],
    stream: true,
    stream_options: { include_usage: true },
    temperature: agent.temperature,
    [limit]: agent.maxTokens,
    tools: tools.length ? tools.map((tool) => ({ type: 'function', function: tool })) : undefined,
    ...options.body,
  };
  return { url, body };
}

/** For OpenAI-compatible chat completions: OpenAI, llama.cpp, Ollama, vLLM, LM Studio, OpenRouter and others. */
export function openAIAdapter(options: OpenAIOptions = {}): Adapter {
  const client = httpClient(options);
  return {
    ...httpTraits(options),
    respond: (turn, { signal }) =>
      readReply(signal, async () => client({ ...(await requestFor(turn, options)), signal }), decodeChunks),
  };
}
