import type { SqlStorage } from './sql-storage.js';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;

/** Erases what has been deleted, and what is past its retention. Returns the function that ends that. */
export function keepHouse(storage: SqlStorage, retentionDays?: number): () => void {
  function every(intervalMs: number, work: () => Promise<void>): NodeJS.Timeout {
    // A failing query has been logged.
    const attempt = (): void => void work().catch(() => undefined);
    attempt();
    return setInterval(attempt, intervalMs).unref();
  }
  const timers = [every(MINUTE_MS, () => storage.eraseRemoved()),
 every(HOUR_MS, () => storage.files.sweep().then(() => storage.forgetPlaces(new Date(Date.now() - DAY_MS))))];
  if (retentionDays) {
    const cutOff = (): Date => new Date(Math.max(0, Date.now() - retentionDays * DAY_MS));
    timers.push(every(HOUR_MS, () => storage.eraseIdleSince(cutOff())));
  }
  return () => timers.forEach(clearInterval);
}
