import type { Turn } from './adapter.js';
import type { FilePart } from './types.js';

export interface PromptEntry {
  /** The id of its first message. */
  id: string;
  role: 'user' | 'assistant';
  text: string;
  /** Attached text files are already part of `text`. */
  images: FilePart[];
  /** On an `assistant` entry, for a backend that wants its reasoning back. */
  reasoning?: string;
}

/**
 * A turn's messages as any chat model takes them: the agent's own as `assistant`, everyone else's as `user` under their
 * names, roles alternating, and `user` first and last.
 */
export function chatHistory({ id, agent, messages, task }: Turn): PromptEntry[] {
  const entries: PromptEntry[] = [];
  const add = (entry: PromptEntry): void => {
    const last = entries.at(-1);
    if (last?.role !== entry.role) return void entries.push(entry);
    last.text += `\n\n${entry.text}`;
    last.images.push(...entry.images);
  };
  const cue = (key: string, text: string): void => add({ id: key, role: 'user', text, images: [] });

  for (const { id, agentId, name, text, files = [] } of messages) {
    const isOwn = agentId === agent.id;
    if (isOwn && entries.length === 0) cue(`${id}-cue`, `(${agent.name}, please open the conversation.)`);
    const documents = files.map((file) => (file.content === undefined ? '' : `\n\n[${file.name}]\n${file.content}`));
    add({
      id,
      role: isOwn ? 'assistant' : 'user',
      text: (isOwn ? text : `${name}: ${text}`) + documents.join(''),
      images: files.filter((file) => file.content === undefined),
    });
  }
  if (task) cue(`${id}-cue`, task);
  else if (entries.at(-1)?.role !== 'user') {
    cue(`${id}-cue`, `(${agent.name}, please ${entries.length > 0 ? 'go on' : 'open the conversation'}.)`);
  }
  return entries;
}
