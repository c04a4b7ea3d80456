// A thread in each child that kills the process if it passes its memory cap or loses its parent. It is a separate
// thread because the main thread may be stuck in a PDF. It watches the resident memory because V8's flags cap neither
// buffers nor the total of WebAssembly memory and the heap.

import { workerData } from 'node:worker_threads';
import { OVER_MEMORY_SIGNAL } from './protocol.js';

const { memoryBytes, parent } = workerData as { memoryBytes: number; parent: number };

setInterval(() => {
  if (process.ppid !== parent) process.kill(process.pid, 'SIGKILL');
  if (process.memoryUsage.rss() > memoryBytes) process.kill(process.pid, OVER_MEMORY_SIGNAL);
}, 50);
