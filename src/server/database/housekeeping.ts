import { setTimeout as sleep } from 'node:timers/promises';
import type { SqlStorage } from './sql-storage.js';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;

const daysAgo = (days: number): Date => new Date(Math.max(0, Date.now() - days * DAY_MS));

/** Erases what has been deleted, and what is past its retention. Returns the function that ends that. */
export function keepHouse(storage: SqlStorage, retentionDays?: number): () => Promise<unknown> {
  const lifetime = new AbortController();
  const { signal } = lifetime;
  async function every(intervalMs: number, work: () => Promise<void>): Promise<void> {
    while (!signal.aborted) {
      // A failing query has been logged.
      await work().catch(() => undefined);
      await sleep(intervalMs, undefined, { signal, ref: false }).catch(() => undefined);
    }
  }
  const chores = [
    every(MINUTE_MS, () => storage.removals.eraseRemoved()),
    every(HOUR_MS, () => storage.files.sweep().then(() => storage.people.forgetPlaces(daysAgo(1)))),
    ...(retentionDays ? [every(HOUR_MS, () => storage.removals.eraseIdleSince(daysAgo(retentionDays)))] : []),
  ];
  return () => {
    lifetime.abort();
    return Promise.all(chores);
  };
}
