import type { SeenMessage } from './adapter.js';
import { joinParts } from './parts.js';
import type { Agent, Briefing, FilePart, Message } from './types.js';

export const HISTORY_MESSAGES = 500;

export interface History extends Omit<Briefing, 'instructions'> {
  messages: SeenMessage[];
}

function filesOf({ role, parts }: Message): FilePart[] | undefined {
  return role === 'user' ? parts?.filter((part) => part.type === 'file') : undefined;
}

export function asSeen(message: Message): SeenMessage {
  const { id, role, agentId, name, round, backendId, parts } = message;
  // What was said before and after a tool call must not run together.
  const text = parts ? joinParts(parts, 'text', '\n\n') : message.text;
  return { id, role, agentId, name, text, round, backendId, files: filesOf(message) };
}

/** Without a viewer, no whisper is visible. */
export function isVisible(message: Message, viewerId?: string): boolean {
  const { deleted, excluded, status, audience, text } = message;
  if (deleted || excluded || status === 'error' || status === 'streaming') return false;
  return (!audience || audience.some((id) => id === viewerId)) && (/\S/.test(text) || !!filesOf(message)?.length);
}

/** What an agent is given of the messages that were `kept`, oldest first. */
export function historyOf(kept: readonly Message[], isTrimmed: boolean): History {
  const ranges: [number, number][] = [];
  for (const { depth } of kept) {
    const last = ranges.at(-1);
    if (last?.[1] === depth) last[1] += 1;
    else ranges.push([depth, depth + 1]);
  }
  return { messages: kept.map(asSeen), ranges, trimmed: isTrimmed || undefined };
}

/** The system prompt. It names the others and holds nothing else of theirs. */
export function instructionsFor(agent: Agent, agents: readonly Agent[], shared = '', userName = 'User'): string {
  const others = agents.filter(({ id }) => id !== agent.id).map(({ name }) => name);
  const setting =
    `You are ${agent.name}, in a conversation with ${[userName, ...others].join(', ')}. ` +
    `Their messages begin with their names. Write only your own reply, without your name in front.`;
  return [shared, agent.instructions, setting].filter((text) => text.trim()).join('\n\n');
}
