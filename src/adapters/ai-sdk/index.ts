import type { Adapter, Turn } from '../../core/index.js';
import { httpClient, type HttpRequest } from '../../http/index.js';
import { decodeUiMessage } from './decoder.js';
import { messagesFor } from './messages.js';
import { endpointFor, httpTraits, modelFor, type HttpAdapterOptions } from '../shared/options.js';
import { readReply } from '../shared/reply.js';

function requestFor(turn: Turn, options: HttpAdapterOptions): Omit<HttpRequest, 'signal'> {
  const { agent, tools, steps } = turn;
  const { id, name, temperature, maxTokens } = agent;
  const body = {
    id: turn.threadId,
    messages: messagesFor(turn),
    trigger: 'submit-message',
    messageId: steps.length > 0 ? turn.id : undefined,
    // The rest is for a route that cares to read it.
    model: modelFor(agent, options),
    agent: { id, name, temperature, maxTokens },
    tools: tools.length
      ? Object.fromEntries(tools.map(({ name, description, parameters }) => [name, { description, parameters }]))
      : undefined,
    ...options.body,
  };
  return { url: endpointFor(agent, options), body };
}

/** For a route that answers the AI SDK's `useChat` with a UI message stream. */
export function aiSdkAdapter(options: HttpAdapterOptions = {}): Adapter {
  const client = httpClient(options);
  return {
    ...httpTraits(options),
    respond: (turn, { signal }) =>
      readReply(signal, () => client({ ...requestFor(turn, options), signal }), decodeUiMessage),
  };
}
