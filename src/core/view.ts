import type { SeenMessage } from './adapter.js';
import { joinParts } from './parts.js';
import type { Agent, Briefing, FilePart, Message } from './types.js';

export const HISTORY_MESSAGES = 500;

export interface HistoryRequest {
  /** The messages before the turn, oldest first. */
  thread: readonly Message[];
  /** The opening question, which may come before `thread`. */
  opening?: Message;
  /** Whose whispers are included. With none, no whisper is. */
  viewerId?: string;
  maxMessages: number;
  /** How much of the token budget a message takes, the whole being 1. */
  shareOf?: (message: Message) => number;
}

export interface History extends Omit<Briefing, 'instructions'> {
  messages: SeenMessage[];
}

function filesOf({ role, parts }: Message): FilePart[] | undefined {
  return role === 'user' ? parts?.filter((part) => part.type === 'file') : undefined;
}

export function asSeen(message: Message): SeenMessage {
  const { id, role, agentId, name, round, parts } = message;
  // What was said before and after a tool call must not run together.
  const text = parts ? joinParts(parts, 'text', '\n\n') : message.text;
  const files = filesOf(message);
  return files ? { id, role, agentId, name, text, round, files } : { id, role, agentId, name, text, round };
}

function isVisible(message: Message, viewerId?: string): boolean {
  const { deleted, excluded, status, audience, text } = message;
  if (deleted || excluded || status === 'error' || status === 'streaming') return false;
  return (!audience || audience.some((id) => id === viewerId)) && (/\S/.test(text) || !!filesOf(message)?.length);
}

/** What an agent may see. Past the budget the oldest messages go first; the opening question and the last one stay. */
export function selectHistory(request: HistoryRequest): History {
  const { thread, viewerId, maxMessages, shareOf = () => 0 } = request;
  const opening = request.opening && isVisible(request.opening) ? request.opening : undefined;
  let used = opening ? shareOf(opening) : 0;

  const kept: Message[] = [];
  const overflow = thread.findLast((message) => {
    if (!isVisible(message, viewerId)) return false;
    if (message !== opening) used += shareOf(message);
    if (message !== opening && kept.length > 0 && (kept.length >= maxMessages || used > 1)) return true;
    kept.push(message);
    return false;
  });
  const isOpeningExtra = opening && !kept.includes(opening);
  const unloaded = (thread[0]?.depth ?? 0) - (isOpeningExtra ? 1 : 0);
  if (isOpeningExtra) kept.push(opening);
  kept.reverse();

  const ranges: [number, number][] = [];
  for (const { depth } of kept) {
    const last = ranges.at(-1);
    if (last?.[1] === depth) last[1] += 1;
    else ranges.push([depth, depth + 1]);
  }
  return { messages: kept.map(asSeen), ranges, trimmed: overflow || unloaded > 0 ? true : undefined };
}

/** The system prompt. It names the others and holds nothing else of theirs. */
export function instructionsFor(agent: Agent, agents: readonly Agent[], shared = '', userName = 'User'): string {
  const others = agents.filter(({ id }) => id !== agent.id).map(({ name }) => name);
  const setting =
    `You are ${agent.name}, in a conversation with ${[userName, ...others].join(', ')}. ` +
    `Their messages begin with their names. Write only your own reply, without your name in front.`;
  return [shared, agent.instructions, setting].filter((text) => text.trim()).join('\n\n');
}
