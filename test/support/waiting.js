import { vi } from 'vitest';

/** Only a test that fails waits this long. Vitest's own second is too short on a busy machine. */
const PATIENCE = { timeout: 30_000, interval: 5 };

/** Repeats an assertion until it holds. */
export const eventually = (assertion) => vi.waitFor(assertion, PATIENCE);

/** Resolves to the first truthy value that `read` gives. */
export const until = (read) => vi.waitUntil(read, PATIENCE);
