import { demoAdapter, openAIAdapter, type OpenAIOptions } from '../../src/entries/adapters.js';
import type { Adapter } from '../../src/index.js';

/** Says `text` and then stays in mid-reply until it is stopped. */
export function pausingAfter(text: string, type: 'text' | 'reasoning' = 'text'): Adapter {
  return {
    async *respond(_turn, { signal }) {
      if (text) yield { type, text };
      await new Promise((resolve) => signal.addEventListener('abort', resolve));
    },
  };
}

export const metered: Adapter = {
  async *respond({ agent, messages }) {
    yield { type: 'text', text: `${agent.name} would set the floor at $${messages.length * 10}.` };
    yield { type: 'usage', inputTokens: 90 * messages.length, outputTokens: 40, cost: 0.001 * messages.length };
  },
};

export const restricting: Adapter = {
  ...demoAdapter(),
  restrictions: () => ({ roster: 'The debate has begun.', 'turn-order': 'The backend decides who speaks.' }),
};

/** The real OpenAI adapter with `answer` in place of the network, so that the words on screen are the real ones. */
export function server(answer: typeof fetch, options?: OpenAIOptions): Adapter {
  return openAIAdapter({
    endpoint: 'http://models.localhost/v1',
    model: 'small',
    retries: 0,
    fetch: answer,
    ...options,
  });
}

export function refusing(status: number, message: string, headers?: HeadersInit): Adapter {
  return server(async () => Response.json({ error: { message } }, { status, headers }));
}

/** Streams the start of a reply, then `events`, and closes the connection. */
export function breakingOff(...events: object[]): Adapter {
  const start = { choices: [{ delta: { content: 'Before that, look at how many' } }] };
  const body = [start, ...events].map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
  return server(async () => new Response(body, { headers: { 'content-type': 'text/event-stream' } }));
}
