const REPEAT_MS = 10_000;

/** An outage fails a thousand conversations in the same way, and the log needs to say so once. */
export function withoutRepeats(onError: (error: unknown) => void): (error: unknown) => void {
  let last = { text: '', at: 0 };
  return (error) => {
    if (String(error) === last.text && performance.now() - last.at < REPEAT_MS) return;
    last = { text: String(error), at: performance.now() };
    onError(error);
  };
}
