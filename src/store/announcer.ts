import type { AgentUpdateEvent } from '../core/index.js';
import { contained } from './contained.js';

const REMEMBERED_EVENTS = 4000;

/** Tells the page of each step of a turn. */
export class Announcer {
  readonly listeners = new Set<(event: AgentUpdateEvent) => void>();
  readonly #announced = new Set<string>();

  announce(event: AgentUpdateEvent): void {
    for (const listener of [...this.listeners]) contained(() => listener(event));
  }

  /** A step may be heard of twice: as this store's own, and from the authority. */
  announceOnce(event: AgentUpdateEvent): void {
    const key = `${event.turnId} ${event.status}`;
    if (this.#announced.has(key)) return;
    this.#announced.add(key);
    if (this.#announced.size > REMEMBERED_EVENTS) this.#announced.delete(this.#announced.values().next().value ?? '');
    this.announce(event);
  }
}
