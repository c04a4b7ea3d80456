// The entry of a thread that helps a training process with its fits.
import { workerData } from 'node:worker_threads';
import { TokenisedPapers } from '../../core/features/word-lists.js';
import { runFit } from '../../core/learn/training/fits.js';
import { claimFits, type HelperData, type HelperMessage } from './fit-threads.js';

const { task, words, port, ...queue } = workerData as HelperData;
const learningTask = { ...task, words: new TokenisedPapers(task.features, words) };

for (const index of claimFits(queue)) {
  try {
    const result = runFit(learningTask, queue.fits[index], (share) => Atomics.store(queue.done, index, 1000 * share));
    port.postMessage([index, result] satisfies HelperMessage);
  } catch {
    port.postMessage([index] satisfies HelperMessage);
  }
}
