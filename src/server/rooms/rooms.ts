import { unavailable } from '../errors.js';
import { Room } from './room.js';
import type { Services } from './services.js';

const SWEEP_MS = 5000;

interface Entry {
  room: Room;
  users: number;
  /** Whether the last sweep found it idle, and nobody has used it since. */
  wasIdle: boolean;
}

/** The conversations that this instance has open. One that nobody reads and that runs no turn is closed. */
export class Rooms {
  isDraining = false;

  readonly #services: Services;
  readonly #entries = new Map<string, Entry>();
  readonly #sweeper: NodeJS.Timeout;

  constructor(services: Services) {
    this.#services = services;
    const intervalMs = Math.min(SWEEP_MS, (services.config.limits.approvalSeconds * 1000) / 4);
    this.#sweeper = setInterval(() => this.#sweep(), intervalMs).unref();
  }

  /** Keeps the conversation open while `work` lasts. */
  async use<Result>(key: string, work: (room: Room) => Result | Promise<Result>): Promise<Result> {
    if (this.isDraining) throw unavailable('server-restarting');
    const entry = this.#entries.get(key) ?? { room: new Room(key, this.#services), users: 0, wasIdle: false };
    this.#entries.set(key, entry);
    entry.users += 1;
    entry.wasIdle = false;
    try {
      await entry.room.untilLoaded();
      if (this.isDraining) throw unavailable('server-restarting');
      return await work(entry.room);
    } finally {
      entry.users -= 1;
    }
  }

  async drain(seconds: number): Promise<void> {
    this.isDraining = true;
    clearInterval(this.#sweeper);
    let timer: NodeJS.Timeout | undefined;
    const deadline = new Promise((resolve) => (timer = setTimeout(resolve, seconds * 1000)));
    const closing = [...this.#entries.values()].map(async ({ room }) => {
      await room.drain(deadline);
      for (const reader of room.broadcast.readers.keys()) reader.close();
      await room.store.destroy();
    });
    await Promise.all(closing).finally(() => clearTimeout(timer));
  }

  #sweep(): void {
    for (const [key, entry] of this.#entries) {
      const { room, users, wasIdle } = entry;
      room.stopIfUnanswered();
      entry.wasIdle = users === 0 && room.broadcast.readers.size === 0 && !room.isBusy;
      if (!wasIdle || !entry.wasIdle) continue;
      this.#entries.delete(key);
      room.store.destroy().catch(this.#services.onError);
    }
  }
}
