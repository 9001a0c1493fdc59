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
