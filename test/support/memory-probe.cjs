// Preloaded with --expose-gc. It reports what the process still holds, which its size alone does not tell from garbage.
setInterval(() => {
  globalThis.gc();
  const { heapUsed, external, rss } = process.memoryUsage();
  process.stderr.write(`memory ${heapUsed + external} ${rss}\n`);
}, 2000).unref();
