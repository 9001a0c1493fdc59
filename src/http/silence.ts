/** Requests that begin this close together may reach the server's queue in any order. */
const TOGETHER_MS = 5000;

interface Waiter {
  origin: string;
  beganAt: number;
  heardAt: number;
  ahead: Waiter[];
}

/** A server has one queue, whichever adapter or conversation asks it. */
const waiters = new Set<Waiter>();

export interface SilenceWatch {
  heard(): void;
  end(): void;
}

/**
 * Calls `onSilent` once a request has heard nothing for `timeout` milliseconds. A server that is still answering the
 * requests ahead of it is not silent: a local one takes them one at a time.
 */
export function watchSilence(origin: string, timeout: number, onSilent: () => void): SilenceWatch {
  const now = Date.now();
  const ahead = [...waiters].filter((other) => other.origin === origin);
  const waiter: Waiter = { origin, beganAt: now, heardAt: now, ahead };
  for (const other of ahead) if (now - other.beganAt < TOGETHER_MS) other.ahead.push(waiter);
  waiters.add(waiter);

  let timer: ReturnType<typeof setTimeout> | undefined;
  function check(): void {
    const heardAt = waiter.ahead.reduce((latest, other) => Math.max(latest, other.heardAt), waiter.heardAt);
    const left = heardAt + timeout - Date.now();
    if (left > 0) timer = setTimeout(check, Math.min(left, 60_000));
    else onSilent();
  }
  timer = setTimeout(check, Math.min(timeout, 60_000));

  return {
    heard: () => void (waiter.heardAt = Date.now()),
    end() {
      clearTimeout(timer);
      waiters.delete(waiter);
      waiter.ahead = [];
    },
  };
}
