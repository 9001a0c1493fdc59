import type { Connection, Signal } from '../../core/index.js';

type Listener = (signal?: Signal) => void;

/** One channel for each name, so that this page's members hear a signal at once, and only once. */
const rooms = new Map<string, { channel: BroadcastChannel; listeners: Set<Listener> }>();

/** Joins everyone, in any tab, who has joined under these names. */
export function joinChannel(names: string[], listener: Listener): { post: Listener; close(): void } {
  const name = `agent-roundtable ${JSON.stringify(names)}`;
  const room = rooms.get(name) ?? { channel: new BroadcastChannel(name), listeners: new Set() };
  const { channel, listeners } = room;
  const tell = (signal?: Signal, sender?: Listener): void => {
    for (const other of listeners) if (other !== sender) queueMicrotask(() => listeners.has(other) && other(signal));
  };
  rooms.set(name, room);
  listeners.add(listener);
  channel.onmessage = ({ data }) => tell(data);
  return {
    post(signal) {
      if (!listeners.has(listener)) return;
      channel.postMessage(signal);
      tell(signal, listener);
    },
    close() {
      if (!listeners.delete(listener) || listeners.size > 0) return;
      channel.close();
      rooms.delete(name);
    },
  };
}

export function broadcast(names: string[], signal?: Signal): void {
  const member = joinChannel(names, () => undefined);
  member.post(signal);
  member.close();
}

/** Connects the stores that have one conversation open. */
export function joinTabs(key: string, id: string, onSignal: (signal: Signal) => void): Connection {
  // The key's channel carries a signal only when all its conversations are erased.
  const hear: Listener = (signal) => signal && onSignal(signal);
  const [own, all] = [joinChannel([key, id], hear), joinChannel([key], hear)];
  return { post: own.post, close: () => [own, all].forEach((member) => member.close()) };
}
