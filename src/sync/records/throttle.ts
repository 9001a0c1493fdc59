export interface Throttled {
  request(): void;
  cancel(): void;
}

/**
 * Runs `work` at most once in `intervalMs`, and once more after the last request. It goes by the clock where it can,
 * since a background tab's timers are slowed down while its requests are not.
 */
export function throttle(work: () => void, intervalMs: number): Throttled {
  let ranAt = -Infinity;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const cancel = (): void => {
    clearTimeout(timer);
    timer = undefined;
  };
  const run = (): void => {
    cancel();
    ranAt = performance.now();
    work();
  };
  return {
    cancel,
    request() {
      const wait = ranAt + intervalMs - performance.now();
      if (wait <= 0) run();
      else timer ??= setTimeout(run, wait);
    },
  };
}
