import {
  listedCost,
  reportedIn,
  usageOf,
  type Agent,
  type AgentProfile,
  type ReportedUsage,
  type SeenMessage,
  type Turn,
} from '../../core/index.js';
import type { Conversation } from '../conversation.js';
import { createId } from '../ids.js';
import { bodyFor } from '../settings.js';
import { problems } from './problems.js';
import { requireAdapter } from './turn-context.js';

const MAX_ANSWER_LENGTH = 20_000;

interface Question {
  /** It has no seat, so all the messages are others' to it. */
  agent: AgentProfile;
  messages: readonly SeenMessage[];
  task: string;
  signal: AbortSignal;
}

/** Puts a question to a model that leaves no message. Its usage counts towards the totals and caps. */
export async function askOffThread(conversation: Conversation, question: Question): Promise<string> {
  const { messages, task, signal } = question;
  const { head, settings } = conversation;
  const adapter = requireAdapter(conversation, question.agent);
  if (adapter.directsTurns) throw problems.error('planning-not-possible');

  const id = createId();
  const agent: Agent = { ...question.agent, id, enabled: false, muted: false, displayOrder: -1, addedAt: '', tint: 0 };
  const turn: Turn = {
    ...{ id, threadId: id, conversationId: conversation.id, round: head.round, agent, task },
    instructions: agent.instructions,
    agents: head.agents.map(({ id, name }) => ({ id, name })),
    messages: messages.map(({ files, ...message }) => message),
    body: bodyFor(settings, agent),
    tools: [],
    steps: [],
  };

  let answer = '';
  let usage: ReportedUsage | undefined;
  try {
    for await (const event of adapter.respond(turn, { signal })) {
      usage = event.type === 'usage' ? { ...usage, ...reportedIn(event) } : (usage ?? {});
      if (event.type === 'text') answer += event.text;
      if (signal.aborted || answer.length > MAX_ANSWER_LENGTH) break;
    }
    return answer;
  } finally {
    const priced = usage && usageOf(usage, listedCost(usage, agent.model ?? adapter.model, settings.prices));
    if (priced) void conversation.dispatch({ type: 'spend', usage: priced });
  }
}
