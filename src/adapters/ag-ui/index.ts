import type { Adapter } from '../../core/index.js';
import { httpClient } from '../../http/index.js';
import { decodeRun } from './decoder.js';
import { messagesFor, resumeFor } from './input.js';
import { endpointFor, httpTraits, modelFor, type HttpAdapterOptions } from '../shared/options.js';
import { readReply } from '../shared/reply.js';

export interface AgUiOptions extends HttpAdapterOptions {
  /** The backend runs the whole team: it gets one thread for everyone and names each speaker. */
  directsTurns?: boolean;
}

/** For an AG-UI agent, as LangGraph, CrewAI, Mastra, Pydantic AI and others serve. */
export function agUiAdapter(options: AgUiOptions = {}): Adapter {
  const client = httpClient(options);
  const { directsTurns = false } = options;
  return {
    ...httpTraits(options),
    directsTurns,
    restrictions: () => (directsTurns ? { 'turn-order': 'The backend decides who speaks.' } : {}),
    respond(turn, { signal }) {
      const { agent, roster, steps } = turn;
      const messages = messagesFor(turn, directsTurns);
      const body = {
        threadId: turn.threadId,
        runId: `${turn.id}-${steps.length}`,
        messages,
        state: turn.state ?? {},
        tools: turn.tools.map(({ name, description, parameters }) => ({ name, description, parameters })),
        context: [],
        forwardedProps: directsTurns
          ? { agents: roster?.map(({ id, name, instructions, model }) => ({ id, name, instructions, model })) }
          : { agent: { id: agent.id, name: agent.name, model: modelFor(agent, options) } },
        resume: resumeFor(turn),
        ...options.body,
      };
      // Anything broader makes the reference encoder choose protobuf.
      const headers = { accept: 'text/event-stream' };
      return readReply(
        signal,
        () => client({ url: endpointFor(agent, options), body, headers, signal }),
        (reply) => decodeRun(reply, turn, messages),
      );
    },
  };
}
