import type { Adapter } from '../../core/index.js';
import { httpAdapter } from '../kit/index.js';
import type { HttpAdapterOptions } from '../options.js';
import { decodeUiMessage } from './decoder.js';
import { messagesFor } from './messages.js';

/** For a route that answers the AI SDK's `useChat` with a UI message stream. */
export function aiSdkAdapter(options: HttpAdapterOptions = {}): Adapter {
  return httpAdapter(options, {
    request(turn, { model, history }) {
      const { agent, tools, steps } = turn;
      const { id, name, temperature, maxTokens } = agent;
      const body = {
        id: turn.threadId,
        messages: messagesFor(turn, history),
        trigger: 'submit-message',
        messageId: steps.length > 0 ? turn.id : undefined,
        // The rest is for a route that cares to read it.
        model,
        output: turn.output,
        agent: { id, name, temperature, maxTokens },
        tools: tools.length
          ? Object.fromEntries(tools.map(({ name, description, parameters }) => [name, { description, parameters }]))
          : undefined,
      };
      return { body };
    },
    decode: decodeUiMessage,
  });
}
