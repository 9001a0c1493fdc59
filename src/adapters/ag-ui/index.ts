import type { Adapter } from '../../core/index.js';
import { httpAdapter } from '../kit/index.js';
import type { HttpAdapterOptions } from '../options.js';
import { problems } from '../problems.js';
import { decodeRun } from './decoder.js';
import { messagesFor, resumesFor, uuidOf } from './input.js';
import { readThreadState } from './thread-state.js';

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
      const resumes = resumesFor(turn);
      // Older bridges to LangGraph know only this way to resume.
      const command = resumes[0]?.isLegacy ? { resume: resumes[0].resume.payload ?? false } : undefined;
      const speakers = directsTurns
        ? { agents: roster?.map(({ id, name, instructions, model }) => ({ id, name, instructions, model })) }
        : { agent: { id: agent.id, name: agent.name, model } };
      const body = {
        // LangGraph's server takes nothing else.
        threadId: uuidOf(turn.threadId),
        runId: `${turn.id}-${steps.length}`,
        messages: messagesFor(turn, directsTurns),
        state: readThreadState(turn.state).state ?? {},
        tools: turn.tools.map(({ name, description, parameters }) => ({ name, description, parameters })),
        context: [],
        forwardedProps: { ...speakers, output: turn.output, command },
        resume: resumes.length > 0 ? resumes.map(({ resume }) => resume) : undefined,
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
