import type { Adapter } from '../../core/index.js';
import { httpAdapter } from '../kit/index.js';
import type { HttpAdapterOptions } from '../options.js';
import { problems } from '../problems.js';
import { decodeRun } from './decoder.js';
import { messagesFor, resumeFor } from './input.js';

export interface AgUiOptions extends HttpAdapterOptions {
  /** The backend runs the whole team: it gets one thread for everyone and names each speaker. */
  directsTurns?: boolean;
}

/** For an AG-UI agent, as LangGraph, CrewAI, Mastra, Pydantic AI and others serve. */
export function agUiAdapter(options: AgUiOptions = {}): Adapter {
  const { directsTurns = false } = options;
  const adapter = httpAdapter(options, {
    request(turn, { model }) {
      const { agent, roster, steps } = turn;
      const body = {
        threadId: turn.threadId,
        runId: `${turn.id}-${steps.length}`,
        messages: messagesFor(turn, directsTurns),
        state: turn.state ?? {},
        tools: turn.tools.map(({ name, description, parameters }) => ({ name, description, parameters })),
        context: [],
        forwardedProps: directsTurns
          ? { agents: roster?.map(({ id, name, instructions, model }) => ({ id, name, instructions, model })) }
          : { agent: { id: agent.id, name: agent.name, model } },
        resume: resumeFor(turn),
      };
      // Anything broader makes the reference encoder choose protobuf.
      return { body, headers: { accept: 'text/event-stream' } };
    },
    decode: (reply, turn) => decodeRun(reply, turn, () => messagesFor(turn, directsTurns)),
  });
  return {
    ...adapter,
    directsTurns,
    restrictions: () => (directsTurns ? { 'turn-order': problems.wordings['backend-directs-turns'] } : {}),
  };
}
