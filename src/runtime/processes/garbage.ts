import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** V8 is slow to notice dead buffers, which lie outside its heap. */
export function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
}

/** V8 leaves a small heap so little room that, under a stream of work, it marks all of it several times a second. */
export function collectLessOften(): void {
  setFlagsFromString('--heap-growing-percent=200');
}
