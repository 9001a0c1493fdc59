/** Answers each message of the parent with this process's memory and CPU time. What it takes to tell is left out. */
export function reportUsage() {
  const cpuMs = () => Object.values(process.cpuUsage()).reduce((user, system) => user + system) / 1000;
  let overhead = 0;
  process.on('message', () => {
    const before = cpuMs();
    globalThis.gc();
    process.send({ ...process.memoryUsage(), peakBytes: process.resourceUsage().maxRSS * 1024, cpuMs: before - overhead });
    overhead += cpuMs() - before;
  });
}
