/** Resolves after `milliseconds`, or rejects as soon as the signal aborts. */
export function sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = (): void => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener('abort', abort);
      resolve();
    }, milliseconds);
    signal?.addEventListener('abort', abort);
  });
}

/** The result of `work`, or once the time is up what `whenLate` gives or throws. The work itself goes on. */
export function within<Result, Late>(
  milliseconds: number,
  work: Promise<Result>,
  whenLate: () => Late,
): Promise<Result | Late> {
  let timer: ReturnType<typeof setTimeout>;
  const late = new Promise((resolve) => (timer = setTimeout(resolve, milliseconds))).then(whenLate);
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
