import type { Adapter } from '../../core/index.js';
import {
  dropIfRefused,
  dropSchemaIfRefused,
  openAIFormat,
  httpAdapter,
  isAboutField,
  openAIRoute,
  type Correction,
} from '../kit/index.js';
import type { HttpAdapterOptions } from '../options.js';
import { decodeResponse } from './decoder.js';
import { inputFor } from './input.js';

/** OpenAI gives summaries only to a verified organisation. The effort that the author asked for stays. */
const noSummary: Correction = (refusal) => {
  if (!isAboutField(refusal, 'summary')) return;
  return {
    says: 'no summary of its reasoning is asked for',
    apply({ reasoning, ...body }) {
      const { summary, ...rest } = (reasoning ?? {}) as Record<string, unknown>;
      return Object.keys(rest).length > 0 ? { ...body, reasoning: rest } : body;
    },
  };
};

/** For OpenAI's Responses API, which llama.cpp and Ollama also speak. The service is asked to store nothing. */
export function openAIResponsesAdapter(options: HttpAdapterOptions = {}): Adapter {
  return httpAdapter(options, {
    request(turn, { url, model, history }) {
      const { agent, instructions, tools, steps } = turn;
      const format = openAIFormat(turn);
      const body = {
        model,
        instructions: instructions || undefined,
        input: inputFor(history, steps),
        stream: true,
        store: false,
        reasoning: { summary: 'auto' },
        include: tools.length ? ['reasoning.encrypted_content'] : undefined,
        temperature: agent.temperature,
        max_output_tokens: agent.maxTokens,
        // Left to itself, the service would make every argument a required one.
        tools: tools.length ? tools.map((tool) => ({ type: 'function', ...tool, strict: false })) : undefined,
        text: format && { format: { type: 'json_schema', ...format } },
      };
      return { url: openAIRoute(url, 'responses'), body };
    },
    decode: decodeResponse,
    corrections: [
      noSummary,
      dropSchemaIfRefused('text'),
      dropIfRefused('temperature', 'top_p', 'include', 'reasoning'),
    ],
    models: (url) => ({ url: openAIRoute(url, 'models') }),
  });
}
