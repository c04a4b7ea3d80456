import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Unpacking a model leaves several times its size in dead buffers, which V8 would keep until it next had work. */
export function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
}

/** V8 leaves a small heap so little room that, under a stream of work, it marks all of it several times a second. */
export function collectLessOften(): void {
  setFlagsFromString('--heap-growing-percent=200');
}
