/** Tells the parent this process's CPU time and memory. It collects garbage first only if asked for `heap`, since that costs. */
export function reportUsage() {
  process.on('message', (wanted) => {
    if (wanted === 'heap') globalThis.gc();
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    process.send({ ...process.memoryUsage(), peakBytes: maxRSS * 1024, cpuMs: (userCPUTime + systemCPUTime) / 1000 });
  });
}
