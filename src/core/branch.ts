import type { Message } from './types/index.js';

/** The messages from depth `from` on that lead to `leafId`. Throws if one of them is missing from `records`. */
export function branchTo(records: readonly Message[], leafId: string | null, from: number): Message[] {
  const byId = new Map(records.map((message) => [message.id, message]));
  const branch: Message[] = [];
  for (let id = leafId; id !== null;) {
    const message = byId.get(id);
    if (!message) throw new Error(`Message "${id}" is missing from the storage.`);
    byId.delete(id);
    branch.push(message);
    id = message.depth > from ? message.parentId : null;
  }
  return branch.reverse();
}

export function countDeleted(messages: readonly Message[]): number {
  return messages.reduce((count, { deleted }) => (deleted ? count + 1 : count), 0);
}
