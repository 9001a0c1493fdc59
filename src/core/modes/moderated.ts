import { mentionedIds } from '../mentions.js';
import { successorOf } from '../order.js';
import type { Agent } from '../types.js';
import type { ChatModeHandler, PlanContext, TurnPlan } from './mode.js';
import { rotate } from './round-robin.js';

const MAX_ASKS = 3;
const PERSON = 'PERSON';

/** The one agent that an answer names. Models add quotes, stops and whole sentences around the name. */
function namedIn(answer: string, agents: readonly Agent[]): string | undefined {
  const everyWordMentioned = answer
    .slice(0, 500)
    .replace(/[`*@]/g, '')
    .replace(/(?<![\p{L}\p{N}])(?=[\p{L}\p{N}])/gu, '@');
  const spelledAlike = agents.map(({ id, name }) => ({
    id,
    name: name.replace(/(?<=[^\p{L}\p{N}])(?=[\p{L}\p{N}])/gu, '@'),
  }));
  const named = mentionedIds(everyWordMentioned, spelledAlike);
  return named.length === 1 ? named[0] : undefined;
}

async function pickSpeaker(
  { agents, messages, pickedId, ask, signal }: PlanContext,
  { allowRepeats, ...backend }: ModeratorOptions,
): Promise<TurnPlan> {
  if (pickedId) return { speakers: [pickedId] };
  const lastId = messages.findLast((message) => message.agentId)?.agentId;
  const unmuted = agents.filter((agent) => !agent.muted);
  const eligible = unmuted.filter((agent) => allowRepeats || agent.id !== lastId || unmuted.length === 1);
  // A person who has just spoken is owed an answer.
  const mayReturnFloor = messages.at(-1)?.role === 'agent';

  const choices = eligible.map((agent) => agent.name).join(', ');
  const instructions = 'You chair a discussion. You never take part in it; you only choose who speaks next.';
  const question =
    `Who should speak next? Answer with exactly one of these names and nothing else: ${choices}.` +
    (mayReturnFloor ? ` If the discussion needs the person's input or is finished, answer ${PERSON}.` : '');

  for (let asked = 0; asked < MAX_ASKS && !signal.aborted; asked++) {
    const task = asked === 0 ? question : `Your last answer was not one of the choices. ${question}`;
    const answer = await ask({ instructions, task, ...backend }).catch(() => undefined);
    // The request has had its retries by now.
    if (answer === undefined) break;
    const named = namedIn(answer, agents);
    if (eligible.some((agent) => agent.id === named)) return { speakers: [named ?? ''] };
    if (mayReturnFloor && answer.replace(/\W/g, '').toUpperCase() === PERSON) return { speakers: [] };
  }
  const fallback = eligible.find((agent) => agent.enabled) ?? successorOf(agents, lastId ?? '');
  return { speakers: fallback ? [fallback.id] : [] };
}

export interface ModeratorOptions {
  /** The model and backend that pick. By default, the conversation's. */
  model?: string;
  backend?: string;
  /** Lets an agent speak twice in a row. */
  allowRepeats?: boolean;
}

/** Register the result to replace the built-in `moderated` mode with one that has these options. */
export function moderatedMode(options: ModeratorOptions = {}): ChatModeHandler {
  return {
    name: 'moderated',
    label: 'Moderated',
    description: 'A model picks who speaks next.',
    handleConversationProgression: rotate,
    planTurn: (context) => pickSpeaker(context, options),
  };
}
