import { fileByDepth, type ConversationStorage, type Head, type Levels, type Signal } from '../core/index.js';

interface Member {
  id: string;
  onSignal(signal: Signal): void;
  closed: Promise<void>;
}

/** A storage that several stores in one page or process can share. Nothing is written to the device. */
export function memoryStorage(): ConversationStorage {
  const conversations = new Map<string, { head: Head; levels: Levels }>();
  const drafts = new Map<string, string>();
  const members = new Map<string, Member>();
  const tell = (id: string, signal: Signal, sender?: Member): void => {
    for (const member of members.values()) {
      if (member.id === id && member !== sender) queueMicrotask(() => member.onSignal(signal));
    }
  };

  return {
    readHead: async (id) => conversations.get(id)?.head,
    readMessages: async (id, from, to) => conversations.get(id)?.levels.slice(from, to).flat() ?? [],
    async write(id, { head, messages, cleared }) {
      const kept = conversations.get(id);
      if ((kept?.head.revision ?? 0) !== head.revision - 1) return 'conflict';
      const levels = kept && !cleared ? kept.levels : [];
      fileByDepth(levels, messages);
      conversations.set(id, { head, levels });
      return 'stored';
    },
    async connect(id, owner, onSignal) {
      let announceClose: () => void;
      const member = { id, onSignal, closed: new Promise<void>((resolve) => (announceClose = resolve)) };
      members.set(owner, member);
      return {
        post: (signal) => tell(id, signal, member),
        whenGone: async (other) => members.get(other)?.closed,
        close() {
          members.delete(owner);
          announceClose();
        },
      };
    },
    list: async () =>
      [...conversations].map(([id, { head }]) => ({
        id,
        title: head.title,
        updatedAt: head.updatedAt,
        length: head.length,
        deletedCount: head.deletedCount,
      })),
    async remove(id) {
      conversations.delete(id);
      drafts.delete(id);
      tell(id, { type: 'removed' });
    },
    readDraft: async (id) => drafts.get(id),
    writeDraft: async (id, text) => void drafts.set(id, text),
  };
}
