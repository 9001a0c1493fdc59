import type { ConversationStorage, Signal } from '../core/storage.js';
import type { Head, Message } from '../core/types.js';

interface Kept {
  head: Head;
  /** By depth. Most depths have a single message; the rest also have those of other branches. */
  levels: (Message | Message[])[];
}

/** The store's default: it keeps records for as long as the page lives, and connects nobody. */
export function recordStorage(conversations = new Map<string, Kept>()): ConversationStorage {
  return {
    readHead: async (id) => conversations.get(id)?.head,
    readMessages: async (id, from, to) => conversations.get(id)?.levels.slice(from, to).flat() ?? [],
    async write(id, { head, messages, cleared }) {
      const kept = conversations.get(id);
      if ((kept?.head.revision ?? 0) !== head.revision - 1) return 'conflict';
      const levels = kept && !cleared ? kept.levels : [];
      for (const message of messages) {
        const level = levels[message.depth];
        const others = level && [level].flat().filter((other) => other.id !== message.id);
        levels[message.depth] = others?.length ? [...others, message] : message;
      }
      conversations.set(id, { head, levels });
      return 'stored';
    },
  };
}

interface Member {
  id: string;
  onSignal(signal: Signal): void;
  closed: Promise<void>;
}

/** A storage that several stores in one page or process can share. Nothing is written to the device. */
export function memoryStorage(): ConversationStorage {
  const conversations = new Map<string, Kept>();
  const drafts = new Map<string, string>();
  const members = new Map<string, Member>();
  const tell = (id: string, signal: Signal, sender?: Member): void => {
    for (const member of members.values()) {
      if (member.id === id && member !== sender) queueMicrotask(() => member.onSignal(signal));
    }
  };

  return {
    ...recordStorage(conversations),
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
