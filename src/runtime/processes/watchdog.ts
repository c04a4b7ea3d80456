// A thread inside each child, since the child's main thread may be stuck in a PDF. V8's flags cap neither buffers nor
// WebAssembly and the heap together, so this watches what the process really holds, and that its parent still lives.

import { workerData } from 'node:worker_threads';
import { OVER_MEMORY_SIGNAL } from './protocol.js';

const { memoryBytes, parent } = workerData as { memoryBytes: number; parent: number };

setInterval(() => {
  if (process.ppid !== parent) process.kill(process.pid, 'SIGKILL');
  if (process.memoryUsage.rss() > memoryBytes) process.kill(process.pid, OVER_MEMORY_SIGNAL);
}, 50);
