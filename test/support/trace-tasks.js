/**
 * The CPU time of the main thread's tasks during `action`, from a trace. Unlike the wall clock, it does not count what
 * else the machine is doing.
 */
export async function traceTasks(page, action) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ['toplevel'] });
  const result = await action();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const threads = traceEvents.filter(({ name, args }) => name === 'thread_name' && args.name === 'CrRendererMain');
  const times = traceEvents
    .filter(({ name, pid, tid }) => name.endsWith('::RunTask') && threads.some((t) => t.pid === pid && t.tid === tid))
    // In a virtual machine a thread's CPU clock can jump, and then gives a task more than its whole duration.
    .map(({ tdur = 0, dur = 0 }) => Math.min(tdur, dur) / 1000);
  if (!threads.length) throw new Error('The trace has no main thread.');
  return {
    result,
    total: times.reduce((sum, time) => sum + time, 0),
    longest: times.reduce((a, b) => Math.max(a, b), 0),
  };
}
